"""How a move or a game went, for a child: in words, with no figure."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pigpig.messages import Text, _, paragraph
from pigpig.presenter.story import had_a_choice
from pigpig.record import Record, Step, stakes
from pigpig.table.ladder import STAR_LIMITS

if TYPE_CHECKING:
    from pigpig.analysis.review import Review

# In chances of winning one game. Choices are good where they would earn a second star.
GOOD = STAR_LIMITS[0]
LUCKY, VERY_UNLUCKY = 0.15, -0.5
QUICK_GOAL, QUICK_PLAYERS = 100, 4

# With good luck, with hardly any, with bad, and with very bad.
_WISE = (
    _("You chose well, and luck was on your side."),
    _("You chose well, and your luck was about even."),
    _("You chose well, but were a bit unlucky."),
    _("You chose well, but were very unlucky."),
)
_BRAVE = (
    _("You were brave, and luck was on your side."),
    _("You were brave, and your luck was about even."),
    _("You were brave, and a bit unlucky."),
    _("You were brave, and very unlucky."),
)
_CAREFUL = (
    _("You were careful, and luck was on your side."),
    _("You were careful, and your luck was about even."),
    _("You were careful, and a bit unlucky."),
    _("You were careful, and very unlucky."),
)


def verdict(luck: float, mistakes: Iterable[tuple[str, float]], games: int = 1) -> Text:
    """The verdict on some games, from all their luck and each mistake's move and cost."""
    costs = {"roll": 0.0, "hold": 0.0}
    for move, cost in mistakes:
        costs[move] += cost / games
    fortune = sum(luck / games < step for step in (LUCKY, -LUCKY, VERY_UNLUCKY))
    if sum(costs.values()) < GOOD:
        return _WISE[fortune]
    if costs["roll"] > costs["hold"]:
        return paragraph(_BRAVE[fortune], _("Try holding a little sooner."))
    return paragraph(_CAREFUL[fortune], _("Try daring a little more."))


def verdict_on(review: Review, seat: int) -> Text:
    """The verdict on one seat's game."""
    if not had_a_choice(review.record, seat):
        return _("The dice gave you no choice to make this time.")
    player = review.players[seat]
    return verdict(player.luck, ((moment.move, moment.cost) for moment in player.mistakes))


def cheer(step: Step) -> Text | None:
    """What to call out, if a step banked a lot."""
    cheers = {stakes.BIG: _("Big bank!"), stakes.HUGE: _("Huge bank!")}
    return None if step.lost else cheers.get(stakes.swing(step))


def comes_unasked(record: Record) -> bool:
    """Whether a person played, in a game small enough to judge before anyone asks."""
    setup = record.setup
    small = setup.rules.goal <= QUICK_GOAL and len(setup.seats) <= QUICK_PLAYERS
    return small and len(set(setup.own_dice)) <= 2 and not all(seat.bot for seat in setup.seats)

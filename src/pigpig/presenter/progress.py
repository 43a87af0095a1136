"""What a player's latest games say about their play. It says nothing that too few games show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import variance
from typing import TYPE_CHECKING

from pigpig.messages import Text, _, listing, ngettext, paragraph
from pigpig.presenter.coach import percent, percentage
from pigpig.presenter.verdict import verdict

if TYPE_CHECKING:
    from pigpig.analysis.findings import Finding, Finished

CHARTED = 40  # The latest games.
ENOUGH = 10  # Games, before anything is said of a habit; and the span of an average.
JUDGED = 3  # Games, before there is a verdict.
HABIT_GAMES = 20  # A habit is looked for in the latest so many.
HABIT_SEEN = 4  # It must show in this many of them,
HABIT_COST = 0.005  # and cost this much a game.

_ABOUT = _(
    "Given away is the chance of winning that your choices cost, and luck is what the dice did to "
    "it. Each adds up a whole game's moves, so it can pass 100%."
)
_HABITS = {
    "hold behind": _("Your costliest habit is holding too soon when behind: {cost} a game."),
    "hold ahead": _("Your costliest habit is holding too soon when level or ahead: {cost} a game."),
    "hold close": _(
        "Your costliest habit is holding when close enough to roll for the win: {cost} a game."
    ),
    "hold threatened": _(
        "Your costliest habit is holding when a rival is about to win: {cost} a game."
    ),
    "roll behind": _("Your costliest habit is rolling on too long when behind: {cost} a game."),
    "roll ahead": _(
        "Your costliest habit is rolling on too long when level or ahead: {cost} a game."
    ),
    "roll close": _(
        "Your costliest habit is rolling for the win when there is time to bank: {cost} a game."
    ),
    "roll threatened": _(
        "Your costliest habit is rolling on too long when a rival is near the goal: {cost} a game."
    ),
}


def about(games: Sequence[Finished]) -> Text:
    """Which games a chart shows, and what its figures mean."""
    which = ngettext(
        "This is your latest game.",
        "These are your latest {count:,} games, with the newest last.",
        len(games),
    )
    return paragraph(which, _ABOUT)


def headline(games: Sequence[Finished]) -> list[Text]:
    """The latest games, for a child: the wins, the verdict on them, and any clear improvement."""
    latest = games[-ENOUGH:]
    won = ngettext(
        "You won {won} of {count} game.", "You won {won} of your last {count} games.", len(latest)
    )
    lines: list[Text] = [won.given(won=sum(game.won for game in latest))] if latest else []
    found = [game.finding for game in latest if game.finding]
    if len(found) >= JUDGED:
        costs = ((kind.split()[0], cost) for each in found for kind, cost in each.habits.items())
        lines.append(verdict(sum(each.luck for each in found), costs, len(found)))
    if _improved([game.finding.lost for game in games if game.finding]):
        lines.append(_("You are getting better!"))
    return lines


def summary(games: Sequence[Finished]) -> list[Text]:
    """The trend and the costliest habit, from games that run from old to new."""
    found = [game.finding for game in games if game.finding]
    if len(found) < ENOUGH:
        more = ENOUGH - len(found)
        return [
            ngettext(
                "Finish {count} more game to learn which habit costs you most.",
                "Finish {count} more games to learn which habit costs you most.",
                more,
            )
        ]
    lines = [_trend([each.lost for each in found]), habit(found[-HABIT_GAMES:])]
    if any(len(game.rivals) > 1 for game in games if game.finding):
        lines.append(_("For games of three or more players, the figures are estimates."))
    return lines


def habit(found: Sequence[Finding]) -> Text:
    """The kind of mistake that has cost most, among those that are made again and again."""
    costs = defaultdict(list)
    for each in found:
        for kind, cost in each.habits.items():
            costs[kind].append(cost)
    habits = {kind: sum(all) / len(found) for kind, all in costs.items() if len(all) >= HABIT_SEEN}
    worst = max(habits, key=habits.__getitem__, default=None)
    if worst is None or habits[worst] < HABIT_COST:
        return ngettext(
            "No habit has cost you much in your last game.",
            "No habit has cost you much in your last {count} games.",
            len(found),
        )
    return _HABITS[worst].given(cost=percentage(habits[worst]))


def averages(games: Sequence[Finished]) -> list[float | None]:
    """At each reviewed game, the mean given away in it and the few before it."""
    lost: list[float] = []
    means: list[float | None] = []
    for game in games:
        lost += [game.finding.lost] if game.finding else []
        means.append(_mean(lost[-ENOUGH:]) if game.finding else None)
    return means


def line(game: Finished) -> Text:
    """One game, in a sentence or two."""
    result = _("Beat {rivals}.") if game.won else _("Lost against {rivals}.")
    result = result.given(rivals=listing(game.rivals))
    if (found := game.finding) is None:
        return result
    return paragraph(
        result,
        _("Gave away {lost}; luck {luck:+.0%}.", lost=percentage(found.lost), luck=found.luck),
    )


def _trend(lost: Sequence[float]) -> Text:
    """The sentences count to `ENOUGH` themselves."""
    now = _mean(lost[-ENOUGH:])
    if len(lost) < 2 * ENOUGH:
        return _("In your last 10 games you gave away {now} a game.", now=percentage(now))
    then = _mean(lost[-2 * ENOUGH : -ENOUGH])
    if percent(then) == percent(now):
        said = _("In your last 10 games you gave away {now} a game, as in the 10 before.")
    elif now < then:
        said = _(
            "In your last 10 games you gave away {now} a game, down from {then} in the 10 before."
        )
    else:
        said = _(
            "In your last 10 games you gave away {now} a game, up from {then} in the 10 before."
        )
    return said.given(now=percentage(now), then=percentage(then))


def _improved(lost: Sequence[float]) -> bool:
    """Whether the latest games beat those before by more than two standard errors."""
    then, now = lost[-2 * ENOUGH : -ENOUGH], lost[-ENOUGH:]
    if len(then) < ENOUGH:
        return False
    return _mean(then) - _mean(now) > 2 * sqrt((variance(then) + variance(now)) / ENOUGH)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)

"""After the game: the review in words, and the dice that each side got."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from pigpig.engine import Rules
from pigpig.engine.faces import ENDING
from pigpig.messages import Text, _, ngettext, paragraph
from pigpig.presenter import words
from pigpig.presenter.coach import advice, percentage
from pigpig.record import Record

if TYPE_CHECKING:
    from pigpig.analysis.review import Moment, Review

TOTALS = _("Luck and given away add up what every move did to the chance, so they can pass 100%.")


class Tally(NamedTuple):
    """One player's dice. `faces[0]` counts its first face; fair dice bust `expected` times."""

    name: str
    faces: list[int]
    rolls: int
    busts: int
    expected: float


def tallies(record: Record) -> list[Tally]:
    """The dice that each seat got, the roll-off aside."""
    line = record.position.line()
    result = []
    for seat, name in enumerate(record.setup.names):
        rules = record.game.rules_of(seat)
        risk = sum(chance for outcome, chance in rules.outcomes.items() if outcome.kind in ENDING)
        rolls = [event.dice for _, event, _ in line if event.dice and event.seat == seat]
        seen = Counter(face for roll in rolls for face in roll)
        busts = sum(rules.outcome(roll).kind in ENDING for roll in rolls)
        counts = [seen[face] for face in range(1, rules.highest + 1)]
        result.append(Tally(name, counts, len(rolls), busts, risk * len(rolls)))
    return result


def had_a_choice(record: Record, seat: int) -> bool:
    """Whether this seat ever chose between rolling and holding. If not, it has earned no praise."""
    return any(
        step.event.seat == seat and step.event.kind in ("roll", "hold")
        for step in record.steps()
        if step.before.game.turn and step.before.game.can_hold
    )


def bust_count(tally: Tally, rules: Rules) -> Text:
    """How often a player bust, beside how often fair dice do."""
    rolls = ngettext(
        "{name} bust on {busts} of {count} roll; fair dice average {expected:.1f}.",
        "{name} bust on {busts} of {count} rolls; fair dice average {expected:.1f}.",
        tally.rolls,
    )
    flips = ngettext(
        "{name} bust on {busts} of {count} flip; a fair coin averages {expected:.1f}.",
        "{name} bust on {busts} of {count} flips; a fair coin averages {expected:.1f}.",
        tally.rolls,
    )
    wrong = ngettext(
        "{name}: {busts} of {count} roll went wrong; fair dice average {expected:.1f}.",
        "{name}: {busts} of {count} rolls went wrong; fair dice average {expected:.1f}.",
        tally.rolls,
    )
    said = wrong if rules.faces else flips if rules.coin else rolls
    return said.given(name=tally.name, busts=tally.busts, expected=tally.expected)


def situation(review: Review, moment: Moment) -> Text:
    """The position in which a move was made."""
    game = moment.game
    said = (
        _("{name} had {banked} banked against {rival}, and {turn} this turn.")
        if len(game.rivals) == 1
        else _("{name} had {banked} banked against a best of {rival}, and {turn} this turn.")
    )
    name, banked = review.players[game.seat].name, game.scores[game.seat]
    return said.given(name=name, banked=banked, rival=max(game.rivals), turn=game.turn)


def turning_point(review: Review, moment: Moment) -> Text:
    """A move that swung the game."""
    seat = moment.game.seat
    rules, was, now = moment.game.rules_of(seat), moment.odds.win, moment.after[seat]
    said = {
        "hold": _("Held: the chance of winning went from {was} to {now}."),
        "roll": _("Rolled {roll}: the chance of winning went from {was} to {now}."),
        "flip": _("Flipped {roll}: the chance of winning went from {was} to {now}."),
    }[words.verb(rules, moment.move)]
    roll = words.faces(rules, moment.dice) if moment.dice else ""
    return paragraph(
        situation(review, moment),
        said.given(roll=roll, was=percentage(was, 0), now=percentage(now, 0)),
    )


def mistake(review: Review, moment: Moment) -> Text:
    """A choice, its cost and the better move."""
    said = {
        ("roll", "roll"): _("Rolled; a hold was better by {cost}."),
        ("roll", "hold"): _("Held; a roll was better by {cost}."),
        ("flip", "roll"): _("Flipped; a hold was better by {cost}."),
        ("flip", "hold"): _("Held; a flip was better by {cost}."),
    }[words.verb(moment.game.rules_of(moment.game.seat)), moment.move]
    cost = percentage(moment.cost, 1 if moment.cost >= 0.001 else 2)
    return paragraph(situation(review, moment), said.given(cost=cost))


def solution(puzzle: Moment, right: bool) -> Text:
    """The answer to a puzzle, for someone who got it right or wrong."""
    answer = advice(puzzle.odds, roll=words.verb(puzzle.game.rules_of(puzzle.game.seat)))
    return paragraph(_("Right!") if right else _("Not quite."), answer)


def luck_or_skill(review: Review) -> Text:
    """What decided a finished game, in a few sentences."""
    seat, coin = review.record.game.winner, review.record.setup.rules.coin
    if seat is None:
        return _("This game is not over yet.")
    winner = review.players[seat]
    gifts = 1 - winner.start - winner.luck + winner.lost
    luck = _("The coin mattered most.") if coin else _("The dice mattered most.")
    best = all(winner.lost < player.lost for player in review.players if player is not winner)
    began = (
        _("Against perfect play, {name}'s chance began at {chance}.")
        if review.exact
        else _("By estimate, {name}'s chance began at {chance}.")
    )
    lucky = _("Luck helped {name}.") if winner.luck >= 0 else _("Luck was against {name}.")
    return paragraph(
        luck if winner.luck >= gifts else _("The choices mattered most."),
        _("{name} chose best.", name=winner.name)
        if best and had_a_choice(review.record, seat)
        else None,
        began.given(name=winner.name, chance=percentage(winner.start, 0)),
        lucky.given(name=winner.name),
    )

"""Replays a record: were the moves legal, and the dice as promised?"""

from typing import NamedTuple

from pigpig.engine import PigError
from pigpig.engine.dice import fingerprint
from pigpig.record.format import Claim
from pigpig.record.position import Position
from pigpig.record.setup import Dice
from pigpig.record.together import Position as TogetherPosition
from pigpig.record.together.format import TogetherClaim, sole_winner

_UNCHECKED = {
    "real": "they were real dice, typed in by hand",
    "scripted": "they were scripted with --rolls",
}
_KNOWN_BEFORE = {
    "seeded": " They came from a seed, so they could be known beforehand.",
    "swapped": " They came from an earlier game, so they could be known beforehand.",
}


class Verdict(NamedTuple):
    """`ok` is false at the first fault, and `event` is its number, from 1, if it has one."""

    ok: bool
    message: str
    dice_checked: bool = False
    event: int | None = None


def verify(claim: Claim | TogetherClaim, seen: str | None = None) -> Verdict:
    """Check a record of either kind; and, if it is given, the fingerprint that a player saw."""
    dice = claim.setup.dice
    if seen is not None and _digits(seen) != _digits(dice.fingerprint or ""):
        return Verdict(False, f"The record's fingerprint is {dice.fingerprint}, not {seen}.")
    if dice.secret is not None and fingerprint(dice.secret) != dice.fingerprint:
        return Verdict(False, "The secret does not match the fingerprint.")
    if (dice.script and dice.source != "scripted") or (dice.crossed and dice.source != "swapped"):
        return Verdict(False, f"The dice are marked {dice.source}, but were set up otherwise.")
    return _together(claim) if isinstance(claim, TogetherClaim) else _ordinary(claim)


def _ordinary(claim: Claim) -> Verdict:
    position = Position.opening(claim.setup)
    for number, event in enumerate(claim.events, 1):
        promised = position.next_dice()
        try:
            position = position.after(event)
        except PigError as error:
            what = f"Event {number}, a {event.kind} by seat {event.seat + 1},"
            return Verdict(False, f"{what} is illegal. {error}", event=number)
        if event.dice and promised and event.dice != promised:
            wrong = f"{claim.setup.names[event.seat]} got {list(event.dice)}"
            message = f"Event {number} has a wrong die: {wrong}, but {list(promised)} was promised."
            return Verdict(False, message, event=number)
    game = position.game
    if (claim.scores, claim.winner) != (game.scores, game.winner):
        return Verdict(False, f"The result is wrong: the moves lead to {list(game.scores)}.")
    return _legal(claim.setup.dice, over=game.winner is not None)


def _together(claim: TogetherClaim) -> Verdict:
    position, seen_again = TogetherPosition.opening(claim.setup), False
    for number, event in enumerate(claim.events, 1):
        promised = position.next_dice()
        seen_again |= event.kind == "undo"
        try:
            position = position.after(event)
        except PigError as error:
            what = f"Event {number}, a {event.kind},"
            return Verdict(False, f"{what} is illegal. {error}", event=number)
        if event.dice and promised and event.dice != promised:
            wrong = f"it shows {list(event.dice)}, but {list(promised)} was promised"
            return Verdict(False, f"Event {number} has a wrong die: {wrong}.", event=number)
    game = position.game
    result = game.scores, game.winners, sole_winner(game.winners)
    if (claim.scores, claim.winners, claim.winner) != result:
        return Verdict(False, f"The result is wrong: the moves lead to {list(game.scores)}.")
    verdict = _legal(claim.setup.dice, over=game.over)
    if verdict.dice_checked and seen_again:
        note = "The host took moves back, so some dice may have been seen beforehand."
        return verdict._replace(message=f"{verdict.message} {note}")
    return verdict


def _legal(dice: Dice, *, over: bool) -> Verdict:
    if dice.source not in _UNCHECKED and dice.secret is not None:
        promise = f"every die is the one that fingerprint {dice.fingerprint} promised"
        known = _KNOWN_BEFORE.get(dice.source, "")
        return Verdict(True, f"Every move is legal, and {promise}.{known}", dice_checked=True)
    if dice.source not in _UNCHECKED and over:
        return Verdict(False, "The game is over but its secret is missing: dice cannot be checked.")
    reason = _UNCHECKED.get(dice.source, "their secret stays hidden until the game is over")
    return Verdict(True, f"Every move is legal. The dice cannot be checked: {reason}.")


def _digits(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))

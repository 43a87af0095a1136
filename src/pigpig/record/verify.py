"""Replays a record: were the moves legal, and the dice as promised?"""

from typing import Any, NamedTuple

from pigpig.engine import PigError
from pigpig.engine.dice import fingerprint
from pigpig.record.format import Claim, TogetherClaim
from pigpig.record.setup import Dice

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
    return _replayed(claim)


def _replayed(claim: Claim | TogetherClaim) -> Verdict:
    position: Any = claim._replace(events=()).replay().position
    events: tuple[Any, ...] = claim.events
    for number, event in enumerate(events, 1):
        promised = position.next_dice()
        try:
            position = position.after(event)
        except PigError as error:
            return Verdict(
                False, f"Event {number}, a {event.kind}, is illegal. {error}", event=number
            )
        if event.dice and promised and event.dice != promised:
            wrong = f"it shows {list(event.dice)}, but {list(promised)} was promised"
            return Verdict(False, f"Event {number} has a wrong die: {wrong}.", event=number)
    game = position.game
    if not claim.agrees_with(game):
        return Verdict(False, f"The result is wrong: the moves lead to {list(game.scores)}.")
    if isinstance(claim, Claim):
        return _legal(claim.setup.dice, over=game.winner is not None)
    verdict = _legal(claim.setup.dice, over=game.over)
    if verdict.dice_checked and any(event.kind == "undo" for event in events):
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

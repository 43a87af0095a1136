"""Replays a record: were the moves legal, and the dice as promised?"""

from typing import Any, NamedTuple

from pigpig.engine import PigError
from pigpig.engine.dice import fingerprint
from pigpig.messages import Message, Text, _, ngettext, paragraph
from pigpig.record.format import AdventureClaim, AnyClaim, Claim
from pigpig.record.position import Event
from pigpig.record.setup import Dice

_UNCHECKED = {
    "real": _("The dice cannot be checked: they were real dice, typed in by hand."),
    "scripted": _("The dice cannot be checked: they were scripted with --rolls."),
}
_HIDDEN = _("The dice cannot be checked: their secret stays hidden until the game is over.")
_KNOWN_BEFORE = {
    "seeded": _("They came from a seed, so they could be known beforehand."),
    "swapped": _("They came from an earlier game, so they could be known beforehand."),
}


class Verdict(NamedTuple):
    """`ok` is false at the first fault, and `event` is its number, from 1, if it has one."""

    ok: bool
    message: Text
    dice_checked: bool = False
    event: int | None = None


def verify(claim: AnyClaim, seen: str | None = None) -> Verdict:
    """Check a record of any kind; and, if it is given, the fingerprint that a player saw."""
    dice = claim.setup.dice
    if seen is not None and _digits(seen) != _digits(dice.fingerprint or ""):
        other = _("The record's fingerprint is {real}, not {seen}.", seen=seen)
        return Verdict(False, other.given(real=dice.fingerprint))
    if dice.secret is not None and fingerprint(dice.secret) != dice.fingerprint:
        return Verdict(False, _("The secret does not match the fingerprint."))
    if (dice.script and dice.source != "scripted") or (dice.crossed and dice.source != "swapped"):
        marked = _("The dice are marked {source}, but were set up otherwise.", source=dice.source)
        return Verdict(False, marked)
    return _replayed(claim)


def _replayed(claim: AnyClaim) -> Verdict:
    opening: Any = claim._replace(events=()).replay()
    is_run = isinstance(claim, AdventureClaim)  # A run is its own position, and its own game.
    position = opening if is_run else opening.position
    events: tuple[Any, ...] = claim.events
    moved = claim.setup.dice.moved
    if moved and moved.after > len(events):
        return Verdict(False, _("The dice are marked as fresh after an event that is not there."))
    for number, event in enumerate(events, 1):
        promised = None if moved and number <= moved.after else position.next_dice()
        try:
            position = position.after(event)
        except PigError as error:
            return Verdict(False, paragraph(_illegal(number, event), error.message), event=number)
        if promised and getattr(event, "dice", ()) not in ((), promised):
            wrong = _wrong_die(claim, event).given(got=list(event.dice), promised=list(promised))
            return Verdict(False, wrong.given(number=number), event=number)
    game = position if is_run else position.game
    if not claim.agrees_with(game):
        wrong = _("The result is wrong: the moves lead to {scores}.", scores=list(game.scores))
        return Verdict(False, wrong)
    if isinstance(claim, Claim | AdventureClaim):
        return _legal(claim.setup.dice, over=game.winner is not None)
    verdict = _legal(claim.setup.dice, over=game.over)
    checked = verdict.dice_checked or (moved and game.over)
    if checked and any(event.kind == "undo" for event in events):
        note = _("The host took moves back, so some dice may have been seen beforehand.")
        return verdict._replace(message=paragraph(verdict.message, note))
    return verdict


def _illegal(number: int, event: Any) -> Message:
    said = _("Event {number}, a {kind}, is illegal.")
    if isinstance(event, Event):
        said = _("Event {number}, a {kind} by seat {seat}, is illegal.", seat=event.seat + 1)
    return said.given(number=number, kind=event.kind)


def _wrong_die(claim: AnyClaim, event: Any) -> Message:
    if not isinstance(claim, Claim):
        return _("Event {number} has a wrong die: it shows {got}, but {promised} was promised.")
    said = _("Event {number} has a wrong die: {name} got {got}, but {promised} was promised.")
    return said.given(name=claim.setup.names[event.seat])


def _legal(dice: Dice, *, over: bool) -> Verdict:
    if dice.source not in _UNCHECKED and dice.secret is not None:
        if dice.moved:
            return _since_moving(dice.moved.after, dice.fingerprint)
        kept = _("Every move is legal, and every die is the one that fingerprint {print} promised.")
        said = paragraph(kept.given(print=dice.fingerprint), _KNOWN_BEFORE.get(dice.source))
        return Verdict(True, said, dice_checked=True)
    if dice.source not in _UNCHECKED and over:
        missing = _("The game is over but its secret is missing: dice cannot be checked.")
        return Verdict(False, missing)
    return Verdict(True, paragraph(_("Every move is legal."), _UNCHECKED.get(dice.source, _HIDDEN)))


def _since_moving(after: int, promise: str | None) -> Verdict:
    came = _("The game came from a backup without its secret, and went on with fresh dice.")
    earlier = ngettext(
        "Any dice in its first {count} event cannot be checked.",
        "The dice in its first {count} events cannot be checked.",
        after,
    )
    kept = _("Every die since is the one that fingerprint {print} promised.", print=promise)
    said = paragraph(_("Every move is legal."), came, earlier if after else None, kept)
    return Verdict(True, said, dice_checked=not after)


def _digits(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))

"""The odds, put into plain words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pigpig.engine import Game, Move
from pigpig.messages import Message, Text, _, ngettext, number, paragraph
from pigpig.presenter.words import verb

if TYPE_CHECKING:
    from pigpig.analysis.solution import Odds

COSTLY = 0.01  # The coach speaks up when a choice gives away this much of the win chance.
CLOSE = 0.001  # A hint says so when the worse move gives away less than this.

# Each pair is for an exact chance and for an estimate.
_NO_CHOICE = {
    "doubles": (
        _("Roll: doubles force another roll, and you win {best}."),
        _("Roll: doubles force another roll, and you win {best} (an estimate)."),
    ),
    "roll": (
        _("Roll: every turn opens with a roll, and you win {best}."),
        _("Roll: every turn opens with a roll, and you win {best} (an estimate)."),
    ),
    "flip": (
        _("Flip: every turn opens with a flip, and you win {best}."),
        _("Flip: every turn opens with a flip, and you win {best} (an estimate)."),
    ),
}
_ADVICE = {
    ("roll", "roll"): (
        _("Roll: you win {best} if you roll, {worse} if you hold, against perfect play."),
        _("Roll: you win {best} if you roll, {worse} if you hold (an estimate)."),
    ),
    ("roll", "hold"): (
        _("Hold: you win {best} if you hold, {worse} if you roll, against perfect play."),
        _("Hold: you win {best} if you hold, {worse} if you roll (an estimate)."),
    ),
    ("flip", "roll"): (
        _("Flip: you win {best} if you flip, {worse} if you hold, against perfect play."),
        _("Flip: you win {best} if you flip, {worse} if you hold (an estimate)."),
    ),
    ("flip", "hold"): (
        _("Hold: you win {best} if you hold, {worse} if you flip, against perfect play."),
        _("Hold: you win {best} if you hold, {worse} if you flip (an estimate)."),
    ),
}
_VERDICTS = {
    ("roll", "roll"): (
        _("That roll was costly: {chosen} to win, against {best} for a hold."),
        _("That roll was costly: {chosen} to win, against {best} for a hold (an estimate)."),
    ),
    ("roll", "hold"): (
        _("That hold was costly: {chosen} to win, against {best} for a roll."),
        _("That hold was costly: {chosen} to win, against {best} for a roll (an estimate)."),
    ),
    ("flip", "roll"): (
        _("That flip was costly: {chosen} to win, against {best} for a hold."),
        _("That flip was costly: {chosen} to win, against {best} for a hold (an estimate)."),
    ),
    ("flip", "hold"): (
        _("That hold was costly: {chosen} to win, against {best} for a flip."),
        _("That hold was costly: {chosen} to win, against {best} for a flip (an estimate)."),
    ),
}


def percent(chance: float, digits: int = 1) -> str:
    """`percentage` in English, for the lab and the mathematics."""
    return str(percentage(chance, digits))


def percentage(chance: float, digits: int = 1) -> Message:
    """A chance for the screen. Only a certainty shows as 0% or 100%."""
    edge = 10 ** -(digits + 2)
    return number(min(max(chance, edge), 1 - edge) if 0 < chance < 1 else chance, f".{digits}%")


def advice(odds: Odds, forced: bool = False, roll: str = "roll") -> Text:
    """One sentence: the better move, and the chance after each.

    `forced` is the game's, and `roll` is its rules' `verb`.
    """
    if odds.hold is None:
        exact, estimate = _NO_CHOICE["doubles" if forced else roll]
        return (exact if odds.exact else estimate).given(best=percentage(odds.roll))
    best, worse = _apart(odds.win, odds.chance_of("hold" if odds.best == "roll" else "roll"))
    exact, estimate = _ADVICE[roll, odds.best]
    return (exact if odds.exact else estimate).given(best=best, worse=worse)


def simple_advice(odds: Odds, game: Game) -> Text:
    """The better move, in a child's words."""
    rules = game.rules_of(game.seat)
    if odds.hold is None:
        return _("You have to flip now.") if rules.coin else _("You have to roll now.")
    do = {"roll": _("Roll!"), "flip": _("Flip!"), "hold": _("Hold!")}[verb(rules, odds.best)]
    why: Text | None
    if abs(odds.roll - odds.hold) < CLOSE:
        why = _("But it is very close.")
    elif odds.best == "hold":
        why = ngettext("Keep your {count} point safe.", "Keep your {count} points safe.", game.turn)
    elif not game.turn:
        why = None
    elif game.scores[game.seat] + game.turn < max(game.rivals):
        why = _("You need to catch up.")
    else:
        why = _("It is worth the risk.")
    return paragraph(do if odds.exact else _("I think: {advice}", advice=do), why)


def verdict(odds: Odds, move: Move, roll: str = "roll") -> Text | None:
    """What the coach says after a costly choice; None after any other."""
    if odds.cost(move) < COSTLY:
        return None
    best, chosen = _apart(odds.win, odds.chance_of(move))
    exact, estimate = _VERDICTS[roll, move]
    return (exact if odds.exact else estimate).given(chosen=chosen, best=best)


def _apart(one: float, other: float) -> tuple[Message, Message]:
    digits = 1 if percent(one) != percent(other) else 2
    return percentage(one, digits), percentage(other, digits)

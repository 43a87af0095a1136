"""The odds, put into plain words."""

from pigpig.analysis.solution import Odds, chance_of, cost
from pigpig.analysis.solver import solve
from pigpig.engine import Game, Move
from pigpig.presenter.words import points, verb

COSTLY = 0.01  # The coach speaks up when a choice gives away this much of the win chance.
CLOSE = 0.001  # A hint says so when the worse move gives away less than this.


def odds_in(game: Game) -> Odds:
    """The odds now. This solves the game if nothing has yet, and raises as `solve` does."""
    return solve(game.rules).odds(game)


def percent(chance: float, digits: int = 1) -> str:
    """A chance for the screen. Only a certainty shows as 0% or 100%."""
    edge = 10**-digits
    shown = min(max(100 * chance, edge), 100 - edge) if 0 < chance < 1 else 100 * chance
    return f"{shown:.{digits}f}%"


def advice(odds: Odds, forced: bool = False, roll: str = "roll") -> str:
    """One sentence: the better move, and the chance after each.

    `forced` is the game's, and `roll` is its rules' `verb`.
    """
    about = "" if odds.exact else " (an estimate)"
    if odds.hold is None:
        why = "doubles force another roll" if forced else f"every turn opens with a {roll}"
        return f"{roll.title()}: {why}, and you win {percent(odds.roll)}{about}."
    other: Move = "hold" if odds.best == "roll" else "roll"
    best, worse = _apart(odds.win, chance_of(odds, other))
    names = {"roll": roll, "hold": "hold"}
    chances = f"you win {best} if you {names[odds.best]}, {worse} if you {names[other]}"
    return f"{names[odds.best].title()}: {chances}{about or ', against perfect play'}."


def simple_advice(odds: Odds, game: Game) -> str:
    """The better move, in a child's words."""
    best = verb(game.rules, odds.best)
    if odds.hold is None:
        return f"You have to {best} now."
    do = f"{'' if odds.exact else 'I think: '}{best.title()}!"
    if abs(odds.roll - odds.hold) < CLOSE:
        return f"{do} But it is very close."
    if odds.best == "hold":
        return f"{do} Keep your {points(game.turn)} safe."
    if game.scores[game.seat] + game.turn < max(game.rivals):
        return f"{do} You need to catch up."
    return f"{do} It is worth the risk."


def verdict(odds: Odds, move: Move) -> str | None:
    """What the coach says after a costly choice; None after any other."""
    if cost(odds, move) < COSTLY:
        return None
    about = "" if odds.exact else " (an estimate)"
    best, chosen = _apart(odds.win, chance_of(odds, move))
    return f"That {move} was costly: {chosen} to win, against {best} for a {odds.best}{about}."


def _apart(one: float, other: float) -> tuple[str, str]:
    digits = 1 if percent(one) != percent(other) else 2
    return percent(one, digits), percent(other, digits)

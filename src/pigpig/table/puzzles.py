"""Roll or hold? A puzzle, and what makes it hard. `judging` finds them."""

from typing import NamedTuple

from pigpig.analysis.solution import Odds
from pigpig.bots.monsters.monster import par
from pigpig.engine import PRESETS, Game, Move

RULES = PRESETS["classic"]


class Puzzle(NamedTuple):
    """The player has seat 0, and is to move."""

    game: Game
    odds: Odds

    @property
    def gap(self) -> float:
        """How much the wrong answer gives away."""
        return abs(self.odds.roll - (self.odds.hold or 0.0))


def misleads(game: Game, answer: Move) -> bool:
    """Whether a rule of thumb points away from this answer.

    They are: hold at par, never hold while behind, and go for it when the goal is close.
    """
    total, even = game.scores[game.seat] + game.turn, par(game.rules)
    if answer == "roll":
        return game.turn >= even
    return game.turn < even or total < max(game.rivals) or game.rules.goal - total <= 0.6 * even

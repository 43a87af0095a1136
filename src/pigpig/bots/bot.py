"""What every bot is, and the three kinds that are built in."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from pigpig.engine import Game, Rules


class View(NamedTuple):
    """All that a bot in a file sees: its banked points, this turn's, the rivals' and the goal."""

    score: int
    turn: int
    rivals: tuple[int, ...]  # In playing order.
    goal: int


class Bot(ABC):
    """A way of playing. `spec` finds it again with `find_bot`; `name` is for people."""

    needs_solver = False
    """Whether its moves come from `solve(rules)`, which can take a while the first time."""

    def __init__(self, spec: str, name: str | None = None) -> None:
        self.spec = spec
        self.name = name or spec

    def roll_chance(self, game: Game, rolls: int = 0) -> float:
        """The chance that it rolls here, after `rolls` rolls this turn: 1 or 0, or a coin's 0.5.

        It always rolls where it has no points yet, or may not hold.
        """
        return float(self._rolls_again(game)) if game.turn and game.can_hold else 1.0

    @abstractmethod
    def _rolls_again(self, game: Game) -> float: ...

    def __repr__(self) -> str:
        return f"<bot {self.name}>"


class Target(Bot):
    """Rolls while this turn is under `target(my banked, the leading rival's banked, rules)`."""

    def __init__(
        self, spec: str, target: Callable[[int, int, Rules], int], name: str | None = None
    ) -> None:
        super().__init__(spec, name)
        self.target = target

    def _rolls_again(self, game: Game) -> bool:
        return game.turn < self.target(game.scores[game.seat], max(game.rivals), game.rules)


class CoinFlip(Bot):
    """Rolls again on heads."""

    def _rolls_again(self, game: Game) -> float:
        return 0.5


class Perfect(Bot):
    """Makes the solver's best move: exact for two players, and by its estimate for more."""

    needs_solver = True

    def _rolls_again(self, game: Game) -> bool:
        from pigpig.analysis import solve

        return solve(game.rules).odds(game).best == "roll"

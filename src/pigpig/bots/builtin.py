"""The kinds of bot that are built in."""

from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING

from pigpig.bots.bot import Bot, Prepared, Task
from pigpig.engine import Game, Rules

if TYPE_CHECKING:
    from pigpig.analysis.progress import Progress

TOO_LARGE = "it has too many positions to tabulate"


class Target(Bot):
    """Rolls while this turn is under `target(my banked, the leading rival's banked, rules)`.

    The rules hold the bot's own die. A `fixed` target is the same whatever the scores.
    """

    def __init__(
        self,
        spec: str,
        target: Callable[[int, int, Rules], int],
        name: str | None = None,
        *,
        fixed: bool = False,
    ) -> None:
        super().__init__(spec, name)
        self._target, self._fixed = target, fixed

    def _rolls_again(self, game: Game, rolls: int) -> bool:
        return game.turn < self._target(
            game.scores[game.seat], max(game.rivals), game.rules_of(game.seat)
        )

    def prepare(self, task: Task, progress: "Progress") -> Prepared:
        from pigpig.analysis.limits import MAX_SOLVED_GOAL
        from pigpig.analysis.strategy import HoldAt

        rules, goal = task.own_rules, task.rules.goal
        leaders = range(1 if self._fixed or task.alone else goal)
        if len(leaders) > MAX_SOLVED_GOAL:
            return Prepared(self, None, TOO_LARGE)
        targets = (min(goal, self._target(me, n, rules)) for me in range(goal) for n in leaders)
        table = memoryview(array("h", targets)).cast("B").cast("h", (goal, len(leaders)))
        return Prepared(self, HoldAt(table))


class CoinFlip(Bot):
    """Rolls again on heads."""

    def _rolls_again(self, game: Game, rolls: int) -> float:
        return 0.5

    def prepare(self, task: Task, progress: "Progress") -> Prepared:
        from pigpig.analysis.strategy import Policy

        return Prepared(self, Policy(0.5))


class Perfect(Bot):
    """Makes the solver's best move: exact for two players, and by its estimate for more."""

    needs_solver = True

    def _rolls_again(self, game: Game, rolls: int) -> bool:
        from pigpig.analysis import solve_for

        return solve_for(game.rules, game.dice).odds(game).best == "roll"

    def prepare(self, task: Task, progress: "Progress") -> Prepared:
        from pigpig.analysis import solve_for
        from pigpig.analysis.strategy import Optimal

        solve_for(task.rules, task.dice, progress)
        return Prepared(self, Optimal())

"""By how much rolling beats holding, between two perfect players. It needs no numpy."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache

from pigpig.analysis.kernels.turn import new_turn
from pigpig.analysis.roll import rolls_of
from pigpig.analysis.solver import solve
from pigpig.engine import Rules

Margins = Callable[[int, int], Sequence[float]]
"""Given both banked scores, a roll's chance less a hold's, by this turn's points."""


@lru_cache(maxsize=1)
def margins_of(rules: Rules) -> Margins:
    """Works each turn out once, when it is first wanted. Raises as `solve` does."""
    solution, goal, rolls = solve(rules), rules.goal, rolls_of(rules, ())

    @lru_cache(maxsize=10_000)
    def margins(score: int, rival: int) -> Sequence[float]:
        turn, ends = new_turn(rolls[0]), solution._look_up(rolls, score, [rival])[0]
        solution._plan(turn, rolls, ends, score, [rival])
        rolled = turn.values[2 * score + 1 : 2 * goal : 2]
        return array("d", map(float.__sub__, rolled, ends[score:]))

    return margins

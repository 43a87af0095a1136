"""By how much rolling beats holding, between two perfect players. It needs no numpy."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache

from pigpig.analysis.kernels.turn import new_turn, plan
from pigpig.analysis.roll import roll_of
from pigpig.analysis.solver import solve
from pigpig.engine import Rules

Margins = Callable[[int, int], Sequence[float]]
"""Given both banked scores, a roll's chance less a hold's, by this turn's points."""


@lru_cache(maxsize=1)
def margins_of(rules: Rules) -> Margins:
    """Works each turn out once, when it is first wanted. Raises as `solve` does."""
    table, goal, roll = solve(rules)._table, rules.goal, roll_of(rules)

    @lru_cache(maxsize=10_000)
    def margins(score: int, rival: int) -> Sequence[float]:
        turn, ends = new_turn(roll), list(table[rival * goal : (rival + 1) * goal])
        plan(turn, ends, 0, score, ends[score])
        rolled = turn.values[2 * score + 1 : 2 * goal : 2]
        return array("d", map(float.__sub__, rolled, ends[score:]))

    return margins

"""Chances at a table of 3 to 10, estimated from every pair's two-player chances.

With `odds` for each rival's odds of finishing before me, my chance is a blend of two models:

- A sprint, where everyone rolls for the goal each turn: `1 / (1 + sum(odds))`. This is exact if
  the odds allow for the players seated between the two, any of whom may end the game first.
- A long race, where my luck counts against all rivals at once:
  `exp(-sqrt(sum(log(1 + odds) ** 2)))`, which is Gumbel's copula.

The sprint's weight is twice the leader's chance of reaching the goal in one turn, up to 1. That
factor and the copula's exponent were fitted to equilibria, those of three players on `classic` and
`pig-pig` among them. The four-player game to 100 took no part in the fit.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, log, sqrt

from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.kernels.turn import new_turn, plan, plan_alone, worth_of_rolling
from pigpig.analysis.roll import Roll
from pigpig.engine import MAX_PLAYERS

TINY = 1e-15

# Where each of the `parts` starts. A part has a number for each rival in playing order, except
# that LEADER has only the leading rival's dash.
PARTS = 6 * MAX_PLAYERS
SUM, SQUARES, BETWEEN, SPRINT, RACE, LEADER = range(0, PARTS, MAX_PLAYERS)


class Estimate:
    """What a turn can end in, against rivals with these banked scores, in playing order."""

    def __init__(self, dashes: Sequence[float], duels: Floats, rivals: Sequence[int]) -> None:
        self._parts, self._rivals = [0.0] * PARTS, range(len(rivals))
        self._given = duels, dashes, rivals, self._parts
        prepare(*self._given)

    def mine(self, banked: int) -> float:
        """The mover's chance once the turn has ended on this banked score."""
        return estimate(*self._given, banked)[0]

    def everyone(self, banked: int) -> list[float]:
        """As `mine`, followed by the rivals' chances."""
        (mine, sprint, race), parts = estimate(*self._given, banked), self._parts
        return [mine, *(sprint * parts[SPRINT + n] + race * parts[RACE + n] for n in self._rivals)]


class Mixed:
    """The `duels` where the dice differ. To `Estimate`, a score is `seat * goal + banked`."""

    def __init__(self, rolls: Sequence[Roll], duels: Mapping[tuple[Roll, Roll], Floats]) -> None:
        self._goal, self._size = rolls[0].goal, rolls[0].goal * len(rolls)
        self._tables = [[duels.get((second, first)) for second in rolls] for first in rolls]

    def __getitem__(self, at: int) -> float:
        (early, first), (late, second) = (divmod(n, self._goal) for n in divmod(at, self._size))
        table: Floats = self._tables[early][late]
        return float(table[first * self._goal + second])


@lru_cache(maxsize=32)
def dashes_of(roll: Roll) -> tuple[float, ...]:
    """By banked score, the chance of reaching the goal in one turn without holding."""
    turn = new_turn(roll)
    if not roll.simple:
        plan_alone(turn, [0.0] * roll.goal, 0)
        return tuple(turn.starts[: roll.goal])
    plan(turn, [0.0] * roll.goal, 0, 0, 0.0)
    return tuple(worth_of_rolling(turn, total) for total in range(roll.goal))


@kernel
def prepare(duels: Floats, dashes: Floats, rivals: Ints, parts: Floats) -> None:
    """Do the part that the mover's score does not affect.

    `duels[first * goal + second]` is the two-player chance of the one who moves second.
    """
    leader = 0.0
    for early in range(len(rivals)):
        parts[SUM + early], parts[SQUARES + early] = 1.0, 0.0
    for early in range(len(rivals)):
        between = 1.0
        for late in range(early + 1, len(rivals)):
            chance = duels[rivals[early] * len(dashes) + rivals[late]]
            odds = between * (chance + TINY) / (1 - chance + TINY) + TINY * TINY
            parts[SUM + early] += odds
            parts[SUM + late] += 1 / odds
            parts[SQUARES + early] += log(1 + odds) ** 2
            parts[SQUARES + late] += log(1 + 1 / odds) ** 2
            between *= 1 - dashes[rivals[late]]
        parts[BETWEEN + early] = between
        leader = dashes[rivals[early]] if dashes[rivals[early]] > leader else leader
    parts[LEADER] = leader


@kernel
def estimate(
    duels: Floats, dashes: Floats, rivals: Ints, parts: Floats, banked: int
) -> tuple[float, float, float]:
    """The mover's chance after ending on `banked`, and what to weigh SPRINT and RACE by."""
    leader = parts[LEADER]
    weight = 2 * (dashes[banked] if dashes[banked] > leader else leader)
    goal, my_sum, my_squares, sprints, races = len(dashes), 1.0, 0.0, 0.0, 0.0
    for n in range(len(rivals)):
        chance = duels[rivals[n] * goal + banked]
        odds = parts[BETWEEN + n] * (chance + TINY) / (1 - chance + TINY) + TINY * TINY
        my_sum += 1 / odds
        parts[SPRINT + n] = share = 1 / (parts[SUM + n] + odds)
        sprints += share
        if weight < 1:
            my_squares += log(1 + 1 / odds) ** 2
            parts[RACE + n] = share = exp(-sqrt(parts[SQUARES + n] + log(1 + odds) ** 2))
            races += share
    my_sprint, my_race = 1 / my_sum, exp(-sqrt(my_squares))
    weight = weight if weight < 1 else 1.0
    sprint, race = weight / (sprints + my_sprint), (1 - weight) / (races + my_race)
    return sprint * my_sprint + race * my_race, sprint, race

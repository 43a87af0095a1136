"""One turn, compiled: the best way to play it, and where a way of playing it leads.

Everything is indexed by the total, which is banked plus this turn. Indices are cast to unsigned
in the inner loops, which spares numba its test for negative ones.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from pigpig.analysis.estimate import ROWS
from pigpig.analysis.kernels.jit import Floats, Ints, in_fives, kernel
from pigpig.analysis.roll import Roll
from pigpig.engine import MAX_PLAYERS


class Turn(NamedTuple):
    """A `Roll` in arrays, with room to work. Each thread needs its own."""

    goal: int
    points: Ints
    chances: Floats
    small_points: tuple[int, ...]
    small_chances: tuple[float, ...]
    """The five smallest gains are kept apart, where the compiler can hold them in registers."""
    bust: float
    wipe: float
    longest: int
    work: Floats
    rivals: Ints
    room: Floats
    """The last two are for the estimate."""


# The rows of `work`. ROLLS is the play: the chance of choosing to roll at each total. ENDS is
# what ending on a total is worth, and HELD the chance of it. ROLLING is offset by `longest`.
ROLLS, VALUES, ENDS, HELD, ROLLING = range(5)


def new_turn(roll: Roll) -> Turn:
    """Room to work on turns of this game."""
    longest = roll.points[-1]
    work = np.ones((5, roll.goal + 2 * longest))
    estimating = np.zeros(MAX_PLAYERS, np.int64), np.zeros((ROWS, MAX_PLAYERS))
    points, chances = in_fives(roll)
    gains = points[:-1], chances[:-1], tuple(points[-1].tolist()), tuple(chances[-1].tolist())
    return Turn(roll.goal, *gains, roll.bust, roll.wipe, longest, work, *estimating)


@kernel
def _one_roll(turn: Turn, row: Floats, total: int, direction: int, start: float) -> float:
    """`start`, plus the row's entries one gain away from the total, each times its chance."""
    for n in range(len(turn.points)):
        for m in range(5):
            start += turn.chances[n, m] * row[uint64(total + direction * turn.points[n, m])]
    for m in range(5):
        start += turn.small_chances[m] * row[uint64(total + direction * turn.small_points[m])]
    return start


@kernel
def play_best(turn: Turn, ends: Floats, banked: int, busted: float) -> float:
    """Fill ROLLS with the best play, and return what the turn is then worth.

    Ending with n banked is worth `ends[n]`, except that ending with no change is worth `busted`.
    """
    lost = turn.bust * busted + turn.wipe * (ends[0] if banked else busted)
    rolled = 0.0
    for total in range(turn.goal - 1, banked - 1, -1):
        rolled, held = _one_roll(turn, turn.work[VALUES], total, 1, lost), ends[uint64(total)]
        turn.work[VALUES, uint64(total)] = held if held > rolled else rolled
        turn.work[ROLLS, uint64(total)] = 0.0 if held > rolled else 1.0
    turn.work[ROLLS, banked] = 1.0
    return rolled


@kernel
def pays_to_roll_once(turn: Turn, banked: int, total: int) -> bool:
    """Whether one more roll and then holding beats holding now, going by ENDS."""
    ends = turn.work[ENDS]
    lost = turn.bust * ends[banked] + turn.wipe * ends[0]
    return bool(_one_roll(turn, ends, total, 1, lost) >= ends[total])


@kernel
def spread(turn: Turn, banked: int) -> tuple[float, float, int, int]:
    """Follow the play in ROLLS, and fill HELD.

    Returns the mean number of rolls, the chance of winning, and the range of totals held on.
    """
    work, longest = turn.work, turn.longest
    for total in range(banked, banked + longest):
        work[ROLLING, uint64(total)] = 0.0
    work[ROLLING, banked + longest] = 1.0
    rolls, wins, low, top, total = 1.0, 0.0, turn.goal, banked + longest, banked + 1
    while total <= top:
        here, rolling = _one_roll(turn, work[ROLLING], total + longest, -1, 0.0), 0.0
        if total >= turn.goal:
            wins += here
        else:
            rolling = here * work[ROLLS, uint64(total)]
            work[HELD, uint64(total)] = here - rolling
            low = total if rolling < here and total < low else low
            top = total + longest if rolling > 0 else top
        work[ROLLING, uint64(total + longest)] = rolling
        rolls, total = rolls + rolling, total + 1
    return rolls, wins, low, total if total < turn.goal else turn.goal


@kernel
def weigh(
    turn: Turn, outcome: tuple[float, float, int, int], after: Floats, banked: int, line: Floats
) -> None:
    """Work out what the `outcome` of `spread` brings each player, the mover first.

    `after[p, n]` is player p's chance once the mover has ended with n banked. That player's
    chance now is `line[p] + line[-1] * after[p, banked]`: the last entry is the chance that
    the turn changes nothing.
    """
    rolls, wins, low, stop = outcome
    for p in range(len(after)):
        chance = 0.0 if p else wins
        for total in range(uint64(low), uint64(stop)):
            chance += turn.work[HELD, total] * after[p, total]
        line[p] = chance + rolls * turn.wipe * after[p, 0] if banked and turn.wipe else chance
    line[len(after)] = rolls * (turn.bust if banked else turn.bust + turn.wipe)


@kernel
def follow(turn: Turn, after: Floats, banked: int, line: Floats) -> None:
    """`spread`, then `weigh`."""
    weigh(turn, spread(turn, banked), after, banked, line)

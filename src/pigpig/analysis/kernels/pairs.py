"""Solves the two-player game, a pair of banked scores at a time.

The table is `after[mine, theirs]`: my chance once my turn has ended. Holding leads to a larger
sum of scores, so the sums are solved from the top down. Within one sum, busts tie (i, j) to
(j, i) and to nothing else: two equations in two unknowns, which Newton's method settles in a
few steps. All the pairs of one sum are worked side by side, so the processor does several at once.
"""

from time import perf_counter

import numpy as np
from numpy import uint64

from pigpig.analysis.kernels.jit import Floats, Ints, in_fives, kernel
from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import Roll
from pigpig.analysis.wipes import settle

TOLERANCE = 1e-14
BOLD_STEPS = 6
MAX_STEPS = 200

# Two things are worked out for a turn: the chance of winning, and the chance of a bust.
VALUE, RISK = range(2)
# With its play held fixed, a turn is worth SURE + SLOPE * (what a bust is worth).
# ERROR is how far the table is from that.
SURE, SLOPE, ERROR = 2, 3, 4


def solve_pairs(roll: Roll, progress: Progress) -> tuple[Floats, float, float]:
    """The table by `[theirs, mine]`, its residual, and the seconds taken without compiling."""
    goal, (points, chances) = roll.goal, in_fives(roll)
    after = np.full((goal, goal), 0.5)
    recent = np.zeros((2, 1 << roll.points[-1].bit_length(), goal))
    sums, lines = np.zeros((2, len(points) + 1, goal)), np.zeros((5, goal))
    fixed = points, chances, roll.bust, after, recent, sums, lines
    _solve_sum(2 * goal - 2, False, np.zeros(goal), *fixed)  # Compiles, before the clock starts.
    started = perf_counter()
    residuals = np.full(2 * goal - 1, np.inf)

    def sweep(wiped: Floats, report: Progress) -> Floats:
        from_wipes, fresh = roll.wipe * wiped, bool(residuals[0] == np.inf)
        for level in reversed(range(2 * goal - 1)):
            residuals[level] = _solve_sum(level, fresh, from_wipes, *fixed)
            x = 2 - level / goal  # From this follows the share of positions above this sum.
            report(x**3 / 3 if x < 1 else 1 - (2 - x) ** 2 * (1 + x) / 3)
        return np.array(after[0])

    drift = settle(sweep, after[0].copy(), bool(roll.wipe), progress)
    return after.T, float(residuals.max()) + drift, perf_counter() - started


@kernel
def _solve_sum(
    level: int,
    fresh: bool,
    from_wipes: Floats,
    points: Ints,
    chances: Floats,
    bust: float,
    after: Floats,
    recent: Floats,
    sums: Floats,
    lines: Floats,
) -> float:
    """Solve every position whose banked scores add up to `level`, and return the residual.

    Column j stands for the turn of a player with `level - j` against j. The backward pass goes
    through the totals (banked plus this turn), and `recent` keeps those that one roll can reach.
    Unsigned indices let the compiler use vector instructions.
    """
    goal, ring, fives = len(after), recent.shape[1] - 1, len(points)
    low = level - goal + 1 if level >= goal else 0
    stop = level - low + 1
    for j in range(low, stop if fresh else 0):  # A first guess, from the sums already solved.
        i = level - j
        if i + 2 < goal and j + 2 < goal:
            twist = after[i + 2, j + 2] - after[i + 2, j + 1] - after[i + 1, j + 2]
            after[i, j] = after[i + 1, j] + after[i, j + 1] + twist
    residual = 0.0
    for step in range(MAX_STEPS):
        for j in range(low, stop):
            sums[VALUE, 0, j], sums[RISK, 0, j] = from_wipes[j] + bust * after[level - j, j], bust
            for row in range(ring + 1):
                recent[VALUE, row, j], recent[RISK, row, j] = 1.0, 0.0
        for total in range(goal - 1, low - 1, -1):
            first, last = uint64(level - total if level - total > low else low), uint64(stop)
            for n in range(fives):
                p, gain = chances[n], points[n]
                a, b, c = (
                    (total + gain[0]) & ring,
                    (total + gain[1]) & ring,
                    (total + gain[2]) & ring,
                )
                d, e = (total + gain[3]) & ring, (total + gain[4]) & ring
                pa, pb, pc, pd, pe = p[0], p[1], p[2], p[3], p[4]
                for part in range(2):
                    v = recent[part]
                    for u in range(first, last):
                        some = sums[part, n, u] + pa * v[a, u] + pb * v[b, u] + pc * v[c, u]
                        sums[part, n + 1, u] = some + pd * v[d, u] + pe * v[e, u]
            row = total & ring
            for u in range(first, last):
                rolled, risk, held = sums[VALUE, fives, u], sums[RISK, fives, u], after[total, u]
                recent[VALUE, row, u] = held if held > rolled else rolled
                recent[RISK, row, u] = 0.0 if held > rolled else risk
            if level - total >= low:  # A turn starts at this total, and it opens with a roll.
                lines[VALUE, first] = sums[VALUE, fives, first]
                lines[RISK, first] = sums[RISK, fives, first]
        residual = 0.0
        for j in range(low, stop):
            i = level - j
            error = abs(lines[VALUE, j] + after[j, i] - 1)
            residual = error if error > residual else residual
            # Newton's method can cycle when both sides change their play at once. If it is slow,
            # the leader changes only once the other has found the best reply, which cannot cycle.
            if step < BOLD_STEPS or i <= j or abs(lines[VALUE, i] + after[i, j] - 1) <= TOLERANCE:
                lines[SURE, j] = lines[VALUE, j] - lines[RISK, j] * after[i, j]
                lines[SLOPE, j] = lines[RISK, j]
            lines[ERROR, j] = lines[SURE, j] + lines[SLOPE, j] * after[i, j] + after[j, i] - 1
        if residual <= TOLERANCE or step == MAX_STEPS - 1:
            break
        for j in range(low, stop):
            i = level - j
            error = lines[ERROR, j] - lines[SLOPE, j] * lines[ERROR, i]
            after[j, i] -= error / (1 - lines[SLOPE, j] * lines[SLOPE, i])
    return residual

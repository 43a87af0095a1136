"""The outer loop that wipes need.

Without wipes banked scores only grow, and one sweep from the goal downwards solves a game. A
wipe leads back to a position that the sweep has not reached yet. So guess what those positions
are worth, sweep, and improve the guess until the sweep gives it back.
"""

from collections import deque
from collections.abc import Callable
from itertools import pairwise
from math import log

from pigpig.analysis.kernels.jit import Floats, fast, floats, kernel
from pigpig.analysis.progress import Progress, part

TOLERANCE = 1e-13
MAX_SWEEPS = 400
PATIENCE = 30
MEMORY = 12


def settle(
    sweep: Callable[[Floats, Progress], Floats],
    guess: Floats,
    wipes: bool,
    progress: Progress,
    patience: int = PATIENCE,
) -> float:
    """Sweep until the guess comes back within the tolerance, and return the last difference.

    It gives up after `patience` sweeps that do not help, so check the difference.
    """
    if not wipes:
        sweep(guess, progress)
        return 0.0
    recent: deque[Floats] = deque(maxlen=MEMORY + 1)
    size, done, least, improved = len(guess), 0.0, 2.0, 0
    for count in range(MAX_SWEEPS):
        step, trial = (1 - done) / 30, floats(2 * size)
        trial[:size] = trial[size:] = sweep(guess, part(progress, done, step))
        fast(_subtract)(trial, 1.0, guess)
        worst = float(max(map(abs, trial[:size])))
        if worst < 0.9 * least:
            least, improved = worst, count
        if worst <= TOLERANCE or count - improved > patience:
            break
        done = max(done + step, min(0.99, log(worst) / log(TOLERANCE)))
        recent.appendleft(trial)
        guess = _next_guess(recent, size)
    return worst


def _next_guess(trials: deque[Floats], size: int) -> Floats:
    """The mix of recent results whose errors best cancel: Anderson acceleration.

    A trial is a sweep's error followed by its result, and the newest comes first. The least
    squares are solved by Gram-Schmidt on the errors, and the results are carried along.
    """
    dot, subtract, best = fast(_dot), fast(_subtract), trials[0].copy()
    basis: list[tuple[Floats, float]] = []
    for newer, older in pairwise(trials):
        change = newer.copy()
        subtract(change, 1.0, older)
        whole = dot(change, change, size)
        for other, square in basis:
            subtract(change, dot(change, other, size) / square, other)
        if (square := dot(change, change, size)) > 1e-20 * whole:
            basis.append((change, square))
            subtract(best, dot(best, change, size) / square, change)
    fast(clip)(best)
    return best[size:]


@kernel
def _dot(one: Floats, other: Floats, size: int) -> float:
    total = 0.0
    for n in range(size):
        total += one[n] * other[n]
    return total


@kernel
def _subtract(target: Floats, times: float, other: Floats) -> None:
    for n in range(len(other)):
        target[n] -= times * other[n]


@kernel
def clip(chances: Floats) -> None:
    """Bring every number within 0 to 1."""
    for n in range(len(chances)):
        chances[n] = 0.0 if chances[n] < 0 else 1.0 if chances[n] > 1 else chances[n]

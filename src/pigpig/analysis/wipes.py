"""The outer loop that wipes need.

Without wipes banked scores only grow, and one sweep from the goal downwards solves a game. A
wipe leads back to a position that the sweep has not reached yet. So guess what those positions
are worth, sweep, and improve the guess until the sweep gives it back.
"""

from collections.abc import Callable
from math import log

import numpy as np
from numpy.typing import NDArray

from pigpig.analysis.progress import Progress, part

Guess = NDArray[np.float64]

TOLERANCE = 1e-13
MAX_SWEEPS = 400
PATIENCE = 30
MEMORY = 12


def settle(
    sweep: Callable[[Guess, Progress], Guess],
    guess: Guess,
    wipes: bool,
    progress: Progress,
    patience: int = PATIENCE,
) -> float:
    """Sweep until the guess comes back within the tolerance, and return the last difference.

    Each new guess is the mix of the recent results whose errors best cancel (Anderson
    acceleration). It gives up after `patience` sweeps that do not help, so check the difference.
    """
    if not wipes:
        sweep(guess, progress)
        return 0.0
    results: list[Guess] = []
    errors: list[Guess] = []
    done, least, improved = 0.0, 2.0, 0
    for count in range(MAX_SWEEPS):
        step = (1 - done) / 30
        result = sweep(guess, part(progress, done, step))
        error = (result - guess).ravel()
        worst = float(np.abs(error).max())
        if worst < 0.9 * least:
            least, improved = worst, count
        if worst <= TOLERANCE or count - improved > patience:
            break
        done = max(done + step, min(0.99, log(worst) / log(TOLERANCE)))
        results, errors = [*results[-MEMORY:], result.flatten()], [*errors[-MEMORY:], error]
        changes = np.diff(errors, axis=0)
        sizes = np.linalg.norm(changes, axis=1) + 1e-300
        weights = np.linalg.lstsq(changes.T / sizes, error, rcond=1e-10)[0] / sizes
        guess = (results[-1] - weights @ np.diff(results, axis=0)).reshape(guess.shape).clip(0, 1)
    return worst

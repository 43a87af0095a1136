"""The equilibrium of one round, when each player chooses among a few plays and may mix them.

A player's best play depends on one number: what a bust is worth to them. As that rises from 0 to
1 they go through ever bolder plays, and where two plays are equally good, so is any mix of them.
So their best replies form a path of straight *segments*. Along one kind the bust's worth rises
and the play stays; along the other the worth stays and the mix shifts to the next play.

An equilibrium is a point on each player's path at which the worth that they assume for a bust is
its real worth. This tries every combination of segments, with Newton's method on each.
"""

from itertools import islice, pairwise, product

import numpy as np
from numpy.typing import NDArray

MAX_COMBINATIONS = 20_000

Array = NDArray[np.float64]
Plays = dict[float, list[float]]
"""The line of each play (see `rounds.weigh`), by a bust's worth for which that play is best."""

# A point on a path is the key of a play in `Plays`, the assumed worth of a bust, and a line.
KEY, WORTH, LINE = range(3)


def solve_among(plays: list[Plays], players: int) -> tuple[list[list[float]], list[float]]:
    """For each entry of `plays`, two keys and the weight of the second; then all seats' lines.

    There are fewer entries than players if the scores repeat round the table.
    """
    ends = np.array(list(islice(product(*map(_segments, plays)), MAX_COMBINATIONS)))
    start, change, count = ends[:, :, 0], ends[:, :, 1] - ends[:, :, 0], len(plays)

    def errors(along: Array) -> Array:
        """A bust's real worth less its assumed worth, this far along each player's segment."""
        points = start + along[..., None] * change
        chance, goes_on = np.zeros_like(along), np.ones_like(along)
        for later in range(1, players + 1):
            line = points[..., (np.arange(count) + later) % count, LINE:]
            chance += goes_on * line[..., players - later]
            goes_on *= 1 - line[..., players]
        return np.asarray(chance / (1 - goes_on) - points[..., WORTH])

    along = np.full(start.shape[:2], 0.5)
    nudges = np.vstack([np.zeros(count), np.eye(count) / 100])[:, None]
    with np.errstate(all="ignore"):
        for _ in range(5):
            found = np.nan_to_num(errors(along + nudges))
            slopes = np.moveaxis(found[1:] - found[0], 0, -1) * 100
            along = (along - (np.linalg.pinv(slopes) @ found[0, ..., None])[..., 0]).clip(0, 1)
    best = np.abs(errors(along)).max(axis=1).argmin()
    lines = (start[best] + along[best, :, None] * change[best])[:, LINE:]
    mixes = np.column_stack([ends[best, :, :, KEY], along[best]])
    return mixes.tolist(), lines.ravel().tolist() * (players // count)


def _segments(plays: Plays) -> list[tuple[Array, Array]]:
    """One player's path, as the two ends of each segment."""
    ordered = sorted(plays.items())
    ties = [(a[0] - b[0]) / (a[-1] - b[-1]) for (_, a), (_, b) in pairwise(ordered)]
    corners = [
        np.array([key, worth, *line])
        for (key, line), worths in zip(ordered, pairwise([0, *ties, 1]), strict=True)
        for worth in worths
    ]
    return list(pairwise(corners))

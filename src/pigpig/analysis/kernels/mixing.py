"""Rounds in which best replies chase one another for ever, so that some players must mix.

A player's best play depends on one number, what a bust is worth to them. As that rises they go
through ever bolder plays, and at each changeover any mix of the two plays is as good. So a
player is on one *stretch*: a pure play with the bust's worth free, or a changeover with the mix
free. This tries every combination of stretches, each a small and nearly linear system, and adds
new plays until nobody has a better one.
"""

from itertools import islice, pairwise, product
from typing import NamedTuple

import numpy as np

from pigpig.analysis.kernels.jit import Floats
from pigpig.analysis.kernels.rounds import Round, close, record
from pigpig.analysis.kernels.turns import Turn, follow, play_best

TOLERANCE = 1e-14
MAX_PLAYS = 12
MAX_COMBINATIONS = 20_000


class Mix(NamedTuple):
    """Plays as if a bust were worth `second` with chance `weight`, and otherwise `first`."""

    first: float
    second: float
    weight: float


def mix_round(turn: Turn, round_: Round, after: Floats) -> dict[int, Mix]:
    """Solve this round of a game where all play alike. Returns each turn's mix, by position."""
    players = len(round_.scores)
    by_seat = (round_.rows * turn.goal + round_.scores).tolist()
    positions = list(dict.fromkeys(by_seat))  # Fewer than the seats, if the scores repeat.
    plays: list[dict[float, Floats]] = [{} for _ in positions]

    def reply(seat: int) -> float:
        """Note the seat's best play as things stand, put it in `lines`, and return its gain."""
        ends, banked = after[0, round_.rows[seat]], round_.scores[seat]
        busted, line = ends[0, banked], round_.lines[seat]
        gain = play_best(turn, ends[0], banked, busted) - line[0] - line[-1] * busted
        follow(turn, ends, banked, line)
        known = plays[seat % len(positions)]
        if all(abs(line[-1] - other[-1]) > TOLERANCE for other in known.values()):
            known[busted] = line.copy()
        return float(gain)

    def write() -> None:
        for player in range(players):
            close(round_, player)
            record(round_, player, after)

    for _ in range(2 * players):
        for seat in range(players):
            reply(seat)
        write()
    for _ in range(MAX_PLAYS):
        mixes, lines = _solve_among(plays, players)
        round_.lines[:] = lines
        write()
        if max([reply(seat) for seat in range(players)]) <= TOLERANCE:
            break
    return dict(zip(positions, mixes, strict=True))


def _solve_among(plays: list[dict[float, Floats]], players: int) -> tuple[list[Mix], Floats]:
    """The equilibrium when each player has only these plays: the mixes, and each seat's line."""
    stretches = [_stretches(known) for known in plays]
    ends = np.array(list(islice(product(*stretches), MAX_COMBINATIONS)))
    start, change = ends[:, :, 0], ends[:, :, 1] - ends[:, :, 0]
    count = len(plays)

    def errors(along: Floats) -> Floats:
        """What a bust really is worth to each player, less what their play takes it for."""
        point = start + along[..., None] * change
        chance, around = np.zeros_like(along), np.ones_like(along)
        for later in range(1, players + 1):
            line = point[..., (np.arange(count) + later) % count, 2:]
            chance += around * line[..., players - later]
            around *= line[..., players]
        return np.asarray(chance / (1 - around) - point[..., 1])

    along = np.full(start.shape[:2], 0.5)
    nudges = np.vstack([np.zeros(count), np.eye(count) / 100])[:, None]
    with np.errstate(all="ignore"):
        for _ in range(5):
            found = np.nan_to_num(errors(along + nudges))
            slopes = np.moveaxis(found[1:] - found[0], 0, -1) * 100
            along = (along - (np.linalg.pinv(slopes) @ found[0, ..., None])[..., 0]).clip(0, 1)
    best = np.abs(errors(along)).max(axis=1).argmin()
    mixes = list(map(Mix, ends[best, :, 0, 0], ends[best, :, 1, 0], along[best]))
    lines = (start[best] + along[best, :, None] * change[best])[:, 2:]
    return mixes, np.tile(lines, (players // count, 1))


def _stretches(plays: dict[float, Floats]) -> list[tuple[Floats, Floats]]:
    """Both ends of each stretch: the worth that names a play, a bust's worth, the play's line."""
    ordered = sorted(plays.items())
    changeovers = [(a[0] - b[0]) / (b[-1] - a[-1]) for (_, a), (_, b) in pairwise(ordered)]
    corners = [
        np.array([name, busted, *line])
        for (name, line), limits in zip(ordered, pairwise([0, *changeovers, 1]), strict=True)
        for busted in limits
    ]
    return list(pairwise(corners))

"""Plays many games quickly, with fair dice from a seeded generator."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from hashlib import sha256
from math import sqrt
from threading import Event

from pigpig.analysis.kernels.jit import Ints, fast
from pigpig.analysis.kernels.workspace import new_workspace
from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.roll import rolls_of
from pigpig.analysis.strategy import Strategy, pack
from pigpig.engine import Game, OwnDice, Rules
from pigpig.engine.rules import check_number

MAX_ROLLS = 1_000_000
"""A game that has gone on for this many rolls is stopped, and counted as unfinished."""

MAX_GAMES = 10**12


@dataclass(frozen=True)
class Simulation:
    """How many games each seat won. The rest were stopped at the cap on rolls."""

    games: int
    wins: tuple[int, ...]

    @property
    def unfinished(self) -> int:
        """The games that nobody won."""
        return self.games - sum(self.wins)

    @property
    def chances(self) -> tuple[float, ...]:
        """Each seat's share of all the games."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """A 95% interval for each seat's chance (Wilson's)."""
        z, n = 1.959964, self.games
        spreads = [(w + z * z / 2, z * sqrt(w * (n - w) / n + z * z / 4)) for w in self.wins]
        bounds = [((mid - d) / (n + z * z), (mid + d) / (n + z * z)) for mid, d in spreads]
        return tuple((max(0.0, low), min(1.0, high)) for low, high in bounds)


def simulate(
    rules: Rules,
    strategies: Sequence[Strategy],
    games: int,
    *,
    seed: int = 0,
    first: int | None = 0,
    scores: Sequence[int] | None = None,
    max_rolls: int = MAX_ROLLS,
    threads: int | None = None,
    progress: Progress | None = None,
    dice: OwnDice = (),
) -> Simulation:
    """Play from these banked scores, with the seat `first` to move, or each seat in turn if None.

    Each game has a stream of dice of its own, so the result depends on the seed and not on
    `threads`, which defaults to every core. Raises `BadInput` for a game that makes no sense.
    """
    import numpy as np  # Not at the top, since the workshop uses `Simulation` in a browser.

    from pigpig.analysis.kernels.games import faces_of, play_games

    players, report = len(strategies), progress or quietly
    game = Game.new(rules, players, seat=first or 0, scores=scores, dice=dice)
    start, rolls = np.array(game.scores), rolls_of(rules, dice)
    check_number("The number of games", games, 1, MAX_GAMES)
    seats = pack(rules, strategies, report, dice)
    faces = faces_of([game.rules_of(seat) for seat in range(players)])
    key = np.uint64(int.from_bytes(sha256(hex(seed).encode()).digest()[:8], "big"))
    given = seats, *faces, start, -1 if first is None else first, max_rolls, key
    threads = min(threads or os.cpu_count() or 1, games)
    played, stop = [0] * threads, Event()

    def play_share(share: int) -> Ints:
        space, wins = new_workspace(rolls[0], players, second=rolls[1]), np.zeros(64, np.int64)
        begin, end = games * share // threads, games * (share + 1) // threads
        while begin + played[share] < end and not stop.is_set():
            played[share] += fast(play_games)(*given, begin + played[share], end, space, wins)
        return wins[:players]

    with ThreadPoolExecutor(threads) as pool:
        jobs = [pool.submit(play_share, share) for share in range(threads)]
        try:
            while wait(jobs, timeout=0.1).not_done:
                report(sum(played) / games)
        finally:
            stop.set()
    return Simulation(games, tuple(np.sum([job.result() for job in jobs], axis=0).tolist()))

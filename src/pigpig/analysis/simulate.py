"""Plays many games quickly, with fair dice from a seeded generator."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from hashlib import sha256
from math import sqrt
from threading import Event

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from pigpig.analysis.evaluate import optimal_policy
from pigpig.analysis.kernels.jit import Ints, kernel
from pigpig.analysis.kernels.seats import (
    COIN,
    HOLD_AT,
    OPTIMAL,
    POLICY,
    Seats,
    estimate_ends,
    pack,
    play_thinking,
    policy_of,
    target_of,
)
from pigpig.analysis.kernels.turns import ROLLS, Turn, new_turn, pays_to_roll_once
from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.roll import roll_of
from pigpig.analysis.strategy import Optimal, Strategy
from pigpig.engine import Game, Rules
from pigpig.engine.rules import check_number

MAX_ROLLS = 1_000_000
"""A game that has gone on for this many rolls is stopped, and counted as unfinished."""

MAX_GAMES = 10**12
WORK_IN_A_BATCH = 3_000_000
BUST, WIPE = 0, -1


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
) -> Simulation:
    """Play from these banked scores, with the seat `first` to move, or each seat in turn if None.

    Each game has a stream of dice of its own, so the result depends on the seed and not on
    `threads`, which defaults to every core. Raises `BadInput` for a game that makes no sense.
    """
    players, report = len(strategies), progress or quietly
    start = np.array(Game.new(rules, players, seat=first or 0, scores=scores).scores)
    check_number("The number of games", games, 1, MAX_GAMES)
    if players == 2 and Optimal() in strategies and rules.goal <= 300:
        policy = optimal_policy(rules, progress=report)
        strategies = [policy if strategy == Optimal() else strategy for strategy in strategies]
    seats, faces = pack(rules, strategies, report), _faces(rules)
    key = uint64(int.from_bytes(sha256(hex(seed).encode()).digest()[:8], "big"))
    given = seats, faces, start, -1 if first is None else first, max_rolls, key
    threads = min(threads or os.cpu_count() or 1, games)
    played, stop = [0] * threads, Event()

    def play_share(share: int) -> Ints:
        turn, wins, now = new_turn(roll_of(rules)), np.zeros(64, np.int64), np.zeros(64, np.int64)
        begin, end = games * share // threads, games * (share + 1) // threads
        while begin + played[share] < end and not stop.is_set():
            played[share] += _play(*given, begin + played[share], end, turn, now[:players], wins)
        return wins[:players]

    with ThreadPoolExecutor(threads) as pool:
        jobs = [pool.submit(play_share, share) for share in range(threads)]
        try:
            while wait(jobs, timeout=0.1).not_done:
                report(sum(played) / games)
        finally:
            stop.set()
    return Simulation(games, tuple(np.sum([job.result() for job in jobs], axis=0).tolist()))


def _faces(rules: Rules) -> NDArray[np.int16]:
    """What each of the equally likely rolls does: the points it adds, `BUST` or `WIPE`."""
    effects = [WIPE if outcome.kind == "wipe" else outcome.points for outcome in rules.outcomes]
    ways = [round(chance * rules.sides**rules.dice) for chance in rules.outcomes.values()]
    return np.repeat(np.array(effects, np.int16), ways)


@kernel
def _random(state: uint64) -> tuple[uint64, uint64]:
    """The next state, and 64 random bits: Steele, Lea and Flood's SplitMix64."""
    state += uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> uint64(31))


@kernel
def _play(
    seats: Seats,
    faces: NDArray[np.int16],
    start: Ints,
    first: int,
    max_rolls: int,
    key: uint64,
    begin: int,
    end: int,
    turn: Turn,
    scores: Ints,
    wins: Ints,
) -> int:
    """Play games from number `begin` on, for a moment. Returns how many."""
    players, goal, work, game = len(start), turn.goal, 0, begin
    while game < end and work < WORK_IN_A_BATCH:
        state = _random(key + uint64(game))[1]
        seat, rolls = first if first >= 0 else game % players, 0
        for n in range(players):
            scores[n] = start[n]
        while rolls < max_rolls:
            kind, banked, target, place = seats.kinds[seat], scores[seat], goal, 0
            if kind == HOLD_AT:
                target = target_of(seats, seat, scores)
            elif kind == POLICY:
                place = policy_of(seats, seat, scores)
            points, known, planned = 0, banked, False
            while True:
                state, bits = _random(state)
                # The top 42 bits choose the roll, and the lowest flips the coin.
                gain = faces[((bits >> uint64(22)) * uint64(len(faces))) >> uint64(42)]
                rolls += 1
                if gain <= BUST:
                    scores[seat] = banked if gain == BUST else 0
                    break
                points += gain
                if points >= target or banked + points >= goal:
                    again = False
                elif kind == HOLD_AT:
                    again = True
                elif kind == POLICY:
                    again = seats.policies[uint64(place + points * seats.strides[seat, players])]
                elif kind == COIN:
                    again = bits & uint64(1) != 0
                else:
                    total, again = banked + points, False
                    if kind == OPTIMAL and players > 2 and not planned:
                        # Estimates are slow, and most turns bust before they need a whole plan.
                        estimate_ends(turn, seats, seat, scores, known, total + turn.longest + 1)
                        known = total + turn.longest + 1
                        again = pays_to_roll_once(turn, banked, total)
                    if not again and not planned:
                        play_thinking(turn, seats, seat, scores, known)
                        planned, work = True, work + goal * players
                    again = again or turn.work[ROLLS, total] > 0
                if not again:
                    scores[seat] = banked + points
                    break
            if scores[seat] >= goal:
                wins[seat] += 1
                break
            seat = seat + 1 if seat + 1 < players else 0
        work, game = work + rolls, game + 1
    return game - begin

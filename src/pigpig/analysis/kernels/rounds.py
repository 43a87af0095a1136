"""Everyone's chance in every position, for any number of players and any strategies.

`after[seat, rivals, p, banked]` is the chance of the player p places after `seat`, once that
seat has ended its turn with `banked`; `rivals` is the others' scores as one number. When all
play alike the first axis has length 1.

Holding leads to a larger sum of scores, so the sums are solved from the top down. Busts alone
pass the dice round the table with no score changed. Such a round is a small linear system once
each player's play is fixed, and the rounds of one sum do not depend on one another.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.kernels.seats import BEST_REPLY, Seats, play_as, row_of
from pigpig.analysis.kernels.turns import ROLLS, Turn, follow, new_turn, play_best
from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import Roll
from pigpig.analysis.wipes import PATIENCE, settle

TOLERANCE = 1e-14
MAX_STEPS = 16
STEPS_IN_A_BATCH = 4_000_000


class Round(NamedTuple):
    """Room to work on one round. Each thread needs its own."""

    scores: Ints
    rows: Ints
    lines: Floats
    """By seat: the `line` of its turn, as `follow` gives it."""
    starts: Floats
    """By seat: one player's chance at the start of that seat's turn."""
    spare: Floats
    plays: Floats
    """By seat: the play that its line was worked out for."""


Batch = Callable[[Turn, Round, int, Ints], object]


def sweep_all(
    roll: Roll, after: Floats, batch: Batch, progress: Progress, patience: int = PATIENCE
) -> float:
    """Fill `after` by calling `batch(turn, round, sum of scores, rivals)` on every core.

    A batch may overwrite `rivals`. Returns how far the positions after a wipe are from settled.
    """
    goal, players = roll.goal, after.shape[-2]
    sums = np.zeros(1, np.int64)
    for _ in range(players - 1):
        sums = np.add.outer(sums, np.arange(goal)).ravel()
    order = np.argsort(sums, kind="stable")
    top = players * (goal - 1)
    bounds = np.searchsorted(sums[order], np.arange(top + 2))
    cores = os.cpu_count() or 1
    most = STEPS_IN_A_BATCH // (goal * len(roll.points) * players) + 1
    alone = new_turn(roll), new_round(goal, players)

    def sweep(wiped: Floats, report: Progress) -> Floats:
        after[..., 0], done = wiped, 0
        for level in range(top, -1, -1):
            rows = order[bounds[max(0, level - goal + 1)] : bounds[level + 1]]
            if len(rows) <= most // 4:
                batch(*alone, level, rows.copy())
            else:
                count = cores * (len(rows) // (most * cores) + 1)
                jobs = [pool.submit(run, level, rows[n::count].copy()) for n in range(count)]
                for job in jobs:
                    job.result()
            done += len(rows)
            report(done / goal**players)
        return after[..., 0].copy()

    def run(level: int, rows: Ints) -> None:
        batch(new_turn(roll), new_round(goal, players), level, rows)

    pool = ThreadPoolExecutor(cores)
    try:
        return settle(sweep, after[..., 0].copy(), bool(roll.wipe), progress, patience)
    finally:
        pool.shutdown(cancel_futures=True)


def new_round(goal: int, players: int) -> Round:
    """Room to work on rounds of this many players."""
    scores, rows = np.zeros((2, players), np.int64)
    lines, plays = np.zeros((players, players + 1)), np.zeros((players, goal))
    return Round(scores, rows, lines, np.zeros(players), np.zeros(players + 1), plays)


@kernel
def enter(goal: int, round_: Round, level: int, row: int, alike: bool) -> bool:
    """Set up the round whose scores add up to `level`, with seat 0 facing the rivals `row`.

    When all play alike, a rotation of the scores is the same round: False for all but one.
    """
    scores, rest = round_.scores, row
    for seat in range(len(scores) - 1, 0, -1):
        rest, scores[seat] = rest // goal, rest % goal
        level -= scores[seat]
    scores[0] = level
    for seat in range(len(scores)):
        round_.rows[seat] = row_of(goal, seat, scores)
        if alike and round_.rows[seat] < row:
            return False
    return True


@kernel
def fetch(round_: Round, after: Floats) -> None:
    """Touch all that the round will read. Memory serves a burst far faster than one by one."""
    touched = 0.0
    for seat in range(len(round_.scores)):
        for chances in after[seat if len(after) > 1 else 0, round_.rows[seat]]:
            for total in range(round_.scores[seat], len(chances), 8):
                touched += chances[np.uint64(total)]
    round_.spare[0] = touched


@kernel
def close(round_: Round, player: int) -> None:
    """Solve the round for one player's chances, into `round_.starts`."""
    lines, players = round_.lines, len(round_.scores)
    chance, around = 0.0, 1.0
    for seat in range(players):
        chance += around * lines[seat, :players][player - seat]
        around *= lines[seat, players]
    chance /= 1 - around
    for seat in range(players - 1, -1, -1):
        sure = lines[seat, :players][player - seat]
        round_.starts[seat] = chance = sure + lines[seat, players] * chance


@kernel
def record(round_: Round, player: int, after: Floats) -> None:
    """Write `round_.starts` into the table: one turn's end is the next one's start."""
    players = len(round_.scores)
    for seat in range(players):
        chance = round_.starts[seat + 1 if seat + 1 < players else 0]
        table = seat if len(after) > 1 else 0
        after[table, round_.rows[seat], player - seat, round_.scores[seat]] = chance


@kernel
def _same_play(turn: Turn, known: Floats, banked: int) -> bool:
    """Whether the turn's play is the known one, which it then replaces."""
    changes = 0
    for total in range(np.uint64(banked), np.uint64(turn.goal)):
        changes += known[total] != turn.work[ROLLS, total]
        known[total] = turn.work[ROLLS, total]
    return changes == 0


@kernel
def solve_rounds(
    seats: Seats, after: Floats, turn: Turn, round_: Round, level: int, rows: Ints
) -> int:
    """Solve these rounds, with each best-reply seat changing its play until none wants to.

    Returns the number of rounds in which that never ended, and moves those to the front of `rows`.
    """
    scores, players, stuck = round_.scores, len(round_.scores), 0
    for row in rows:
        if not enter(turn.goal, round_, level, row, len(after) == 1):
            continue
        fetch(round_, after)
        for step in range(MAX_STEPS):
            changed = step == 0
            for seat in range(players):
                ends, banked = after[seat if len(after) > 1 else 0, round_.rows[seat]], scores[seat]
                if seats.kinds[seat] == BEST_REPLY:
                    busted = ends[0, banked]
                    if step == 0 and banked + 3 < turn.goal and not turn.wipe:  # A first guess.
                        busted = ends[0, banked + 3] + 3 * (
                            ends[0, banked + 1] - ends[0, banked + 2]
                        )
                    play_best(turn, ends[0], banked, busted)
                    if _same_play(turn, round_.plays[seat], banked) and step:
                        continue
                elif step == 0:
                    play_as(turn, seats, seat, scores)
                else:
                    continue
                follow(turn, ends, banked, round_.spare)
                for n in range(players + 1):
                    changed |= abs(round_.lines[seat, n] - round_.spare[n]) > TOLERANCE
                    round_.lines[seat, n] = round_.spare[n]
            if not changed:
                break
            for player in range(players):
                close(round_, player)
                record(round_, player, after)
        else:
            rows[stuck] = row
            stuck += 1
    return stuck

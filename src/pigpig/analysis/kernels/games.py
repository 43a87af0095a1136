"""Whole games with random dice. This needs numpy's 64-bit arithmetic."""

from collections.abc import Sequence

import numpy as np
from numpy import uint64

from pigpig.analysis.kernels.jit import Ints, kernel
from pigpig.analysis.kernels.seats import (
    OPTIMAL,
    Seats,
    estimate_ends,
    fill_play,
    look_up,
    place_of,
)
from pigpig.analysis.kernels.turn import step_of, surely_rolls
from pigpig.analysis.kernels.workspace import Workspace, turn_of
from pigpig.engine import Rules
from pigpig.engine.rules import roll_table

WORK_IN_A_BATCH = 3_000_000
BUST, WIPE, HALF, BANK, DOUBLE = range(0, -5, -1)
_CODES = {"bust": BUST, "wipe": WIPE, "half": HALF, "bank": BANK, "double": DOUBLE}


def faces_of(seats: Sequence[Rules]) -> tuple[Ints, Ints]:
    """What each of the equally likely rolls does: its step (see `turn`), or its code.

    Then, for each seat, where its rolls start among those, and how many they are.
    """
    rolls: list[Ints] = []
    spans: dict[Rules, tuple[int, int]] = {}
    for rules in dict.fromkeys(seats):
        table = roll_table(rules)
        steps = [_CODES.get(result.kind, step_of(result)) for result in table]
        spans[rules] = sum(map(len, rolls)), sum(table.values())
        rolls.append(np.repeat(np.array(steps, np.int16), list(table.values())))
    return np.concatenate(rolls), np.array([spans[rules] for rules in seats], np.uint64)


@kernel
def _random(state: uint64) -> tuple[uint64, uint64]:
    """The next state, and 64 random bits: Steele, Lea and Flood's SplitMix64."""
    state += uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> uint64(31))


@kernel
def play_games(
    seats: Seats,
    faces: Ints,
    spans: Ints,
    start: Ints,
    first: int,
    max_rolls: int,
    key: uint64,
    begin: int,
    end: int,
    space: Workspace,
    wins: Ints,
) -> int:
    """Play games from number `begin` on, for a moment. Returns how many."""
    turn, scores = space.turn, space.scores
    players, goal, work, game = len(start), turn.goal, 0, begin
    while game < end and work < WORK_IN_A_BATCH:
        state = _random(key + uint64(game))[1]
        seat, rolls = first if first >= 0 else game % players, 0
        for n in range(players):
            scores[n] = start[n]
        while rolls < max_rolls:
            kind, banked = seats.kinds[seat], scores[seat]
            place, stride = place_of(seats, seat, scores)
            total, known, planned = banked, banked, False
            offset, ways, step = spans[seat, 0], spans[seat, 1], BUST
            while True:
                state, bits = _random(state)
                step = faces[offset + (((bits >> uint64(22)) * ways) >> uint64(42))]
                rolls += 1
                if step <= BUST:
                    if step != DOUBLE:
                        break
                    step = 2 * max(total - banked, 2)
                total += step // 2
                if total >= goal:
                    break
                if step % 2:
                    continue
                if kind < OPTIMAL:
                    chance = look_up(seats, kind, place, stride, total - banked)
                else:
                    if kind == OPTIMAL and players > 2 and not planned:
                        # Estimates are slow, and most turns bust before they need a whole plan.
                        ahead = total + turn.longest + 1
                        estimate_ends(space, seats, seat, known, ahead)
                        known = ahead
                        if surely_rolls(turn, space.ends, banked, total):
                            continue
                    if not planned:
                        fill_play(space, seats, seat, known)
                        planned, work = True, work + goal * players
                    chance = turn_of(space, seat).play[total]
                if chance <= 0:
                    break
                if chance < 1:
                    state, bits = _random(state)
                    if bits >= chance * 2.0**64:
                        break
            if step == BUST:
                total = banked
            elif step < BUST:
                total = 0 if step == WIPE else total + 1 if step == BANK else (total + banked) // 2
            scores[seat] = total
            if total >= goal:
                wins[seat] += 1
                break
            if step != BANK:
                seat = seat + 1 if seat + 1 < players else 0
        work, game = work + rolls, game + 1
    return game - begin

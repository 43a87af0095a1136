"""An equilibrium for three or more players, and the separate pass that certifies it."""

from time import perf_counter

import numpy as np

from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.kernels.mixing import Mix, mix_round
from pigpig.analysis.kernels.rounds import (
    Round,
    close,
    enter,
    fetch,
    record,
    solve_rounds,
    sweep_all,
)
from pigpig.analysis.kernels.seats import best_repliers
from pigpig.analysis.kernels.turns import Turn, follow, play_best, spread, weigh
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.analysis.roll import Roll

MAX_STEPS = 100


def solve_equilibrium(roll: Roll, after: Floats, progress: Progress) -> tuple[float, float, float]:
    """Fill `after` (see `rounds`). Returns the residual, the gap and the seconds taken."""
    tiny, compiling = Roll(1, (1,), (0.5,), 0.5, 0.0), np.zeros((1, 1, 3, 1))
    certify(tiny, compiling, find(tiny, compiling, quietly), quietly)
    started = perf_counter()
    mixes = find(roll, after, part(progress, 0, 0.5))
    residual, gap = certify(roll, after, mixes, part(progress, 0.5, 0.5))
    return residual, gap, perf_counter() - started


def find(roll: Roll, after: Floats, progress: Progress) -> dict[int, Mix]:
    """Fill `after`. Each turn is played as well as that table allows, or by the mix returned."""
    seats = best_repliers(after.shape[2])
    mixes: dict[int, Mix] = {}

    def batch(turn: Turn, round_: Round, level: int, rows: Ints) -> None:
        if level == after.shape[2] * (roll.goal - 1):
            mixes.clear()  # With wipes there are many sweeps, and only the last one counts.
        for row in rows[: solve_rounds(seats, after, turn, round_, level, rows)]:
            enter(roll.goal, round_, level, row, True)
            mixes.update(mix_round(turn, round_, after))

    after.fill(1 / after.shape[2])
    sweep_all(roll, after, batch, progress, patience=3)
    return mixes


def certify(
    roll: Roll, after: Floats, mixes: dict[int, Mix], progress: Progress
) -> tuple[float, float]:
    """Check the play that `after` and `mixes` describe, trusting nothing of how they were found.

    Returns the residual, which is the most that any chance in `after` differs from what one turn
    of that play gives, and the gap, which is the most that any one seat gains from the opening
    by the best possible reply to the others.
    """
    positions = np.array([*sorted(mixes), after.size])
    details = np.array([*(mixes[position] for position in positions[:-1]), (0.0, 0.0, 0.0)])
    table = np.empty_like(after)
    residuals = [0.0]

    def opening(deviating: bool, report: Progress) -> Floats:
        def batch(turn: Turn, round_: Round, level: int, rows: Ints) -> None:
            play = after, positions, details
            residuals.append(_judge(*play, deviating, table, turn, round_, level, rows))

        # Starting from the far side, wipes that never settle can only overstate the gap.
        table.fill(1.0 if deviating else 0.0)
        sweep_all(roll, table, batch, report)
        return table[0, 0, :, 0].copy()

    share = 0.5 if roll.wipe else 1.0
    deviating, following = opening(True, part(progress, 0, share)), after[0, 0, :, 0]
    if max(residuals) > 1e-12:  # The table is not quite what its own play earns.
        following = opening(False, part(progress, share, 1 - share))
    return max(residuals), max(0.0, float((deviating - following).max()))


@kernel
def _judge(
    after: Floats,
    positions: Ints,
    mixes: Floats,
    deviating: bool,
    table: Floats,
    turn: Turn,
    round_: Round,
    level: int,
    rows: Ints,
) -> float:
    """Fill `table` like `after`: each player's chance by deviating alone, or by going along."""
    scores, lines, spare, players = round_.scores, round_.lines, round_.spare, len(round_.scores)
    residual = 0.0
    for row in rows:
        if not enter(turn.goal, round_, level, row, True):
            continue
        fetch(round_, after)
        fetch(round_, table)
        for seat in range(players):
            rivals, banked = round_.rows[seat], scores[seat]
            ends, mix = after[0, rivals], _index(positions, rivals * turn.goal + banked)
            previous = after[0, round_.rows[seat - 1]]
            for player in range(players):
                round_.starts[player] = previous[player + 1 - players, scores[seat - 1]]
            for n in range(players + 1):
                lines[seat, n] = 0.0
            for choice in range(1 if mix < 0 else 2):
                weight = mixes[mix, 2] if choice else 1 - mixes[mix, 2]
                play_best(turn, ends[0], banked, ends[0, banked] if mix < 0 else mixes[mix, choice])
                outcome = spread(turn, banked)
                weigh(turn, outcome, ends, banked, spare)
                for player in range(players):
                    chance = spare[player] + spare[players] * ends[player, banked]
                    round_.starts[player] -= weight * chance
                weigh(turn, outcome, table[0, rivals], banked, spare)
                for n in range(players + 1):
                    lines[seat, n] += weight * spare[n]
            for error in round_.starts:
                residual = abs(error) if abs(error) > residual else residual
        for seat in range(players):
            ends, banked = table[0, round_.rows[seat]], scores[seat]
            for n in range(players + 1):
                spare[n] = lines[seat, n]
            for _ in range(MAX_STEPS):
                close(round_, seat)
                record(round_, seat, table)
                if not deviating:
                    break
                if play_best(turn, ends[0], banked, ends[0, banked]) <= round_.starts[seat] + 1e-15:
                    break
                follow(turn, ends, banked, lines[seat])
            for n in range(players + 1):
                lines[seat, n] = spare[n]
    return residual


@kernel
def _index(ascending: Ints, wanted: int) -> int:
    """Where the number is, or -1. The last entry must be larger than any that is looked for."""
    low, high = 0, len(ascending) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ascending[middle] < wanted else (low, middle)
    return low if ascending[low] == wanted else -1

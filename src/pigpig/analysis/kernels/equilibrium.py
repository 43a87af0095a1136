"""An equilibrium for three or more players, and the separate pass that certifies it."""

from time import perf_counter
from typing import NamedTuple

from pigpig.analysis.kernels.jit import Floats, Ints, fast, floats, kernel, native, vector
from pigpig.analysis.kernels.rounds import (
    MAX_STEPS,
    TOLERANCE,
    before,
    cell,
    close,
    enter,
    replying,
    sweep_all,
    weigh,
)
from pigpig.analysis.kernels.turn import follow, plan
from pigpig.analysis.kernels.workspace import Workspace
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.analysis.roll import Roll
from pigpig.engine import PigError

MAX_PLAYS = 12


class Mix(NamedTuple):
    """Plays as if a bust were worth `second` with chance `weight`, and otherwise `first`."""

    first: float
    second: float
    weight: float


def solve_many(
    roll: Roll, players: int, after: Floats, progress: Progress
) -> tuple[float, float, float]:
    """Fill `after` (see `rounds`). Returns the residual, the gap and the seconds taken."""
    if not native():
        raise PigError("Solving for three or more players needs numba. Use the estimate instead.")
    tiny = roll._replace(goal=1), players, floats(players)
    certify(*tiny, find(*tiny, quietly), quietly)  # Compiles, before the clock starts.
    started = perf_counter()
    mixes = find(roll, players, after, part(progress, 0, 0.5))
    residual, gap = certify(roll, players, after, mixes, part(progress, 0.5, 0.5))
    after.clip(0, 1, out=after)
    return residual, gap, perf_counter() - started


def find(roll: Roll, players: int, after: Floats, progress: Progress) -> dict[int, Mix]:
    """Fill `after`. Each turn is played as well as that table allows, or by the mix returned.

    A mix is listed under the mover's own `cell`.
    """
    mixes: dict[int, Mix] = {}
    solve = replying(None, after, lambda space: mixes.update(_mix(space, after)))

    def batch(space: Workspace, level: int, rows: range) -> float:
        if level == players * (roll.goal - 1):
            mixes.clear()  # With wipes there are many sweeps, and only the last one counts.
        return solve(space, level, rows)

    after[:] = 1 / players
    sweep_all(roll, players, after, batch, progress, patience=3)
    return mixes


def _mix(space: Workspace, after: Floats) -> dict[int, Mix]:
    """Solve a round whose best replies go round in a circle, adding plays while any is better."""
    lines, players, numerics = space.lines, len(space.scores), native()
    assert numerics
    cells = list(dict.fromkeys(cell(space, seat, seat) for seat in range(players)))
    plays: list[dict[float, list[float]]] = [{} for _ in cells]

    def reply(seat: int) -> float:
        """Note the seat's best play as things stand, put it in `lines`, and return its gain."""
        line = lines[seat * (players + 1) : (seat + 1) * (players + 1)]
        known, busted = plays[seat % len(cells)], after[cells[seat % len(cells)]]
        turn, banked, now = space.turn, space.scores[seat], line[0] + (1 - line[-1]) * busted
        gain = fast(plan)(turn, after, space.blocks[seat], banked, busted)[0] - now
        weigh(space, fast(follow)(turn, banked), after, seat, seat)
        if all(abs(line[-1] - other[-1]) > TOLERANCE for other in known.values()):
            known[busted] = line.tolist()
        return float(gain)

    def write() -> None:
        for player in range(players):
            close(space, player, after)

    for _ in range(2 * players):
        for seat in range(players):
            reply(seat)
        write()
    for _ in range(MAX_PLAYS):
        mixes, lines[: players * (players + 1)] = numerics.solve_among(plays, players)
        write()
        if max([reply(seat) for seat in range(players)]) <= TOLERANCE:
            break
    return dict(zip(cells, map(Mix._make, mixes), strict=True))


def certify(
    roll: Roll, players: int, after: Floats, mixes: dict[int, Mix], progress: Progress
) -> tuple[float, float]:
    """Check the play that `after` and `mixes` describe, trusting nothing of how they were found.

    Returns the residual, which is the most that any chance in `after` differs from what one turn
    of that play gives, and the gap, which is the most that any one seat gains from the opening
    by the best possible reply to the others.
    """
    cells = vector([*sorted(mixes), len(after)])
    details = vector([*(number for at in sorted(mixes) for number in mixes[at]), 0.0])
    table, judge = floats(len(after)), fast(_judge)
    opening = slice(0, players * roll.goal, roll.goal)

    def earnings(deviating: bool, report: Progress) -> tuple[float, Floats]:
        def batch(space: Workspace, level: int, rows: range) -> float:
            play, sums = (after, cells, details), floats(players * (players + 2))
            span = rows.start, rows.stop, rows.step
            return judge(play, deviating, table, space, sums, level, span)

        # Wipes may not settle. A deviator's chances then stay too high, since they start at 1,
        # and a follower's too low, since they start at 0: the gap is never understated.
        table[:] = float(deviating)
        return sweep_all(roll, players, table, batch, report)[0], table[opening].copy()

    share = 0.5 if roll.wipe else 1.0
    (residual, deviating), following = earnings(True, part(progress, 0, share)), after[opening]
    if residual > 1e-12:  # The table is not quite what its own play earns.
        following = earnings(False, part(progress, share, 1 - share))[1]
    return residual, max(0.0, float(max(deviating - following)))


@kernel
def _judge(
    play: tuple[Floats, Ints, Floats],
    deviating: bool,
    table: Floats,
    space: Workspace,
    sums: Floats,
    level: int,
    rows: tuple[int, int, int],
) -> float:
    """Fill `table` like `after`: each player's chance by deviating alone, or by going along.

    `sums` is room for each seat's line when it goes along, then for one turn's errors.
    """
    (after, cells, mixes), turn = play, space.turn
    lines, players, residual = space.lines, len(space.scores), 0.0
    width, spare = players + 1, players * (players + 1)
    for row in range(rows[0], rows[1], rows[2]):
        if not enter(space, level, row):
            continue
        for n in range(len(sums)):
            sums[n] = 0.0
        for seat in range(players):
            at, banked = space.blocks[seat], space.scores[seat]
            mix = 3 * _index(cells, at + banked)
            for p in range(players):
                sums[spare + p] = after[cell(space, before(space, seat), (seat + p) % players)]
            for choice in range(1 if mix < 0 else 2):
                weight = 1.0 if mix < 0 else mixes[mix + 2] if choice else 1 - mixes[mix + 2]
                plan(
                    turn, after, at, banked, after[at + banked] if mix < 0 else mixes[mix + choice]
                )
                course = follow(turn, banked)
                weigh(space, course, after, seat, players)
                for p in range(players):
                    stays = (1 - lines[spare + players]) * after[at + p * turn.goal + banked]
                    sums[spare + p] -= weight * (lines[spare + p] + stays)
                weigh(space, course, table, seat, players)
                for n in range(width):
                    sums[seat * width + n] += weight * lines[spare + n]
            for n in range(spare, spare + players):
                residual = abs(sums[n]) if abs(sums[n]) > residual else residual
        for seat in range(players):
            at, banked = space.blocks[seat], space.scores[seat]
            for n in range(spare):
                lines[n] = sums[n]
            for _ in range(MAX_STEPS):
                close(space, seat, table)
                now = table[cell(space, before(space, seat), seat)] + 1e-15
                if not deviating or plan(turn, table, at, banked, table[at + banked])[0] <= now:
                    break
                weigh(space, follow(turn, banked), table, seat, seat)
    return residual


@kernel
def _index(ascending: Ints, wanted: int) -> int:
    """Where the number is, or -1. The last entry must be larger than any that is looked for."""
    low, high = 0, len(ascending) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ascending[middle] < wanted else (low, middle)
    return low if ascending[low] == wanted else -1

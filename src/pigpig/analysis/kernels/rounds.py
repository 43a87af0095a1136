"""Everyone's chance in every position, for any number of players and any strategies.

The table `after` is flat, with the axes `[seat, rivals, p, banked]`. It holds the chance of the
player p places after `seat`, once that seat has ended its turn with `banked`; `rivals` is the
others' scores as one number. When all play alike the first axis has length 1.

Banking leads to a larger sum of scores, so the sums are solved from the top down. Busts alone
pass the dice round the table with no score changed. Such a *round* is a small linear system once
each player's play is fixed, and the rounds of one sum do not depend on one another.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from pigpig.analysis.kernels.jit import Floats, fast, floats, kernel, native
from pigpig.analysis.kernels.seats import BEST_REPLY, Seats, fill_play, row_of
from pigpig.analysis.kernels.turn import Course, follow, moves_on, plan, wipes
from pigpig.analysis.kernels.wipes import PATIENCE, settle
from pigpig.analysis.kernels.workspace import Workspace, new_workspace, turn_of
from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import Roll

TOLERANCE = 1e-14
BOLD_STEPS = 16
MAX_STEPS = 200
WORK_IN_A_BATCH = 8_000_000
OFTEN = 0.01  # A line found by subtraction is precise only if the turn moves on this often,
SLIM = 1e-7  # and the rival has more of a chance than this.


Batch = Callable[[Workspace, int, range], float]
"""Works on the rounds with this sum of scores and these rivals, and returns their residual.

With two players, rows past the last go on into the next sums down.
"""


def sweep_all(
    roll: Roll,
    players: int,
    after: Floats,
    batch: Batch,
    progress: Progress,
    patience: int = PATIENCE,
    second: Roll | None = None,
) -> tuple[float, float]:
    """Fill `after` by batches, on every core if there are three players or more.

    `second` is seat 1's roll, if it is another. Returns the largest residual, and how far the
    positions after a wipe are from settled.
    """
    goal, rows, levels = roll.goal, roll.goal ** (players - 1), players * (roll.goal - 1) + 1
    size = rows * players * goal
    seat_size, work = size if len(after) > size else 0, size * max(1, len(roll.gains))
    cores = os.cpu_count() or 1
    count = cores * (work // (WORK_IN_A_BATCH * cores) + 1)
    # A two-player sum has too few rounds to pay for handing them out.
    threads = native() and players > 2 and work > WORK_IN_A_BATCH // 4
    space, residuals = new_workspace(roll, players, seat_size, second), [0.0] * levels
    wipes, at_once = bool(space.turn.wipe or space.second.wipe), 1
    if players == 2:
        space = space._replace(seen=floats(len(after)))
    if players == 2 and native():  # Calling compiled code takes as long as a small sum does.
        at_once = 1 + min(levels // 25, WORK_IN_A_BATCH // work)

    def share(level: int, first: int) -> float:
        return batch(new_workspace(roll, players, seat_size), level, range(first, rows, count))

    def sweep(wiped: Floats, report: Progress) -> Floats:
        after[::goal] = wiped
        for level in range(levels - 1, -1, -at_once):
            if pool:
                residuals[level] = max(pool.map(share, [level] * count, range(count)))
            else:
                residuals[level] = batch(space, level, range(rows * at_once))
            done = 1 - level / levels
            report(done * done * (3 - 2 * done))  # The middle sums have the most rounds.
        return after[::goal].copy()

    pool = ThreadPoolExecutor(cores) if threads else None
    try:
        drift = settle(sweep, after[::goal].copy(), wipes, progress, patience)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
    return max(residuals), drift


def replying(
    seats: Seats | None, after: Floats, mix: Callable[[Workspace], None] = lambda space: None
) -> Batch:
    """A batch that solves its rounds. With no `seats`, everyone plays a best reply.

    `mix` is called for each round in which the best replies go round in a circle.
    """
    solve = fast(_solve_rounds)

    def batch(space: Workspace, level: int, rows: range) -> float:
        row, worst = rows.start, 0.0
        while row < rows.stop:
            row, residual = solve(seats, after, space, level, row, rows.stop, rows.step)
            if row < rows.stop:
                mix(space)
            row, worst = row + rows.step, max(worst, residual)
        return worst

    return batch


@kernel
def enter(space: Workspace, level: int, row: int) -> bool:
    """Set up the round whose scores add up to `level`, with seat 0 facing the rivals `row`.

    False if there is none. When all play alike, the rotations of the scores are one round, so
    it is also False for all but one of them.
    """
    goal, scores, rest, players = space.turn.goal, space.scores, row, len(space.scores)
    for seat in range(players - 1, 1, -1):
        rest, scores[seat] = rest // goal, rest % goal
        level -= scores[seat]
    scores[0], scores[1] = level - rest, rest
    if not 0 <= scores[0] < goal:
        return False
    for seat in range(players):
        rivals = row_of(goal, seat, scores)
        if rivals < row and not space.seat_size:
            return False
        space.blocks[seat] = seat * space.seat_size + rivals * players * goal
    return True


@kernel
def cell(space: Workspace, seat: int, player: int) -> int:
    """Where the table has a player's chance once this seat's turn has changed nothing."""
    places = player - seat if player >= seat else player - seat + len(space.scores)
    return int(space.blocks[seat] + places * space.turn.goal + space.scores[seat])


@kernel
def before(space: Workspace, seat: int) -> int:
    """The seat whose turn ends as this one's starts."""
    return seat - 1 if seat else len(space.scores) - 1


@kernel
def anew(space: Workspace, seat: int, player: int) -> tuple[int, int]:
    """Where the table has a player's chance as this seat starts on 0, and the step for a point."""
    step = len(space.scores)
    for _ in range(len(space.scores) - 1):
        step *= space.turn.goal
    return cell(space, before(space, seat), player) - step * space.scores[seat], step


@kernel
def weigh(space: Workspace, course: Course, after: Floats, seat: int, line: int) -> float:
    """Write the *line* of the seat's turn as the one with this number. Returns how much it moved.

    A line has a number for each player, the mover first, and then the chance that the turn moves
    on. A player's chance is their number, plus `cell` times the chance that it does not.
    """
    turn = turn_of(space, seat)
    goal, banked, players = turn.goal, space.scores[seat], len(space.scores)
    held, wiped, moved = turn.held, wipes(turn, course, banked), 0.0
    stop = course.stop if course.stop < goal else goal
    for p in range(players + 1):
        if p == players:
            chance = moves_on(turn, course, banked)
        else:
            at = space.blocks[seat] + p * goal
            chance = (0.0 if p else course.wins) + (wiped * after[at] if wiped else 0.0)
            for total in range(course.low, stop):
                chance += held[total] * after[at + total]
            if turn.bank:
                at, step = anew(space, seat, (seat + p) % players)
                for total in range(banked + 1, stop):
                    chance += turn.anew[total] * after[at + total * step]
        moved += abs(chance - space.lines[line * (players + 1) + p])
        space.lines[line * (players + 1) + p] = chance
    return moved


@kernel
def close(space: Workspace, player: int, after: Floats) -> None:
    """Solve the round's lines for one player's chances, and write those into the table."""
    lines, players = space.lines, len(space.scores)
    chance, ends, goes_on = 0.0, 0.0, 1.0
    for seat in range(players):
        line, places = seat * (players + 1), player - seat + (players if player < seat else 0)
        chance += goes_on * lines[line + places]
        ends += goes_on * lines[line + players]  # More precise than 1 - goes_on.
        goes_on *= 1 - lines[line + players]
    chance = chance / ends if ends else 0.0
    for seat in range(players - 1, -1, -1):
        line, places = seat * (players + 1), player - seat + (players if player < seat else 0)
        after[cell(space, seat, player)] = chance
        chance = lines[line + places] + (1 - lines[line + players]) * chance


@kernel
def _solve_rounds(
    seats: Seats | None,
    after: Floats,
    space: Workspace,
    level: int,
    first: int,
    stop: int,
    stride: int,
) -> tuple[int, float]:
    """Solve rounds, with each best-reply seat changing its play until none wants to.

    Returns the first row where that never ends, or else `stop`; and the residual so far.
    """
    scores, plans, lines, seen = space.scores, space.plans, space.lines, space.seen
    goal, players, residual = space.turn.goal, len(scores), 0.0
    can_wipe = space.turn.wipe > 0 or space.second.wipe > 0
    remembers = seats is None and len(seen) > 0
    for row in range(first, stop, stride):
        lower = row // goal if players == 2 else 0
        if not enter(space, level - lower, row - lower * goal):
            continue
        changed, error = True, 0.0
        for step in range(MAX_STEPS if players == 2 else BOLD_STEPS):
            changed, error = step == 0, 0.0
            for seat in range(players - 1, -1, -1):
                turn, at, banked = turn_of(space, seat), space.blocks[seat], scores[seat]
                mine, line, memo, checksum = 3 * seat, seat * (players + 1), at + 2 * banked, 0.0
                if seats is not None and seats.kinds[seat] != BEST_REPLY:
                    if step:
                        continue
                    fill_play(space, seats, seat, banked)
                else:
                    busted = after[at + banked]
                    if step == 0 and banked + 3 < goal and not can_wipe:  # Extrapolate.
                        slope = after[at + banked + 1] - after[at + banked + 2]
                        busted = after[at + banked + 3] + 3 * slope
                    # Two players cannot go round in a circle if one waits for the other.
                    waits = seat == 0 and (banked > scores[1] or space.seat_size > 0)
                    if step >= BOLD_STEPS and changed and waits:
                        continue
                    replans = step == 0 or abs(busted - plans[mine]) > plans[mine + 2]
                    if replans:
                        if turn.bank:
                            start, apart = anew(space, seat, seat)
                            for total in range(banked + 1, goal):
                                turn.starts[total] = after[start + total * apart]
                        worth, margin, checksum = plan(turn, after, at, banked, busted)
                        plans[mine], plans[mine + 1], plans[mine + 2] = busted, worth, margin
                    if step:
                        stays = 1 - lines[line + players]
                        worth = plans[mine + 1] + stays * (busted - plans[mine])
                        off = abs(worth - after[cell(space, before(space, seat), seat)])
                        error = off if off > error else error
                    if not replans:
                        continue
                    if step == 0 and remembers:
                        # A play is most often that of the last sweep, or against one more point.
                        # It then moves on as often as it did there, and `plan` has found the rest.
                        near = seen[memo] != checksum and scores[1 - seat] + 1 < goal
                        known = memo + 2 * goal if near else memo
                        moves = seen[known + 1]
                        own = plans[mine + 1] - (1 - moves) * busted
                        if seen[known] == checksum and moves > OFTEN and moves - own > SLIM:
                            seen[memo], seen[memo + 1], lines[line + 2] = checksum, moves, moves
                            lines[line], lines[line + 1] = own, moves - own
                            continue
                changed |= weigh(space, follow(turn, banked), after, seat, seat) > TOLERANCE
                if remembers:
                    seen[memo], seen[memo + 1] = checksum, lines[line + 2]
            if not changed:
                break
            for player in range(players):
                close(space, player, after)
        residual = error if error > residual else residual
        if changed:
            return row, residual
    return stop, residual

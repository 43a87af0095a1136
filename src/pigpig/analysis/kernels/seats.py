"""How each seat chooses, read from strategies that `strategy.pack` has put into vectors."""

from typing import NamedTuple

from pigpig.analysis.kernels.estimate import ROOM, estimate, prepare
from pigpig.analysis.kernels.jit import Floats, Ints, floats, kernel, vector
from pigpig.analysis.kernels.turn import Turn, plan

# The kinds of seat. The first three look their choices up, and the others plan each turn.
TARGETS, FLAGS, CHANCES, OPTIMAL, EQUILIBRIUM, BEST_REPLY = range(6)


class Seats(NamedTuple):
    """A seat's own table is in `flags` if it is of that kind, and otherwise in `numbers`."""

    kinds: Ints
    starts: Ints
    """By seat: where its table starts."""
    strides: Ints
    """By seat, then axis: the distance between the table's entries. The last axis is the turn."""
    numbers: Floats
    flags: Ints
    duels: Floats
    dashes: Floats
    equilibrium: Floats


class Estimates(NamedTuple):
    """Room for the estimates of one turn. Each thread needs its own."""

    ends: Floats
    rivals: Ints
    room: Floats


def new_estimates(turn: Turn, players: int) -> Estimates:
    """Room for estimates at a table of this size."""
    return Estimates(floats(turn.goal + turn.longest), vector([0] * (players - 1)), floats(ROOM))


@kernel
def place_of(seats: Seats, seat: int, scores: Ints) -> int:
    """Where a seat that looks its choices up finds those for this turn."""
    players, other, leader = len(scores), seat, 0
    axes = seat * (players + 1)
    place: int = seats.starts[seat] + scores[seat] * seats.strides[axes]
    for axis in range(axes + 1, axes + players):
        other = other + 1 if other + 1 < players else 0
        place += scores[other] * seats.strides[axis]
        leader = scores[other] if scores[other] > leader else leader
    if seats.kinds[seat] == TARGETS:  # Its last axis is the leading rival's score instead.
        place += leader * seats.strides[axes + players]
    return place


@kernel
def look_up(seats: Seats, kind: int, place: int, stride: int, points: int) -> float:
    """The chance of choosing to roll with this many points in the turn."""
    if kind == TARGETS:
        return 1.0 if points < seats.numbers[place] else 0.0
    if kind == FLAGS:
        return 1.0 if seats.flags[place + points * stride] else 0.0
    return float(seats.numbers[place + points * stride])


@kernel
def row_of(goal: int, seat: int, scores: Ints) -> int:
    """The rivals' scores, in playing order, as the digits of one number."""
    row, players = 0, len(scores)
    for other in range(seat + 1, seat + players):
        row = row * goal + scores[other if other < players else other - players]
    return row


@kernel
def estimate_ends(
    turn: Turn, estimates: Estimates, seats: Seats, seat: int, scores: Ints, start: int, stop: int
) -> None:
    """Fill `ends` from `start` up to `stop`. A turn's first call must start at the banked score."""
    ends, rivals, room = estimates
    if start == scores[seat]:
        for n in range(len(rivals)):
            rivals[n] = scores[seat + 1 + n - len(scores)]
        prepare(seats.duels, seats.dashes, rivals, room)
        if turn.wipe:
            ends[0] = estimate(seats.duels, seats.dashes, rivals, room, 0)[0]
    for total in range(start, stop):
        won = total >= turn.goal
        ends[total] = 1.0 if won else estimate(seats.duels, seats.dashes, rivals, room, total)[0]


@kernel
def fill_play(
    turn: Turn, estimates: Estimates, seats: Seats, seat: int, scores: Ints, known: int
) -> None:
    """Fill `turn.play` as this seat plays. It has the estimates for totals below `known`."""
    kind, goal, banked, players = seats.kinds[seat], turn.goal, scores[seat], len(scores)
    if kind < OPTIMAL:
        place, stride = place_of(seats, seat, scores), seats.strides[seat * (players + 1) + players]
        for total in range(banked, goal):
            turn.play[total] = look_up(seats, kind, place, stride, total - banked)
    elif kind == OPTIMAL and players > 2:
        estimate_ends(turn, estimates, seats, seat, scores, known, goal)
        plan(turn, estimates.ends, 0, banked, estimates.ends[banked])
    else:
        solved = seats.duels if kind == OPTIMAL else seats.equilibrium
        at = row_of(goal, seat, scores) * goal * (1 if kind == OPTIMAL else players)
        plan(turn, solved, at, banked, solved[at + banked])


@kernel
def tabulate(turn: Turn, after: Floats, at: int, theirs: int, rolls: Ints) -> None:
    """Write the best play against a rival on `theirs` into `rolls[mine, theirs, this turn]`."""
    goal = turn.goal
    for mine in range(goal):
        plan(turn, after, at, mine, after[at + mine])
        for points in range(goal - mine):
            chosen = points == 0 or turn.play[mine + points] > 0
            rolls[(mine * goal + theirs) * goal + points] = chosen

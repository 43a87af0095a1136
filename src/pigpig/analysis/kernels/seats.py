"""How each seat chooses, read from strategies that `strategy.pack` has put into vectors."""

from typing import NamedTuple

from pigpig.analysis.kernels.estimate import estimate, prepare
from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.kernels.turn import plan
from pigpig.analysis.kernels.workspace import Workspace, turn_of

# The kinds of seat. The first three look their choices up, and the others plan each turn.
TARGETS, FLAGS, CHANCES, OPTIMAL, EQUILIBRIUM, BEST_REPLY = range(6)


class Seats(NamedTuple):
    """A seat's own table is in `flags` if it is of that kind, and otherwise in `numbers`."""

    kinds: Ints
    starts: Ints  # By seat: where its table starts. An optimal seat's is in `duels`.
    strides: Ints  # By seat, then axis: the distance between its table's entries.
    numbers: Floats
    flags: Ints
    duels: Floats
    dashes: Floats
    equilibrium: Floats


@kernel
def place_of(seats: Seats, seat: int, scores: Ints) -> tuple[int, int]:
    """Where a seat that looks its choices up finds those for this turn, and their stride."""
    players, other, leader = len(scores), seat, 0
    axes = seat * (players + 1)
    place = seats.starts[seat] + scores[seat] * seats.strides[axes]
    for axis in range(axes + 1, axes + players):
        other = other + 1 if other + 1 < players else 0
        place += scores[other] * seats.strides[axis]
        leader = scores[other] if scores[other] > leader else leader
    last = seats.strides[axes + players]  # This turn's axis, or for targets the leading rival's.
    return place + (leader * last if seats.kinds[seat] == TARGETS else 0), last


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
def estimate_ends(space: Workspace, seats: Seats, seat: int, start: int, stop: int) -> None:
    """Fill `ends` from `start` up to `stop`. A turn's first call must start at the banked score."""
    scores, given = space.scores, (seats.duels, seats.dashes, space.rivals, space.parts)
    if start == scores[seat]:
        for n in range(len(space.rivals)):
            space.rivals[n] = scores[seat + 1 + n - len(scores)]
        prepare(*given)
        if space.turn.wipe:
            space.ends[0] = estimate(*given, 0)[0]
    for total in range(start, stop):
        space.ends[total] = estimate(*given, total)[0] if total < space.turn.goal else 1.0


@kernel
def fill_play(space: Workspace, seats: Seats, seat: int, known: int) -> None:
    """Fill its turn's `play` as this seat plays. It has the estimates for totals below `known`."""
    turn, scores, kind = turn_of(space, seat), space.scores, seats.kinds[seat]
    goal, banked, players = turn.goal, scores[seat], len(scores)
    if kind < OPTIMAL:
        place, stride = place_of(seats, seat, scores)
        for total in range(banked, goal):
            turn.play[total] = look_up(seats, kind, place, stride, total - banked)
    elif kind == OPTIMAL and players > 2:
        estimate_ends(space, seats, seat, known, goal)
        plan(turn, space.ends, 0, banked, space.ends[banked])
    else:
        solved = seats.duels if kind == OPTIMAL else seats.equilibrium
        at = row_of(goal, seat, scores) * goal * (1 if kind == OPTIMAL else players)
        at += seats.starts[seat]
        if turn.bank:
            rivals = len(solved) - goal * goal - seats.starts[seat] + scores[1 - seat]
            for anew in range(banked + 1, goal):
                turn.starts[anew] = 1 - solved[rivals + anew * goal]
        plan(turn, solved, at, banked, solved[at + banked])

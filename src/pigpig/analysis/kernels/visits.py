"""How often two players reach each position, and what seat 0's choices cost. Takes numpy arrays."""

from pigpig.analysis.kernels.jit import Floats, kernel
from pigpig.analysis.kernels.seats import Seats, fill_play
from pigpig.analysis.kernels.turn import follow, moves_on, wipes, worth_of_rolling
from pigpig.analysis.kernels.workspace import Workspace, turn_of

STAYS, WIPES = -2, -1


@kernel
def count_turns(
    seats: Seats, space: Workspace, mine: int, starts: Floats, wiped: Floats, ends: Floats
) -> None:
    """Pass on the turns that start while seat 0 has `mine` banked.

    `starts[seat, its banked, the other's]` comes in holding the arrivals from lower scores, and
    leaves holding all the turns that start there, busts back and forth included. `ends` is space
    for each seat's chance of holding on each total, and then for STAYS and WIPES; and in two
    more rows, for its chance of starting anew on each.
    """
    turn, scores = space.turn, space.scores
    for theirs in range(turn.goal):
        scores[0], scores[1] = mine, theirs
        if starts[0, mine, theirs] == 0 and starts[1, theirs, mine] == 0:
            continue
        for seat in range(2):
            turn, banked = turn_of(space, seat), scores[seat]
            fill_play(space, seats, seat, banked)
            course = follow(turn, banked)
            for total in range(banked, turn.goal):
                ends[seat, total] = turn.held[total] if total < course.stop else 0.0
                ends[2 + seat, total] = turn.anew[total] if total < course.stop else 0.0
            ends[seat, STAYS] = 1 - moves_on(turn, course, banked)
            ends[seat, WIPES] = wipes(turn, course, banked)
        starts[0, mine, theirs] += ends[1, STAYS] * starts[1, theirs, mine]
        starts[0, mine, theirs] /= 1 - ends[0, STAYS] * ends[1, STAYS]
        starts[1, theirs, mine] += ends[0, STAYS] * starts[0, mine, theirs]
        for seat in range(2):
            banked, other = scores[seat], scores[1 - seat]
            turns = starts[seat, banked, other]
            for total in range(banked + 1, turn.goal):
                starts[1 - seat, other, total] += turns * ends[seat, total]
                starts[seat, total, other] += turns * ends[2 + seat, total]
            wiped[1 - seat, other] += turns * ends[seat, WIPES]


@kernel
def judge_choices(
    seats: Seats,
    perfect: Seats,
    space: Workspace,
    banked: int,
    starts: Floats,
    sums: Floats,
    worst: Floats,
) -> None:
    """Weigh each of seat 0's choices with this score banked against the best one."""
    turn, scores = space.turn, space.scores
    for rival in range(turn.goal):
        scores[0], scores[1], at = banked, rival, perfect.starts[0] + rival * turn.goal
        if starts[banked, rival] == 0:
            continue
        fill_play(space, perfect, 0, banked)
        fill_play(space, seats, 0, banked)
        for total in range(banked + 1, min(follow(turn, banked).stop, turn.goal)):
            gain = worth_of_rolling(turn, total) - seats.duels[at + total]
            late = 1 if gain < 0 else 0
            wrong = turn.play[total] if late else 1 - turn.play[total]
            times = starts[banked, rival] * turn.offered[total] * wrong
            sums[late] += times * abs(gain)
            if times * abs(gain) > worst[rival, 1] * worst[rival, 2]:
                worst[rival, 0], worst[rival, 1] = total - banked, times
                worst[rival, 2], worst[rival, 3] = abs(gain), late

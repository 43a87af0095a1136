"""How often each position comes up against perfect play, and what the choice there costs."""

from typing import NamedTuple

import numpy as np

from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.kernels.seats import Seats, pack, play_as
from pigpig.analysis.kernels.turns import HELD, ROLLING, VALUES, Turn, new_turn, play_best, spread
from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import roll_of
from pigpig.analysis.strategy import Optimal, Strategy
from pigpig.analysis.wipes import settle
from pigpig.engine import Rules

SCALE = 1e3  # `settle` keeps its numbers under 1, and a position can come up many times a game.


class Losses(NamedTuple):
    """The win chance given away by holding too `early` and too `late`, over a whole game.

    `worst[banked, rival]` describes the choice that gives most away from those scores: its
    turn, how many times a game it is made, its cost each time, and 1 if it is a roll.
    """

    early: float
    late: float
    worst: Floats


def losses(rules: Rules, strategy: Strategy, progress: Progress) -> Losses:
    """Exact, and averaged over who starts. The two sums make up all that the bot loses."""
    goal, roll = rules.goal, roll_of(rules)
    seats = pack(rules, [strategy, Optimal()], progress)
    turn, scores = new_turn(roll), np.zeros(2, np.int64)
    starts, room = np.zeros((2, goal, goal)), np.zeros((2, goal + 1))

    def sweep(guess: Floats, report: Progress) -> Floats:
        starts[:] = 0
        starts[:, :, 0] = guess * SCALE
        starts[:, 0, 0] += 0.5
        wiped = np.zeros((2, goal))
        for banked in range(goal):
            scores[0] = banked
            _count_turns(seats, turn, scores, starts, wiped, room)
            report(banked / goal)
        return wiped / SCALE

    settle(sweep, np.zeros((2, goal)), bool(roll.wipe), progress)
    after = seats.duels.reshape(goal, goal)
    gains = np.array(roll.points), np.array(roll.chances)
    sums, worst = np.zeros(2), np.zeros((goal, goal, 4))
    for banked in range(goal):
        scores[0] = banked
        _judge(seats, turn, scores, starts[0], after, gains, sums, worst[banked])
    return Losses(float(sums[0]), float(sums[1]), worst)


@kernel
def _count_turns(
    seats: Seats, turn: Turn, scores: Ints, starts: Floats, wiped: Floats, held: Floats
) -> None:
    """Pass on the turns that start while seat 0 has `scores[0]`.

    `starts[seat, its banked, the other's]` comes in holding the arrivals from lower scores, and
    leaves holding all the turns that start there, busts back and forth included. `held` is
    room for each seat's chance of holding on each total, then its mean number of rolls.
    """
    mine = scores[0]
    for theirs in range(turn.goal):
        scores[1] = theirs
        if starts[0, mine, theirs] == 0 and starts[1, theirs, mine] == 0:
            continue
        for seat in range(2):
            play_as(turn, seats, seat, scores)
            held[seat, -1], _, low, stop = spread(turn, scores[seat])
            for total in range(scores[seat], turn.goal):
                held[seat, total] = turn.work[HELD, total] if low <= total < stop else 0.0
        i_stay = held[0, -1] * (turn.bust if mine else turn.bust + turn.wipe)
        they_stay = held[1, -1] * (turn.bust if theirs else turn.bust + turn.wipe)
        starts[0, mine, theirs] += they_stay * starts[1, theirs, mine]
        starts[0, mine, theirs] /= 1 - i_stay * they_stay
        starts[1, theirs, mine] += i_stay * starts[0, mine, theirs]
        for seat in range(2):
            banked, other = scores[seat], scores[1 - seat]
            turns = starts[seat, banked, other]
            for total in range(banked + 1, turn.goal):
                starts[1 - seat, other, total] += turns * held[seat, total]
            if banked:
                wiped[1 - seat, other] += turns * held[seat, -1] * turn.wipe


@kernel
def _judge(
    seats: Seats,
    turn: Turn,
    scores: Ints,
    starts: Floats,
    after: Floats,
    gains: tuple[Ints, Floats],
    sums: Floats,
    worst: Floats,
) -> None:
    """Weigh each of seat 0's choices with `scores[0]` banked against the best one."""
    banked, (points, chances) = scores[0], gains
    for rival in range(turn.goal):
        scores[1], ends = rival, after[rival]
        if starts[banked, rival] == 0:
            continue
        play_best(turn, ends, banked, ends[banked])
        play_as(turn, seats, 0, scores)
        for total in range(banked + 1, spread(turn, banked)[3]):
            rolled = turn.bust * ends[banked] + turn.wipe * ends[0]
            for n in range(len(points)):
                rolled += chances[n] * turn.work[VALUES, total + points[n]]
            late = 1 if rolled < ends[total] else 0
            wrong = turn.work[ROLLING, total + turn.longest] if late else turn.work[HELD, total]
            times, cost = starts[banked, rival] * wrong, abs(rolled - ends[total])
            sums[late] += times * cost
            if times * cost > worst[rival, 1] * worst[rival, 2]:
                worst[rival, 0], worst[rival, 1] = total - banked, times
                worst[rival, 2], worst[rival, 3] = cost, late

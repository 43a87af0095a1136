"""How often each position comes up against perfect play, and what the choice there costs."""

from typing import NamedTuple

import numpy as np

from pigpig.analysis.kernels.jit import Floats, fast
from pigpig.analysis.kernels.visits import count_turns, judge_choices
from pigpig.analysis.kernels.wipes import settle
from pigpig.analysis.kernels.workspace import new_workspace
from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import rolls_of
from pigpig.analysis.strategy import Optimal, Strategy, pack
from pigpig.engine import OwnDice, Rules

SCALE = 1e3  # `settle` keeps its numbers under 1, and a position can come up many times a game.


class Losses(NamedTuple):
    """The win chance given away by holding too `early` and too `late`, over a whole game.

    `worst[banked, rival]` describes the choice that gives most away from those scores: its
    turn, how many times a game it is made, its cost each time, and 1 if it is a roll.
    """

    early: float
    late: float
    worst: Floats


def losses(rules: Rules, strategy: Strategy, progress: Progress, dice: OwnDice = ()) -> Losses:
    """Exact, and averaged over who starts. The two sums make up all that the bot loses."""
    goal, (roll, second) = rules.goal, rolls_of(rules, dice)
    seats = pack(rules, [strategy, Optimal()], progress, dice)
    perfect = pack(rules, [Optimal()] * 2, progress, dice)
    space = new_workspace(roll, 2, second=second)
    starts, held = np.zeros((2, goal, goal)), np.zeros((4, goal + 2))

    def sweep(guess: Floats, report: Progress) -> Floats:
        starts[:] = 0
        starts[:, :, 0] = guess.reshape(2, goal) * SCALE
        starts[:, 0, 0] += 0.5
        wiped = np.zeros((2, goal))
        for banked in range(goal):
            fast(count_turns)(seats, space, banked, starts, wiped, held)
            report(banked / goal)
        return wiped.ravel() / SCALE

    settle(sweep, np.zeros(2 * goal), bool(roll.wipe or second.wipe), progress)
    sums, worst = np.zeros(2), np.zeros((goal, goal, 4))
    for banked in range(goal):
        fast(judge_choices)(seats, perfect, space, banked, starts[0], sums, worst[banked])
    return Losses(float(sums[0]), float(sums[1]), worst)

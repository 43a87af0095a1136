"""The one account of a turn: `plan` finds the best play, and `follow` finds where a play leads.

A *total* is the banked points plus this turn's. At a total the mover either has a choice, which
is the state `2 * total`, or must roll, which is the state `2 * total + 1`. A turn opens in the
second kind, and each gain of the engine's table is a step to a later state.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.roll import Roll
from pigpig.engine.rules import Result

NEGLIGIBLE = 1e-20


class Turn(NamedTuple):
    """A `Roll` in vectors, with room to work. Each thread needs its own."""

    goal: int
    steps: Ints  # The gains, largest first, padded to at least five with chances of 0.
    chances: Floats
    bust: float
    wipe: float
    longest: int
    play: Floats  # By total: the chance of choosing to roll.
    values: Floats  # By state: the mover's chance of winning, from `plan`.
    held: Floats  # By total: the chance that the turn ends there, from `follow`.
    rolled: Floats  # By total: the chance that the mover chooses to roll there, from `follow`.
    reach: Floats  # By state: room for `follow`, which leaves it all 0.


class Course(NamedTuple):
    """How a turn goes."""

    rolls: float  # The mean number of rolls.
    scores: float  # The chance that it banks points or wins.
    wins: float
    low: int  # It holds only on totals from `low` up to `stop`.
    stop: int


def step_of(gain: Result) -> int:
    """How far on from `2 * total` the state is after this gain."""
    return 2 * gain.points + gain.forces_roll


def new_turn(roll: Roll, vector: Callable[[Any], Any] = list) -> Turn:
    """Room to work on turns of this game. For compiled code, pass `jit.vector`."""
    gains = [(roll.gains[-1][0], 0.0)] * (5 - len(roll.gains)) + [*reversed(roll.gains)]
    steps, chances = vector(step_of(gain) for gain, _ in gains), vector(p for _, p in gains)
    longest = roll.gains[-1][0].points
    totals = roll.goal + longest
    room = [1.0] * totals, [1.0] * 2 * totals, [0.0] * totals, [0.0] * totals, [0.0] * 2 * totals
    return Turn(roll.goal, steps, chances, roll.bust, roll.wipe, longest, *map(vector, room))


@kernel
def plan(turn: Turn, ends: Floats, at: int, banked: int, busted: float) -> tuple[float, float]:
    """Fill `play` with the best play, and `values` with its worth, backwards from the goal.

    Ending with n banked is worth `ends[at + n]`, but ending with no change is worth `busted`.
    Returns the turn's worth, and by how much `busted` can move without changing the play.
    """
    steps, chances, values, play = turn.steps, turn.chances, turn.values, turn.play
    lost = turn.bust * busted + turn.wipe * (ends[at] if banked else busted)
    # Most of all the time goes here, and spelling out the five smallest gains speeds it up.
    a, b, c, d, e = steps[-5:]
    pa, pb, pc, pd, pe = chances[-5:]
    rolled, margin, others = 0.0, 1.0, range(len(steps) - 5)
    for total in range(turn.goal - 1, banked - 1, -1):
        state, rolled, held = 2 * total, lost, ends[at + total]
        for n in others:
            rolled += chances[n] * values[state + steps[n]]
        rolled = rolled + pa * values[state + a] + pb * values[state + b] + pc * values[state + c]
        values[state + 1] = rolled = rolled + pd * values[state + d] + pe * values[state + e]
        if held > rolled:
            values[state], play[total], gap = held, 0.0, held - rolled
        else:
            values[state], play[total], gap = rolled, 1.0, rolled - held
        if gap < margin and total > banked:
            margin = gap
    return rolled, margin


@kernel
def worth_of_rolling(turn: Turn, total: int) -> float:
    """The mover's chance after choosing to roll at this total, as `plan` found it."""
    return float(turn.values[2 * total + 1])


@kernel
def surely_rolls(turn: Turn, ends: Floats, banked: int, total: int) -> bool:
    """Whether one more roll and then holding beats holding now, which takes no `plan` to see."""
    rolled = turn.bust * ends[banked] + turn.wipe * ends[0]
    for n in range(len(turn.steps)):
        if turn.steps[n] % 2 == 0:
            rolled += turn.chances[n] * ends[total + turn.steps[n] // 2]
    return bool(rolled >= ends[total])


@kernel
def follow(turn: Turn, total: int) -> Course:
    """Roll at this total and then follow `play`, forwards. Fills `held` and `rolled`."""
    goal, steps, chances, _, _, longest, play, _, held, rolled, reach = turn
    rolls, scores, wins, low, stop, gains = 0.0, 0.0, 0.0, goal, total + 1, range(len(steps))
    reach[2 * total + 1] = 1.0
    while total < stop:
        state = 2 * total
        free, forced = reach[state], reach[state + 1]
        reach[state] = reach[state + 1] = 0.0
        if total >= goal:
            held[total] = free + forced
            wins += free + forced
        else:
            rolled[total] = rolling = free * play[total] if free else 0.0
            held[total] = free - rolling
            if rolling < free:
                low, scores = low if scores else total, scores + (free - rolling)
            rolling += forced
            if rolling > scores * NEGLIGIBLE:
                rolls, stop = rolls + rolling, total + longest + 1
                for n in gains:
                    reach[state + steps[n]] += rolling * chances[n]
        total += 1
    return Course(rolls, scores + wins, wins, low, stop)


@kernel
def wipes(turn: Turn, course: Course, banked: int) -> float:
    """The chance that the turn takes banked points away. With none banked, a wipe is a bust."""
    return course.rolls * turn.wipe if banked else 0.0


@kernel
def moves_on(turn: Turn, course: Course, banked: int) -> float:
    """The chance that the turn changes the banked score."""
    return course.scores + wipes(turn, course, banked)

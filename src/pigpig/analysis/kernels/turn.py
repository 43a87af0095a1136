"""The one account of a turn: `plan` finds the best play, and `follow` finds where a play leads.

A *total* is the banked points plus this turn's. At a total the mover either has a choice, which
is the state `2 * total`, or must roll, which is the state `2 * total + 1`. A turn opens in the
second kind, and each gain of the engine's table is a step to a later state. So is a
`double`. A `half` ends the turn on a lower total, and a `bank` starts it anew on the next one.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.roll import Roll
from pigpig.engine.rules import Result

NEGLIGIBLE = 1e-20
STIR = 1.0137035999084  # Any number will do whose powers have no simple sums.


class Turn(NamedTuple):
    """A `Roll` in vectors, with room to work. Each thread needs its own."""

    goal: int
    steps: Ints  # The gains, largest first, padded to at least five with chances of 0.
    chances: Floats
    bust: float
    wipe: float
    simple: bool
    half: float
    bank: float
    double: float
    longest: int
    starts: Floats  # By banked score: the mover's chance on starting anew, which `plan` is given.
    play: Floats  # By total: the chance of choosing to roll.
    values: Floats  # By state: the mover's chance of winning, from `plan`.
    held: Floats  # By total: the chance that the turn ends there, from `follow`.
    anew: Floats  # By total: the chance that it starts anew there, from `follow`.
    offered: Floats  # By total: the chance that the mover has a choice there, from `follow`.
    reach: Floats  # By state: room for `follow`, which leaves it all 0.


class Course(NamedTuple):
    """How a turn goes, until it ends or starts anew."""

    rolls: float  # The mean number of rolls.
    scores: float  # The chance that it banks points or wins.
    wins: float
    low: int  # It ends only on totals from `low` up to `stop`.
    stop: int


def step_of(gain: Result) -> int:
    """How far on from `2 * total` the state is after this gain."""
    return 2 * gain.points + gain.forces_roll


def new_turn(roll: Roll, vector: Callable[[Any], Any] = list) -> Turn:
    """Room to work on turns of this game. For compiled code, pass `jit.vector`."""
    gains = [*reversed(roll.gains)]
    largest = gains[0][0] if gains else Result("gain", 1)
    gains[:0] = [(largest, 0.0)] * (5 - len(gains))
    steps, chances = vector(step_of(gain) for gain, _ in gains), vector(p for _, p in gains)
    totals = roll.goal + max(largest.points, roll.goal + 1 if roll.double else 0)
    ones, zeros = [1.0] * totals, [0.0] * totals
    space = map(vector, (ones, ones, ones * 2, zeros, zeros, zeros, zeros * 2))
    others = roll.bust, roll.wipe, roll.simple, roll.half, roll.bank, roll.double
    return Turn(roll.goal, steps, chances, *others, largest.points, *space)


@kernel
def plan(
    turn: Turn, ends: Floats, at: int, banked: int, busted: float
) -> tuple[float, float, float]:
    """Fill `play` with the best play, and `values` with its worth, backwards from the goal.

    Ending with n banked is worth `ends[at + n]`, but ending with no change is worth `busted`.
    Returns the turn's worth, by how much `busted` can move without changing the play, and a
    checksum of the play.
    """
    steps, chances, values, play = turn.steps, turn.chances, turn.values, turn.play
    lost = turn.bust * busted + turn.wipe * (ends[at] if banked else busted)
    # Most of all the time goes here, and spelling out the five smallest gains speeds it up.
    a, b, c, d, e = steps[-5:]
    pa, pb, pc, pd, pe = chances[-5:]
    rolled, margin, checksum, others = 0.0, 1.0, 1.0, range(len(steps) - 5)
    more, simple, half, bank, double = (
        len(steps) > 5,
        turn.simple,
        turn.half,
        turn.bank,
        turn.double,
    )
    for total in range(turn.goal - 1, banked - 1, -1):
        state, rolled, held = 2 * total, lost, ends[at + total]
        if more:
            for n in others:
                rolled += chances[n] * values[state + steps[n]]
        if not simple:
            risked = total - banked
            if half:
                rolled += half * (ends[at + banked + risked // 2] if risked > 1 else busted)
            if bank:
                rolled += bank * turn.starts[total + 1]
            if double:
                rolled += double * values[state + (2 * risked if risked > 2 else 4)]
        rolled = rolled + pa * values[state + a] + pb * values[state + b] + pc * values[state + c]
        values[state + 1] = rolled = rolled + pd * values[state + d] + pe * values[state + e]
        if held > rolled:
            values[state], play[total], gap = held, 0.0, held - rolled
            checksum = checksum * STIR + total
        else:
            values[state], play[total], gap = rolled, 1.0, rolled - held
        if gap < margin and total > banked:
            margin = gap
    return rolled, margin, checksum


def plan_alone(turn: Turn, ends: Floats, lowest: int) -> None:
    """Fill `starts` down to `lowest` from `ends` alone, where no table has them."""
    for banked in range(turn.goal - 1, lowest - 1, -1):
        turn.starts[banked] = plan(turn, ends, 0, banked, ends[banked])[0]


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
    """Roll at this total and then follow `play`, forwards. Fills `held`, `anew` and `offered`.

    Unless the roll is `simple`, the total must be the banked score.
    """
    goal, steps, chances, longest, simple = (
        turn.goal,
        turn.steps,
        turn.chances,
        turn.longest,
        turn.simple,
    )
    play, held, offered, reach, banked = turn.play, turn.held, turn.offered, turn.reach, total
    rolls, scores, wins, low, stop, gains = 0.0, 0.0, 0.0, goal, total + 1, range(len(steps))
    reach[2 * total + 1], banking = 1.0, 0.0
    while total < stop:
        state = 2 * total
        free, forced = reach[state], reach[state + 1]
        reach[state] = reach[state + 1] = 0.0
        if total >= goal:
            held[total] = free + forced
            wins += free + forced
        else:
            offered[total], rolling = free, free * play[total] if free else 0.0
            held[total] = free - rolling
            if rolling < free:
                low, scores = low if low < total else total, scores + (free - rolling)
            rolling += forced
            if not simple:
                turn.anew[total], scores, banking = banking, scores + banking, 0.0
            if rolling > scores * NEGLIGIBLE:
                rolls, stop = rolls + rolling, total + longest + 1
                for n in gains:
                    reach[state + steps[n]] += rolling * chances[n]
                if not simple:
                    risked = total - banked
                    if turn.half and risked > 1:
                        kept = banked + risked // 2
                        held[kept] += rolling * turn.half
                        low, scores = low if low < kept else kept, scores + rolling * turn.half
                    if total + 1 < goal:
                        banking = rolling * turn.bank
                    else:
                        reach[state + 2] += rolling * turn.bank
                    if turn.double:
                        doubled = total + (risked if risked > 2 else 2)
                        reach[2 * doubled] += rolling * turn.double
                        stop = stop if stop > doubled else doubled + 1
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

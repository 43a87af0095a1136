"""Exact figures for one player alone: what a turn brings, and how many turns the goal takes."""

from dataclasses import replace
from math import inf

from pigpig.analysis.kernels.turn import Course, Turn, follow, moves_on, new_turn, wipes
from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import roll_of
from pigpig.analysis.strategy import Plan, Planner
from pigpig.engine import Rules
from pigpig.engine.rules import MAX_GOAL


def turns_to_goal(plans: Planner, rules: Rules, progress: Progress) -> float | None:
    """The mean number of turns, against a rival who stays on 0; None if there is no end."""
    # Follow one attempt, which ends in a win or a wipe. A wipe only starts another one like it.
    arrives, turns, turn = [1.0] + [0.0] * rules.goal, 0.0, new_turn(roll_of(rules))
    for banked in range(rules.goal):
        if arrives[banked]:
            course = _follow(turn, plans(banked, (0,)), banked)
            leaves = moves_on(turn, course, banked)
            if not leaves:
                return None
            here = arrives[banked] / leaves
            turns += here
            for total, chance in _anew(turn, course, banked):  # Which is still the same turn.
                arrives[total] += here * chance
                turns -= here * chance
            for total in range(course.low, course.stop):
                arrives[min(total, rules.goal)] += here * turn.held[total]
            progress(banked / rules.goal)
    alone = turns / arrives[-1] if arrives[-1] else inf
    return alone if alone < inf else None


def opening(plans: Planner, rules: Rules) -> dict[int, float]:
    """The chance of each number of points from a turn that starts on 0, with any that it banks."""
    whole_gains = roll_of(replace(rules, goal=MAX_GOAL))  # A gain past the goal counts in full.
    turn = new_turn(whole_gains._replace(goal=rules.goal))
    starts, ends = [1.0] + [0.0] * rules.goal, [0.0] * len(turn.held)
    for banked, here in enumerate(starts):
        if here:
            course = _follow(turn, plans(banked, (0,)), banked)
            ends[banked] += here * (1 - moves_on(turn, course, banked))
            ends[0] += here * wipes(turn, course, banked)
            for total in range(course.low, course.stop):
                ends[total] += here * turn.held[total]
            for total, chance in _anew(turn, course, banked):
                starts[total] += here * chance
    return {points: p for points, p in enumerate(ends) if p > 0 or not points}


def _anew(turn: Turn, course: Course, banked: int) -> list[tuple[int, float]]:
    totals = range(banked + 1, min(course.stop, turn.goal)) if turn.bank else ()
    return [(total, turn.anew[total]) for total in totals]


def mean_of(distribution: dict[int, float]) -> float:
    """The mean of a distribution of points."""
    return sum(points * chance for points, chance in distribution.items())


class _Asked:
    """Stands in for `Turn.play`, so that a plan is asked only about totals that can come up."""

    def __init__(self, plan: Plan, banked: int) -> None:
        self._plan, self._banked = plan, banked

    def __getitem__(self, total: int) -> float:
        return self._plan(total - self._banked)


def _follow(turn: Turn, plan: Plan, banked: int) -> Course:
    return follow(turn._replace(play=_Asked(plan, banked)), banked)

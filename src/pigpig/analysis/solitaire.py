"""Exact figures for one player alone: what a turn brings, and how many turns the goal takes."""

from collections import defaultdict
from math import inf

from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import roll_of
from pigpig.analysis.strategy import Plan, Planner
from pigpig.engine import Rules


def turns_to_goal(plans: Planner, rules: Rules, progress: Progress) -> float | None:
    """The mean number of turns, against a rival who stays on 0; None if there is no end."""
    # Follow one attempt, which ends in a win or a wipe. A wipe only starts another one like it.
    arrives, turns = [1.0] + [0.0] * rules.goal, 0.0
    wipe = roll_of(rules).wipe
    for banked in range(rules.goal):
        if arrives[banked]:
            gains, rolls = _gains(plans(banked, (0,)), rules, banked)
            moves_on = sum(gains.values()) + (rolls * wipe if banked else 0)
            here = arrives[banked] / moves_on if moves_on else inf
            turns += here
            for gain, chance in gains.items():
                arrives[min(banked + gain, rules.goal)] += here * chance
            progress(banked / rules.goal)
    alone = turns / arrives[-1] if arrives[-1] else inf
    return alone if alone < inf else None


def opening(plan: Plan, rules: Rules) -> dict[int, float]:
    """The chance of each number of points from a turn that starts on 0."""
    gains = _gains(plan, rules, 0)[0]
    return {0: 1 - sum(gains.values()), **dict(sorted(gains.items()))}


def mean_of(distribution: dict[int, float]) -> float:
    """The mean of a distribution of points."""
    return sum(points * chance for points, chance in distribution.items())


def _gains(plan: Plan, rules: Rules, banked: int) -> tuple[dict[int, float], float]:
    """The chance of ending the turn with each gain, and the mean number of rolls."""
    steps = [(outcome.points, p) for outcome, p in rules.outcomes.items() if outcome.kind == "gain"]
    reach, gains = defaultdict(float, {0: 1.0}), {}
    points, rolls, held = 0, 0.0, 0.0
    while reach:
        if here := reach.pop(points, 0.0):
            again = 1 if points == 0 else plan(points) if banked + points < rules.goal else 0
            if again < 1:
                gains[points] = here * (1 - again)
                held += gains[points]
            if (rolling := here * again) > held * 1e-20:  # Less is lost in rounding anyway.
                rolls += rolling
                for step, chance in steps:
                    reach[points + step] += rolling * chance
        points += 1
    return gains, rolls

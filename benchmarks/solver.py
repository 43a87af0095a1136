"""The two-player solver against plain value iteration, and how its time and memory grow."""

import math
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial

import numba
import numpy as np

from pigpig import Game, Rules, solve
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.strategy import HoldAt

CLASSIC = Rules.preset("classic")


@numba.njit
def value_iteration(goal, order):
    """The textbook method for `classic`: update every position in place until none moves 1e-12.

    The die is written into the code. With `order` 1 it sweeps from 0 upwards, as the method is
    usually written; with -1 from the goal downwards, which needs far fewer sweeps.
    """
    wins = np.ones((goal, goal, goal + 6))
    for mine in range(goal):
        wins[mine, :, : goal - mine] = 0.0
    scores, change = np.arange(goal)[::order], 1.0
    while change > 1e-12:
        change = 0.0
        for mine in scores:
            for theirs in scores:
                for step in range(goal - mine):
                    turn = step if order == 1 else goal - mine - 1 - step
                    roll = 1 - wins[theirs, mine, 0]
                    for face in range(2, 7):
                        roll += wins[mine, theirs, turn + face]
                    best = max(roll / 6, 1 - wins[theirs, mine + turn, 0])
                    change = max(change, abs(best - wins[mine, theirs, turn]))
                    wins[mine, theirs, turn] = best
    return wins[0, 0, 0]


def fastest(job, times):
    """The shortest of several runs, in seconds."""
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - started)
    return min(seconds)


def baselines():
    """Seconds for value iteration on `classic`, plain and top-down, without compiling."""
    seconds = {}
    for name, order in (("plain", 1), ("top-down", -1)):
        assert abs(value_iteration(100, order) - solve(CLASSIC).chances[0]) < 1e-10
        seconds[name] = fastest(partial(value_iteration, 100, order), 2)
        report(f"{name} value iteration on classic: {seconds[name]:.3f} s")
    return seconds


def report(figure, target="", met=None):
    """Print a figure, with its target if it has one."""
    print(
        figure + (f" (target: {target}) {'met' if met else 'MISSED'}" if target else ""), flush=True
    )


def command_seconds(home):
    environment = {**os.environ, "PIGPIG_HOME": home, "NUMBA_CACHE_DIR": home}
    command = [sys.executable, "-m", "pigpig", "solve"]
    return fastest(
        lambda: subprocess.run(command, env=environment, capture_output=True, check=True), 1
    )


def main():
    slow = baselines()
    fast = fastest(lambda: solve(CLASSIC, cache=False), 50)
    report(f"the solver on classic: {fast * 1000:.2f} ms")
    report(f"that is {slow['plain'] / fast:.0f}x plain", "100x", slow["plain"] / fast >= 100)
    report(f"that is {slow['top-down'] / fast:.0f}x top-down")
    for name in ("pig-pig", "big-pig", "two-dice"):
        seconds = min(solve(Rules.preset(name), cache=False).seconds for _ in range(5))
        report(f"the solver on {name}: {seconds * 1000:.1f} ms")

    for dice in (
        ("bust,3,4,5,6,8", None),
        ("half,2,3,4,5,bust", "bust,bank,3,4,5,6"),
        ("bust,bank,half,double,2,9", "bust,bust,2,5,double,12"),
    ):
        seconds = fastest(partial(solve, CLASSIC, dice=dice, cache=False), 20)
        figure = f"{dice[0]} against {dice[1] or 'the plain die'}: {seconds * 1000:.1f} ms"
        report(f"{figure}, {seconds / fast:.1f}x classic", "5x", seconds <= 5 * fast)

    times, peaks = {}, {}
    for goal in (125, 250, 500, 1000):
        rules = Rules.preset("classic", goal=goal)
        times[goal] = min(solve(rules, cache=False).seconds for _ in range(3))
        tracemalloc.start()
        residual = solve(rules, cache=False).residual
        peaks[goal] = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        figure = f"goal {goal}: {times[goal]:.3f} s, {peaks[goal]:.1f} MB, residual {residual:.1e}"
        report(figure, "residual 1e-12, 300 MB", residual <= 1e-12 and peaks[goal] < 300)
    for what, figures, power in (("time", times, 3), ("memory", peaks, 2)):
        growth = math.log(figures[1000] / figures[125], 8)
        report(f"{what} grows as goal^{growth:.2f}", f"goal^{power}", growth <= power)

    bots = [HoldAt(20), HoldAt(25)]
    seconds = fastest(lambda: evaluate(CLASSIC, bots), 10)
    report(f"exact chances of two bots: {seconds * 1000:.1f} ms", "30 ms", seconds < 0.03)
    seconds = fastest(lambda: solve(CLASSIC).odds(Game.new(CLASSIC)), 200)
    report(f"the odds of one position: {seconds * 1000:.2f} ms")
    with tempfile.TemporaryDirectory() as home:
        report(f"pigpig solve, the first time ever: {command_seconds(home):.2f} s")
        report(f"pigpig solve, with the table cached: {command_seconds(home):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PIGPIG_HOME"] = scratch
        main()

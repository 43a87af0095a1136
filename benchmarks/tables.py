"""Tables of 3 to 10: the equilibrium's speed, the estimate's accuracy, and fair starts.

Two longer measurements run on request. `--fair` tries every fair start on tables of `optimal`,
which takes several minutes. `--four` measures the estimate against the four-player equilibrium;
that takes several minutes and 7 GB, and leaves a table of 3.2 GB in the cache.
"""

import argparse
import os
import tempfile

import numba
import numpy as np
from solver import CLASSIC, baselines, fastest, report

from pigpig import Game, Rules, solve
from pigpig.analysis import fair_start
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.kernels.jit import fast
from pigpig.analysis.kernels.seats import fill_play
from pigpig.analysis.kernels.workspace import new_workspace
from pigpig.analysis.progress import quietly
from pigpig.analysis.roll import roll_of
from pigpig.analysis.simulate import simulate
from pigpig.analysis.strategy import Equilibrium, Optimal, pack
from pigpig.bots import builtin_bot
from pigpig.bots.bot import Task

PRESETS = (CLASSIC, Rules.preset("pig-pig"))


@numba.njit
def errors(space, estimating, exact, players, stride):
    """The mover's error, in every `stride`-th set of scores: at the turn's start, and anywhere."""
    turn, goal, scores = space.turn, space.turn.goal, space.scores
    starts = start_sum = start_worst = count = whole_sum = worst = 0.0
    for position in range(0, goal**players, stride):
        for seat in range(players):
            scores[seat] = position // goal**seat % goal
        values = turn.values[2 * scores[0] : 2 * goal : 2]
        fill_play(space, estimating, 0, scores[0])
        guessed = values.copy()
        fill_play(space, exact, 0, scores[0])
        off = np.abs(guessed - values)
        starts, start_sum, start_worst = starts + 1, start_sum + off[0], max(start_worst, off[0])
        count, whole_sum, worst = count + len(off), whole_sum + off.sum(), max(worst, off.max())
    return start_sum / starts, start_worst, whole_sum / count, worst


def accuracy(solution, stride):
    rules, players = solution.rules, solution.players
    seats = [pack(rules, [one] * players, quietly) for one in (Optimal(), Equilibrium(solution))]
    fast(fill_play)  # From here on, numba knows the kernels.
    found = errors(new_workspace(roll_of(rules), players), *seats, players, stride)
    generator, off = np.random.default_rng(1), []
    for scores in generator.integers(rules.goal, size=(3000, players)).tolist():
        game = Game.new(rules, players, scores=scores)
        off.append(np.subtract(solve(rules).odds(game).chances, solution.odds(game).chances))
    for what, mean, worst in (
        ("the mover's odds at a turn's start", *found[:2]),
        ("the mover's odds anywhere in a turn", *found[2:]),
        ("everyone's odds in 3,000 random positions", np.abs(off).mean(), np.abs(off).max()),
    ):
        figure = (
            f"{rules.name}, {players} players: {what} are off by {mean:.4f}, {worst:.4f} at worst"
        )
        report(figure, "0.005 and 0.03" if players == 3 else "", mean <= 0.005 and worst <= 0.03)


def as_table(name, rules):
    return builtin_bot(name).prepare(Task(rules), quietly).strategy


def share(played, seat=0):
    low, high = played.intervals[seat]
    return f"{played.chances[seat]:.4f} ({low:.4f} to {high:.4f})"


def three_players():
    slow = baselines()
    solution = min((solve(CLASSIC, 3, cache=False) for _ in range(2)), key=lambda s: s.seconds)
    report(f"three players, solved and certified: {solution.seconds:.2f} s")
    ratio = solution.seconds / slow["plain"]
    report(f"that is {ratio:.1f}x plain value iteration", "4x", ratio <= 4)
    report(f"that is {solution.seconds / slow['top-down']:.1f}x top-down value iteration")
    for rules in PRESETS:
        solution = solve(rules, 3)
        report(f"{rules.name}: gap {solution.gap:.1e}", "1e-6", solution.gap <= 1e-6)
        mean = evaluate(rules, [Optimal(), *[Equilibrium(solution)] * 2]).mean[0]
        report(f"{rules.name}: optimal wins {mean:.5f} against it", "0.332", mean >= 0.332)
        accuracy(solution, 1)


def four_players(games):
    solution = solve(CLASSIC, 4, memory=7)
    report(f"four players: {solution.chances}, gap {solution.gap:.1e}")
    accuracy(solution, 37)
    played = simulate(CLASSIC, [Optimal(), *[Equilibrium(solution)] * 3], games, first=None)
    report(f"optimal wins {share(played)} of {games:,} games against it")


def large_tables():
    for rules in PRESETS:
        for players, games in ((5, 60_000), (10, 30_000)):
            for name in ("hold-20", "keep-pace"):
                seats = [Optimal(), *[as_table(name, rules)] * (players - 1)]
                played = simulate(rules, seats, games, first=None)
                figure = f"{rules.name}: optimal wins {share(played)} against {players - 1} {name}"
                report(figure, f"over {1 / players}", played.intervals[0][0] > 1 / players)


def fair_starts(name, sizes, games):
    """Large tables play fewer games, since a small chance varies less."""
    for rules in PRESETS:
        bot = Optimal() if name == "optimal" else as_table(name, rules)
        for players in sizes:
            points = fair_start(rules, players).points
            played = simulate(rules, [bot] * players, games // players, scores=points, seed=players)
            off = max(abs(chance - 1 / players) for chance in played.chances)
            noise = max(high - low for low, high in played.intervals) / 2
            figure = (
                f"{rules.name}, {name} from {points}: at worst {off:.4f} ± {noise:.4f} off equal"
            )
            report(figure, "0.005", off <= 0.005)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fair", action="store_true")
    parser.add_argument("--four", action="store_true")
    options = parser.parse_args()
    if options.four:
        four_players(1_000_000)
    if options.fair:
        fair_starts("optimal", range(2, 11), 1_500_000)
    if not (options.four or options.fair):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["PIGPIG_HOME"] = scratch
            three_players()
            seconds = fastest(lambda: solve(CLASSIC).odds(Game.new(CLASSIC, 10)), 100)
            report(f"the odds of one position of ten players: {seconds * 1000:.2f} ms")
            report(f"a fair start for ten: {fastest(lambda: fair_start(CLASSIC, 10), 1):.2f} s")
            large_tables()
            fair_starts("optimal", (2, 3, 5), 600_000)
            fair_starts("keep-pace", range(2, 11), 3_000_000)


if __name__ == "__main__":
    main()

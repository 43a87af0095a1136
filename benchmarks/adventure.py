"""Is the adventure a good game? Four players make 300 runs, with each fight's chance exact.

A run's offers do not depend on how its fights go. So only the deal and the random trades are
sampled: the chance of winning the run follows from its five fights' chances and its hearts.
"""

import os
import sys
import tempfile
from collections import Counter
from functools import cache
from random import Random
from statistics import mean, median, stdev

from solver import report

from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.progress import quietly
from pigpig.bots import builtin_bot
from pigpig.bots.bot import Task
from pigpig.engine import Rules
from pigpig.judging import adventure as judging
from pigpig.record import Dice
from pigpig.record.adventure import FIGHTS, Adventure, Traded
from pigpig.table import Table
from pigpig.table.adventure import dealing
from pigpig.table.adventure.content import LEVELS, STARTERS, TRADES

# Seconds, by the page's pace: a person's move with its tumble, and a monster's unhurried one.
PACE = (2.0, 1.3)


def unordered(die):
    """The order of faces changes no chance, so each die is worked out once."""
    return tuple(sorted(die, key=str))


@cache
def worth(goal, die, rival_die):
    return judging.worth(Rules(goal=goal), (die, rival_die))


@cache
def chance(player, goal, die, rival_die, habit):
    """The exact chance that this bot wins a fight."""
    if player == "optimal" and habit.holds is None:
        return worth(goal, die, rival_die)
    rules, dice = Rules(goal=goal), (die, rival_die)
    mine = builtin_bot(player).prepare(Task(rules, dice=dice), quietly).strategy
    theirs = dealing.bot_with(habit).prepare(Task(rules, dice=dice[::-1]), quietly).strategy
    return evaluate(rules, [mine, theirs], dice=dice).seated[0]


@cache
def path(seed, level, starter, trades):
    """A run's set-up, and each of its offers with the choice made and the die that it gave."""
    setup = dealing.outset("Ann", level, starter, Dice.seeded(seed))
    die, steps, random = setup.die, [], Random(seed)
    for fight in range(FIGHTS):
        offer = dealing.offer_for(setup, fight, die)
        dice = {None: die} | dict(enumerate(offer.offers))
        choice = random.randrange(len(offer.offers))
        if trades == "best":
            choice = max(dice, key=lambda n: worth(offer.goal, unordered(dice[n]), offer.rival_die))
        steps.append((offer, choice, die := dice[choice]))
    return setup, steps


def run_chance(fights, hearts):
    if not fights or not hearts:
        return float(hearts > 0)
    win = fights[0]
    return win * run_chance(fights[1:], hearts) + (1 - win) * run_chance(fights, hearts - 1)


def wins(runs, trades, player, level=2, starter="plain"):
    """The share of runs won, and a line that gives it with its 95% margin."""
    chances = []
    for setup, steps in (path(seed, level, starter, trades) for seed in range(runs)):
        fights = [chance(player, o.goal, unordered(d), o.rival_die, o.habit) for o, _, d in steps]
        chances.append(run_chance(fights, setup.hearts))
    share, margin = mean(chances), 1.96 * stdev(chances) / runs**0.5
    who = f"level {level}, {starter} die, {trades} trades, {player}"
    return share, f"{who}: wins {share:.1%} ± {margin:.1%}"


def the_players(runs):
    for player, most in (("hold-10", 0.15), ("hold-20", 0.3)):
        share, line = wins(runs, "random", player)
        report(line, f"at most {most:.0%}", share <= most)
    best, best_line = wins(runs, "best", "optimal")
    share, line = wins(runs, "best", "hold-20")
    report(line, "15 points under the next", share <= best - 0.15)
    report(best_line, "65%", best >= 0.65)
    share, line = wins(runs, "random", "hold-10", level=1)
    report(line, "60%", share >= 0.6)


def the_trades(runs):
    offered, best, biggest, kept = Counter(), Counter(), [], []
    for seed in range(runs):
        for offer, choice, _ in path(seed, 2, "plain", "best")[1]:
            offered.update(offer.trades)
            best.update([] if choice is None else [offer.trades[choice]])
            tops = [max((f for f in die if isinstance(f, int)), default=0) for die in offer.offers]
            biggest.append(choice is not None and tops[choice] == max(tops))
            kept.append(choice is None)
    line = f"the best trade has the biggest number, or ties for it: {mean(biggest):.1%}"
    report(line, "under 50%", mean(biggest) < 0.5)
    report(f"keeping the die is best: {mean(kept):.1%}")
    for trade in TRADES:
        share = best[trade] / max(offered[trade], 1)
        line = f"{trade} is best in {share:.0%} of its {offered[trade]} offers"
        report(line, "sometimes, and at most 70%", 0 < share <= 0.7)


def the_length(runs):
    """Runs played out on their own dice, with random trades and `hold-20`."""
    games = []
    for seed in range(runs):
        setup, steps = path(seed, 2, "plain", "random")
        run = Adventure("", "", setup)
        while not (run := dealing.dealt(run)).over:
            if run.offer:
                run = run.after(Traded("trade", steps[len(run.fights)][1]))
            table = Table.of(run.going)
            bots = builtin_bot("hold-20"), dealing.bot_with(run.fights[-1].offer.habit)
            while not table.record.over:
                table = table.play(table.choice_of(bots[table.position.seat])).table
            run = run.with_game(table.record)
        games += run.tries
    moves = median(len(game.events) for game in games)
    seconds = mean(sum(PACE[event.seat] for event in game.events) for game in games)
    line = f"a fight has a median of {moves:g} moves; an estimated {seconds:.0f} s on average"
    report(line, "about a minute", 40 <= seconds <= 80)
    report(f"a run has {len(games) / runs:.1f} tries")


def the_rest(runs):
    report(wins(runs, "best", "optimal", level=len(LEVELS))[1])
    for starter in list(STARTERS)[1:]:
        report(wins(runs, "best", "optimal", starter=starter)[1])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PIGPIG_HOME"] = scratch
        count = int(sys.argv[1]) if sys.argv[1:] else 300
        the_players(count)
        the_trades(count)
        the_length(count)
        the_rest(count // 6)

"""What one turn brings, and how many turns a bot needs alone, with its rival staying on 0."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.simulate import MAX_ROLLS
from pigpig.analysis.solitaire import mean_of, opening, turns_to_goal
from pigpig.bots.bot import Prepared, Task
from pigpig.engine import OwnDice, Rules
from pigpig.engine.faces import AnyDice, read_dice
from pigpig.lab.arguments import CLASSIC, AnyBot, as_bot, check_games, prepare
from pigpig.lab.live import Lane
from pigpig.lab.match import Interval, usual_games
from pigpig.lab.plans import planner
from pigpig.lab.simulation import run, seated


@dataclass(frozen=True)
class Turn:
    """The chance of each number of points from the opening turn, and their `mean`.

    `turns_to_goal` is the mean number of turns that the bot needs alone; None if there is no
    end in sight. Unless they are `exact`, they come from `games` games, with 95% intervals.
    """

    name: str
    distribution: dict[int, float]
    mean: float
    turns_to_goal: float | None
    exact: bool = True
    why: str | None = None
    games: int | None = None
    mean_interval: Interval | None = None
    turns_interval: Interval | None = None


def turn(
    bot: AnyBot,
    *,
    rules: Rules = CLASSIC,
    dice: AnyDice = None,
    games: int | None = None,
    seed: int = 0,
    trust: bool = False,
    progress: Progress = quietly,
) -> Turn:
    """One turn from 0, and playing alone. Giving `games` asks for a simulation.

    `dice` is the bot's own die and then its rival's.
    """
    check_games(games)
    task = Task(rules, seed=seed, alone=True, dice=read_dice(dice, 2))
    ready = prepare(as_bot(bot, trust), task, progress)
    if games or ready.strategy is None:
        return _estimate(
            ready, rules, task.dice, games or usual_games([ready], rules), seed, progress
        )
    plans = planner(ready.strategy, rules, task.dice)
    points = opening(plans, task.own_rules)
    alone = turns_to_goal(plans, task.own_rules, progress)
    return Turn(ready.bot.name, points, mean_of(points), alone)


def _estimate(
    ready: Prepared, rules: Rules, dice: OwnDice, games: int, seed: int, progress: Progress
) -> Turn:
    live = seated([ready], rules, seed, dice)
    firsts: list[int] = []
    lengths: list[int] = []

    def game(number: int) -> Lane:
        score, rolls = yield from live.turn(0, 0, (0,))
        firsts.append(score)
        turns = 1
        while score < rules.goal and rolls < MAX_ROLLS:
            score, made = yield from live.turn(0, score, (0,))
            turns, rolls = turns + 1, rolls + made
        if score >= rules.goal:
            lengths.append(turns)

    run(live, [ready], game, games, progress)
    shares = {points: count / games for points, count in sorted(Counter(firsts).items())}
    why = f"{ready.bot.name}: {ready.why}" if ready.why else "a number of games was given"
    alone, spread = (fmean(lengths), _interval(lengths)) if len(lengths) == games else (None, None)
    figures = shares, fmean(firsts), alone
    return Turn(ready.bot.name, *figures, False, why, games, _interval(firsts), spread)


def _interval(values: list[int]) -> Interval | None:
    if len(values) < 2:
        return None
    margin = NormalDist().inv_cdf(0.975) * stdev(values) / sqrt(len(values))
    return fmean(values) - margin, fmean(values) + margin

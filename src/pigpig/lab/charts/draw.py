"""The five pictures. Each can be read in black and white too."""

from collections.abc import Sequence
from io import BytesIO
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib import figure as canvas
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pigpig.analysis import check_solvable, solve
from pigpig.analysis.progress import Progress, part
from pigpig.analysis.review import Review
from pigpig.analysis.solitaire import mean_of, opening
from pigpig.analysis.strategy import Optimal, Plan, Policy, Strategy
from pigpig.bots import Bot
from pigpig.bots.bot import Task
from pigpig.bots.monsters.monster import par
from pigpig.bots.totals import choice_totals
from pigpig.engine import BadInput, Game, OwnDice, Rules
from pigpig.engine.faces import written
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.lab.arguments import prepare
from pigpig.lab.match import play
from pigpig.lab.plans import planner
from pigpig.lab.turn import turn
from pigpig.presenter.coach import COSTLY, percent

PINK, BLUE, PALE, GREY = "#c2306c", "#1f5f9e", "#c9def0", "#666666"
STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 11,
    "legend.frameon": False,
    "svg.hashsalt": "pigpig",
    "text.parse_math": False,  # A name with two $ signs is no formula.
}


class Figure(canvas.Figure):
    """A figure that a notebook shows, whether or not pyplot has been imported."""

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def boundary(
    bot: Bot, rules: Rules, progress: Progress, rivals: Sequence[int], own: Sequence[int]
) -> Figure:
    """Where the bot holds and where perfect play does, for each rival's score and each `own`."""
    goal = rules.goal
    solve(rules, progress=progress)
    perfect = planner(Optimal(), rules)
    ready = prepare(bot, Task(rules), progress)
    if ready.strategy is None or _is_mixed(ready.strategy):
        why = ready.why or "with the same points it sometimes rolls and sometimes holds"
        raise BadInput(f"{bot.name} has no fixed boundary: {why}. Try: pigpig plot turn")
    plans, turns = planner(ready.strategy, rules), choice_totals(rules)
    if not (rivals or own):
        rivals = sorted({0, goal * 3 // 10, goal * 6 // 10})
    slices = [
        *((f"The rival has {n} banked", "Banked", [(x, n) for x in range(goal)]) for n in rivals),
        *(
            (f"You have {n} banked", "The rival's banked", [(n, x) for x in range(goal)])
            for n in own
        ),
    ]
    title = f"When to hold: {_name(bot.name)} beside perfect play"
    figure = _figure(title, rules, max(10, 3 * len(slices)), 4.6)
    panels = figure.subplots(1, len(slices), sharey=True, squeeze=False)[0]
    for axes, (title, across, scores) in zip(panels, slices, strict=True):
        holds, firsts = np.zeros((goal, goal)), []
        for x, (banked, rival) in enumerate(scores):
            best = perfect(banked, (rival,))
            holds[goal - banked :, x] = 2
            holds[1 : goal - banked, x] = [not best(n) for n in range(1, goal - banked)]
            firsts.append(_first_hold(plans(banked, (rival,)), turns, goal - banked))
        edges = (-0.5, goal - 0.5) * 2
        shades = ListedColormap(["white", PALE, "#eeeeee"])
        axes.imshow(holds, shades, vmin=0, vmax=2, origin="lower", extent=edges, aspect="auto")
        axes.images[0].set_interpolation("nearest")
        if holds[goal * 17 // 20, -1] == 2:
            axes.text(0.97, 0.85, "already won", color=GREY, ha="right", transform=axes.transAxes)
        line = axes.step(range(goal), firsts, PINK, where="mid", linewidth=2)[0]
        axes.set(title=title, xlabel=across)
        axes.set(xlim=edges[:2], ylim=edges[:2])
        _whole(axes.xaxis, axes.yaxis)
    panels[0].set_ylabel("This turn")
    keys = [Patch(color=PALE), Patch(facecolor="white", edgecolor=GREY), line]
    labels = ["perfect play holds", "perfect play rolls", f"where {_name(bot.name)} first holds"]
    figure.legend(keys, labels, loc="outside lower center", ncols=3)
    return figure


def chance_map(rules: Rules, progress: Progress, at_risk: int) -> Figure:
    """The mover's chance with these points this turn, for every pair of banked scores."""
    solution, most = solve(rules, progress=progress), rules.goal - 1
    own, scores = (
        np.unique(np.linspace(0, n, 100).round().astype(int)).tolist()
        for n in (most - at_risk, most)
    )
    chances = []
    for done, theirs in enumerate(scores):
        chances.append([solution.odds(Game(rules, (mine, theirs), at_risk)).win for mine in own])
        progress(done / len(scores))
    when = f"with {at_risk} this turn" if at_risk else "at the start of your turn"
    figure = _figure(f"Your chance {when}, with perfect play", rules, 7.2, 6.2)
    axes, edges = figure.subplots(), (-0.5, most - at_risk + 0.5, -0.5, most + 0.5)
    image = axes.imshow(chances, "RdBu", vmin=-0.15, vmax=1.15, origin="lower", extent=edges)
    if len(own) > 1:
        lines = axes.contour(own, scores, chances, np.arange(1, 10) / 10, colors="black")
        lines.set_linewidth([2 if level == 0.5 else 0.6 for level in lines.levels])
        axes.clabel(lines, fmt=lambda level: f"{level:.0%}", fontsize=9)
    figure.colorbar(image, format=PercentFormatter(1), shrink=0.8).ax.set_ylim(0, 1)
    axes.set(xlabel="Your banked points", ylabel="The rival's banked points")
    _whole(axes.xaxis, axes.yaxis)
    return figure


def one_turn(bot: Bot, rules: Rules, progress: Progress) -> Figure:
    """The chance of each number of points from the opening turn."""
    result = turn(bot, rules=rules, progress=progress)
    method = "" if result.exact else f", estimated from {result.games:,} turns"
    figure = _figure(f"What one turn of {_name(bot.name)} brings{method}", rules, 8, 4.6)
    shown = {points: p for points, p in result.distribution.items() if p > 1e-4}
    axes = figure.subplots()
    bars = axes.bar(list(shown), list(shown.values()), color=[BLUE if n else PINK for n in shown])
    roomy = max(shown) <= 30
    labels = [f"{p:.0%}" if p >= 0.005 and (roomy or not n) else "" for n, p in shown.items()]
    axes.bar_label(bars, labels, padding=2, fontsize=8)
    axes.axvline(result.mean, color=GREY, linestyle="--", label=f"mean {result.mean:.2f} points")
    axes.set(xlabel="Points from the turn", ylabel="Chance")
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend()
    _whole(axes.xaxis)
    return figure


def holds(rival: Bot, rules: Rules, progress: Progress) -> Figure:
    """hold-N against N: the points that it makes in a turn, and how often it beats the rival."""
    check_solvable(rules)
    other = prepare(rival, Task(rules), part(progress, 0, 0))
    top = min(rules.goal, max(6, round(2.5 * par(rules))))
    targets = range(1, top + 1, 1 + top // 80)
    points, wins = [], []
    for done, target in enumerate(targets):
        report = part(progress, done / len(targets), 1 / len(targets))
        bot = prepare(f"hold-{target}", Task(rules))
        assert bot.strategy
        points.append(mean_of(opening(planner(bot.strategy, rules), rules)))
        games = 2_000 if other.why else None
        result = play([bot, other], rules, games, progress=report)
        wins.append(result.mean[0])
    figure = _figure("Holding at N", rules, 10, 4.4)
    left, right = figure.subplots(1, 2)
    method = "" if result.exact else " (an estimate)"
    _curve(left, targets, points, "Mean points from one turn", f"{max(points):.2f}")
    _curve(right, targets, wins, f"Wins against {_name(rival.name)}{method}", percent(max(wins)))
    right.yaxis.set_major_formatter(PercentFormatter(1, 0))
    return figure


def story(review: Review) -> Figure:
    """Each player's chance, move by move, with the costly choices marked."""
    chart, method = np.array(review.chart), "" if review.exact else " (an estimate)"
    figure = _figure(
        f"The chance of winning, move by move{method}",
        review.record.setup.rules,
        9,
        5,
        review.record.setup.own_dice,
    )
    axes, keys, labels = figure.subplots(), [], []
    for seat, player in enumerate(review.players):
        colour = (PINK, BLUE)[seat] if len(review.players) == 2 else f"C{seat}"
        keys += axes.plot(chart[:, seat], color=colour, linestyle=("-", "--", "-.", ":")[seat % 4])
        luck, lost = f"{player.luck:+.0%}", f"{player.lost:.1%}"
        labels.append(f"{_name(player.name)}: luck {luck}, gave away {lost}")
    if costly := [moment for moment in review.moments if moment.cost >= COSTLY]:
        places = [m.number - 1 for m in costly], [m.odds.win for m in costly]
        keys += axes.plot(*places, "kv", markersize=6)
        labels.append(f"a choice that cost {COSTLY:.0%} or more")
    axes.axhline(1 / len(review.players), color=GREY, linewidth=0.6)
    axes.set(xlabel="Moves played", ylabel="Chance of winning", ylim=(-0.02, 1.02))
    axes.set_xlim(0, max(1, len(review.moments)))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    _whole(axes.xaxis)
    figure.legend(keys, labels, loc="outside lower center", ncols=2, fontsize=10)
    return figure


def _figure(title: str, rules: Rules, width: float, height: float, dice: OwnDice = ()) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    own = [f"; player {n} rolls {written(die)}" for n, die in enumerate(dice, 1) if die]
    about = f"{_described(rules)}, first to {rules.goal:,}{''.join(own)}"
    figure.suptitle(f"{title}\n{fill(about, round(9 * width), max_lines=3, placeholder=' …')}")
    return figure


def _described(rules: Rules) -> str:
    """A preset's name, or else what the dice do."""
    if (name := rules_from_data(rules_to_data(rules)).name) != "house":
        return f"{name} rules"
    if rules.faces:
        return f"the die {written(rules.faces)}"
    keys = [
        f"{'one die' if rules.dice == 1 else f'{rules.dice} dice'} with {rules.sides} sides",
        *[f"bust on {written(rules.bust)}"] * bool(rules.bust),
        *(f"{written(faces)} = {effect}" for faces, effect in rules.special),
        *["doubles force a roll"] * rules.doubles_force_roll,
    ]
    return "; ".join(keys)


def _curve(axes: Any, targets: Sequence[int], values: list[float], title: str, best: str) -> None:
    tops = [n for n, value in zip(targets, values, strict=True) if value > max(values) - 1e-12]
    axes.plot(targets, values, ".-", color=BLUE)
    where = " and ".join(map(str, tops)) if len(tops) < 3 else f"{tops[0]} to {tops[-1]}"
    axes.plot(tops, [max(values)] * len(tops), "o", color=PINK)
    axes.set(title=title, xlabel="N", ylim=(0, 1.1 * max(values) or 1))
    axes.grid(color="#eeeeee")
    note = f"best: {best}, at {where}"
    axes.text(0.97, 0.04, note, color=PINK, ha="right", transform=axes.transAxes)
    _whole(axes.xaxis)


def _is_mixed(strategy: Strategy) -> bool:
    return isinstance(strategy, Policy) and bool(np.any(np.mod(strategy.rolls, 1)))


def _first_hold(plan: Plan, turns: Sequence[int], needed: int) -> float:
    return next((n for n in turns if n < needed and not plan(n)), np.nan)


def _whole(*axes: Any) -> None:
    for axis in axes:
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def _name(name: str) -> str:
    """Short enough for a title, and without the characters that SVG forbids."""
    return "".join(char if char.isprintable() else "?" for char in name[:30])

"""What a player's latest games say about their play. It says nothing that too few games show."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pigpig.analysis.findings import Finding, Finished, findings
from pigpig.presenter.coach import percent
from pigpig.presenter.words import listing
from pigpig.record.format import read_claim

CHARTED = 40  # The latest games.
ENOUGH = 10  # Games, before anything is said of a habit; and the span of an average.
HABIT_GAMES = 20  # A habit is looked for in the latest so many.
HABIT_SEEN = 4  # It must show in this many of them,
HABIT_COST = 0.005  # and cost this much a game.

ABOUT = (
    "Given away is the chance of winning that your choices cost, and luck is what the dice did to "
    "it. Each adds up a whole game's moves, so it can pass 100%."
)
_HABITS = {
    "hold behind": "holding too soon when behind",
    "hold ahead": "holding too soon when level or ahead",
    "hold close": "holding when close enough to roll for the win",
    "hold threatened": "holding when a rival is about to win",
    "roll behind": "rolling on too long when behind",
    "roll ahead": "rolling on too long when level or ahead",
    "roll close": "rolling for the win when there is time to bank",
    "roll threatened": "rolling on too long when a rival is near the goal",
}


def reviewed(exported: Sequence[dict[str, Any]]) -> list[list[Finding]]:
    """The findings of some exported records. This calls the solver."""
    return [findings(read_claim(record).replay()) for record in exported]


def summary(games: Sequence[Finished]) -> list[str]:
    """The trend and the costliest habit, from games that run from old to new."""
    found = [game.finding for game in games if game.finding]
    if len(found) < ENOUGH:
        more = ENOUGH - len(found)
        return [f"Finish {more} more game{'s' * (more > 1)} to learn which habit costs you most."]
    lines = [_trend([each.lost for each in found]), habit(found[-HABIT_GAMES:])]
    if any(len(game.rivals) > 1 for game in games if game.finding):
        lines.append("For games of three or more players, the figures are estimates.")
    return lines


def habit(found: Sequence[Finding]) -> str:
    """The kind of mistake that has cost most, among those that are made again and again."""
    costs = defaultdict(list)
    for each in found:
        for kind, cost in each.habits.items():
            costs[kind].append(cost)
    habits = {kind: sum(all) / len(found) for kind, all in costs.items() if len(all) >= HABIT_SEEN}
    worst = max(habits, key=habits.__getitem__, default=None)
    if worst is None or habits[worst] < HABIT_COST:
        return f"No habit has cost you much in your last {len(found)} games."
    return f"Your costliest habit is {_HABITS[worst]}: {percent(habits[worst])} a game."


def averages(games: Sequence[Finished]) -> list[float | None]:
    """At each reviewed game, the mean given away in it and the few before it."""
    lost: list[float] = []
    means: list[float | None] = []
    for game in games:
        lost += [game.finding.lost] if game.finding else []
        means.append(_mean(lost[-ENOUGH:]) if game.finding else None)
    return means


def line(game: Finished) -> str:
    """One game, in a sentence or two."""
    result = f"{'Beat' if game.won else 'Lost against'} {listing(game.rivals)}."
    if game.finding is None:
        return result
    return f"{result} Gave away {percent(game.finding.lost)}; luck {game.finding.luck:+.0%}."


def _trend(lost: Sequence[float]) -> str:
    now = _mean(lost[-ENOUGH:])
    said = f"In your last {ENOUGH} games you gave away {percent(now)} a game"
    if len(lost) < 2 * ENOUGH:
        return f"{said}."
    before = percent(then := _mean(lost[-2 * ENOUGH : -ENOUGH]))
    way = "as" if before == percent(now) else f"{'down' if now < then else 'up'} from {before}"
    return f"{said}, {way} in the {ENOUGH} before."


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)

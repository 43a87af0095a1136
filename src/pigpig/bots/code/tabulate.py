"""Writes a function's answers down as a table, if they depend on nothing but the view."""

import random
from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from pigpig.bots.bot import Task, View
from pigpig.bots.builtin import TOO_LARGE
from pigpig.bots.code.asking import Asker
from pigpig.bots.totals import choice_totals, gains_of

MAX_TABLE = 100_000_000  # Positions: two players to 464, or three to 100.
MOST_RECHECKS = 500_000  # Enough for every position of two players to 100.
FEWEST_RECHECKS = 10_000

USES_RANDOM = "it uses random"
CHANGES = "it answers differently when asked again"


class Table(NamedTuple):
    """A `memoryview` in parts: a `HoldAt`'s targets in format "h", or else a `Policy`'s rolls."""

    cells: "bytearray | array[int]"
    format: str
    shape: tuple[int, ...]


def tabulate(asker: Asker, task: Task) -> Table | str:
    """The bot's play, or the reason why no table can hold it.

    A bot that never looks at its rivals is asked with every rival on 0. No bot is asked about
    turns that its own holds rule out.
    """
    state = random.getstate()

    def drew() -> bool:
        return asker.drew_on_loading or random.getstate() != state

    peeks: list[bool] = []

    def watched(method: Callable[..., Any]) -> Callable[..., Any]:
        def watch(*args: Any) -> Any:
            peeks.append(True)
            return method(*args)

        return watch

    class Watched(View):
        rivals = property(watched(lambda view: tuple.__getitem__(view, 2)))
        __getitem__ = watched(tuple.__getitem__)
        __iter__ = watched(tuple.__iter__)

    Watched.__name__ = View.__name__
    found = _passes(asker, task, 0, View if task.alone else Watched, lambda: bool(peeks) or drew())
    if not task.alone and not drew() and (peeks or found is None):
        if task.rules.goal ** (task.players + 1) > MAX_TABLE:
            return TOO_LARGE if peeks else CHANGES
        found = _passes(asker, task, task.players - 1, View, drew)
    return USES_RANDOM if drew() else CHANGES if found is None else found


def remembers(asker: Asker, task: Task) -> bool:
    """Whether an answer depends on earlier questions, even with `random` set to repeat itself.

    A bot that remembers nothing can play many games at once, which is much quicker.
    """
    picker, goal = random.Random(0), task.rules.goal
    gains = [gain.points for gain in gains_of(task.rules)]
    answers: dict[tuple[int, View], bool] = {}
    for _ in range(200):
        score, *rivals = (picker.randrange(goal) for _ in range(task.players))
        turn = picker.choice(gains)
        while score + turn < goal and len(answers) < 2_000:
            seed, view = len(answers), View(score, turn, tuple(rivals), goal)
            random.seed(seed)
            answers[seed, view] = asker.ask(view)
            turn += picker.choice(gains) if answers[seed, view] else goal
    for seed, view in picker.sample(list(answers), len(answers)):
        random.seed(seed)
        if asker.ask(view) != answers[seed, view]:
            return True
    return False


def _passes(
    asker: Asker, task: Task, axes: int, kind: type[View], stop: Callable[[], bool]
) -> Table | None:
    """Ask in order, then again out of order. None if stopped, or if an answer changed."""
    goal, ask, new = task.rules.goal, asker.ask, tuple.__new__  # `new` is quicker than View().
    table, asked = bytearray(goal ** (axes + 2)), array("H")
    turns = choice_totals(task.rules)
    # The most that a turn can grow between two choices. Forced rolls can run on to the goal.
    stride = max(goal if gain.forces_roll else gain.points for gain in gains_of(task.rules))
    rivals_of = list(product(range(goal), repeat=axes)) if axes else [(0,) * (task.players - 1)]
    for score in range(goal):
        short_of_goal = turns[: bisect_left(turns, goal - score)]
        for rivals in rivals_of:
            start, furthest, before = len(asked) * goal, stride, asker.answers
            for turn in short_of_goal:
                if turn > furthest:
                    break
                if ask(new(kind, (score, turn, rivals, goal))):
                    table[start + turn] = 1
                    furthest = turn + stride
            asked.append(asker.answers - before)
        if stop():
            return None
        asker.done = 0.6 * score / goal

    shuffler, total = random.Random(0), sum(asked) or 1
    rows = min(len(asked), len(asked) * MOST_RECHECKS // total)
    for _ in range(1 + FEWEST_RECHECKS // total):
        for row in shuffler.sample(range(len(asked)), rows):
            score, rivals = row // len(rivals_of), rivals_of[row % len(rivals_of)]
            if not axes and not task.alone:  # In case it looked in a way that we cannot see.
                rivals = tuple(shuffler.choices(range(goal), k=task.players - 1))
            for turn in reversed(turns[: asked[row]]):
                if ask(new(View, (score, turn, rivals, goal))) != table[row * goal + turn]:
                    return None
    if axes <= 1 and (targets := _targets(table, turns, goal)):
        return Table(targets, "h", (goal, goal**axes))
    return Table(table, "?", (goal, *[goal if axes else 1] * (task.players - 1), goal))


def _targets(table: bytearray, turns: Sequence[int], goal: int) -> "array[int] | None":
    """The first total at which each row holds, unless some row rolls again at a higher one."""
    targets = array("h")
    for start in range(0, len(table), goal):
        rolled = table.count(1, start, start + goal)
        targets.append(turns[rolled] if rolled < len(turns) else goal)
        if table.find(1, start + targets[-1], start + goal) >= 0:
            return None
    return targets

"""Writes a function's answers down as a table, if they depend on nothing but the view."""

import random
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from pigpig.analysis.strategy import HoldAt, Policy, Strategy
from pigpig.bots.bot import Task, View, shown_to
from pigpig.bots.builtin import TOO_LARGE
from pigpig.bots.code.asking import Asker, Foul
from pigpig.bots.code.memory import play_games, remembers
from pigpig.bots.totals import choice_totals, gains_of
from pigpig.engine.rules import roll_table

MAX_TABLE = 100_000_000  # Bytes: two players to 464, or three to 100. A chance takes eight.
MOST_COUNTED = 10_000_000  # Questions for a bot that reads `view.rolls`.
MOST_RECHECKS = 500_000  # Enough for every position of two players to 100.
FEWEST_RECHECKS = 10_000
MOST_KEPT = 100_000  # Questions kept: by us, to compare a row with the next, or by a bot.

USES_RANDOM = "it uses random"
READS_CLOCK = "it reads the clock"
CHANGES = "it answers differently when asked again"
BANKS = "it reads view.rolls, which keep counting after its die banks"
LONG = "it reads both view.rolls and view.rivals"


class Table(NamedTuple):
    """A `memoryview` in parts: a `HoldAt`'s targets if the cells are "h", or else a `Policy`."""

    cells: "array[Any]"
    shape: tuple[int, ...]

    def strategy(self) -> Strategy:
        """The play that it holds."""
        kind: Any = self.cells.typecode
        cells = memoryview(self.cells).cast("B").cast(kind, self.shape)
        return HoldAt(cells) if kind == "h" else Policy(cells)


def tabulate(asker: Asker, task: Task) -> tuple[Table | str, bool]:
    """The bot's play, or the reason why no table can hold it; and whether it has a memory."""
    answers = play_games(asker, task)
    table = Tabulation(asker, task).table()
    memory = table == CHANGES or remembers(asker, answers)
    return CHANGES if memory and not isinstance(table, str) else table, memory


class _Row(NamedTuple):
    """The `chances` at one score, and each total and count of rolls `asked`, with its answer."""

    score: int
    asked: list[tuple[int, int, bool]]
    chances: bytes


class Tabulation:
    """Asks about the rivals' scores and the rolls made only once the bot has looked at them."""

    def __init__(self, asker: Asker, task: Task) -> None:
        self._asker, self._task, self._goal = asker, task, task.rules.goal
        self._random = random.getstate()
        self._reads: set[str] = set()
        self._last, self._emptied = _Row(-1, [], b""), 0
        rules, goal = task.own_rules, self._goal
        self._turns = choice_totals(rules)
        gains, ways = gains_of(rules), roll_table(rules)
        self._gains = [
            [(g.at(turn).points, g.forces_roll, ways[g] / sum(ways.values())) for g in gains]
            for turn in range(goal if "double" in (rules.faces or ()) else 1)
        ]
        # The most that a turn can grow between two choices. Forced rolls can run on to the goal.
        self._stride = max((goal if forces else n for n, forces, _ in self._gains[-1]), default=0)
        self._banks = "bank" in (rules.faces or ())

    def table(self, quick: bool = False) -> Table | str:
        """The bot's play, or why no table can hold it. If `quick`, that can be `LONG`."""
        if self._asker.reads_clock:
            return READS_CLOCK
        function = self._asker.function
        if hasattr(function, "cache_info"):  # A cache hashes the whole view, whatever is read.
            self._asker.function = getattr(function, "__wrapped__", function)
        try:
            return self._table(quick)
        finally:
            self._asker.function = function

    def _table(self, quick: bool) -> Table | str:
        while True:
            known = set(self._reads)
            if quick and known >= {"rolls", "rivals"}:
                return LONG
            if self._banks and "rolls" in known:
                return BANKS
            try:
                found = self._ask_twice(known)
            except (Exception, Foul):
                if "rolls" not in self._reads - known:  # Else our stand-in value may be to blame.
                    raise
            if self._drew():
                return USES_RANDOM
            if self._reads == known:
                if found != CHANGES or "rivals" in known or self._task.alone:
                    return found
                self._reads.add("rivals")  # It may have looked in a way that we cannot see.

    def _drew(self) -> bool:
        return self._asker.drew_on_loading or random.getstate() != self._random

    def _ask_twice(self, known: set[str]) -> Table | str:
        """Every row in order, then in shuffled order. It stops early if the bot reads more."""
        goal, asker, others = self._goal, self._asker, self._task.players - 1
        axes, counts = others if "rivals" in known else 0, "rolls" in known
        cells, row_of = (array("d"), self._chances) if counts else (array("B"), self._choices)
        if goal ** (axes + 2) * cells.itemsize > MAX_TABLE:
            return TOO_LARGE
        view, start = self._watched_view(known), asker.answers
        columns = list(product(range(goal), repeat=axes)) if axes else [(0,) * others]
        for score in range(goal):
            for rivals in columns:
                cells.frombytes(row_of(view, score, rivals))
            if self._reads != known or self._drew():
                return CHANGES
            if counts and asker.answers - start > MOST_COUNTED:
                return TOO_LARGE
            asker.done = 0.6 * score / goal
            self._empty_caches()
        shuffler, rows, asked = random.Random(0), goal * len(columns), asker.answers - start or 1
        for _ in range(1 + FEWEST_RECHECKS // max(asked, rows)):
            for row in shuffler.sample(range(rows), min(rows, rows * MOST_RECHECKS // asked)):
                rivals = columns[row % len(columns)]
                if not axes and not self._task.alone:
                    rivals = tuple(shuffler.choices(range(goal), k=others))
                again = row_of(view, row // len(columns), rivals)
                if again != cells[row * goal : (row + 1) * goal].tobytes():
                    return CHANGES
                self._empty_caches()
        if counts and set(cells) <= {0, 1}:
            cells = array("B", map(int, cells))
        if cells.itemsize == 1 and axes <= 1 and (targets := _targets(cells, self._turns, goal)):
            return Table(targets, (goal, goal**axes))
        return Table(cells, (goal, *[goal if axes else 1] * others, goal))

    def _empty_caches(self) -> None:
        """A bot that keeps each view as a key would fill its memory with our million questions."""
        if "key" in self._reads and self._asker.answers > self._emptied + MOST_KEPT:
            self._emptied = self._asker.answers
            self._asker.reload()

    def _choices(self, view: type[View], score: int, rivals: tuple[int, ...]) -> bytes:
        """1 for each total at which it rolls. It is not asked about any that its holds rule out."""
        goal, ask, new = self._goal, self._asker.ask, tuple.__new__  # Quicker than View().
        row, stride, furthest = bytearray(goal), self._stride, self._stride
        for turn in self._turns[: bisect_left(self._turns, goal - score)]:
            if turn > furthest:
                break
            if ask(new(view, (score, turn, rivals, goal))):
                row[turn], furthest = 1, turn + stride
        return bytes(row)

    def _chances(self, view: type[View], score: int, rivals: tuple[int, ...]) -> bytes:
        """For each total, the chance that a bot which counts rolls goes on, given that it is there.

        A bot that rolled with those chances would end its turns on each score just as often.
        """
        goal, ask, answers = self._goal, self._asker.ask, []
        if self._last.score == score:  # The same answers bring the same questions and chances.
            for turn, rolls, before in self._last.asked:
                answers.append(again := ask(view(score, turn, rivals, goal, rolls=rolls)))
                if again != before:
                    break
            else:
                return self._last.chances
        asked = list[tuple[int, int, bool]]()
        reached, rolled = defaultdict[int, float](float), array("d", bytes(8 * goal))
        rolling, rolls = {0: 1.0}, 0
        while rolling:
            choosing, forced = defaultdict[int, float](float), defaultdict[int, float](float)
            for turn, chance in rolling.items():
                for points, forces_roll, share in self._gains[turn % len(self._gains)]:
                    if score + turn + points < goal:
                        (forced if forces_roll else choosing)[turn + points] += chance * share
            rolling, rolls = forced, rolls + 1
            for turn, chance in choosing.items():
                reached[turn] += chance
                if not chance:
                    continue
                if len(asked) < len(answers):
                    again = answers[len(asked)]
                else:
                    again = ask(view(score, turn, rivals, goal, rolls=rolls))
                if len(asked) <= MOST_KEPT:
                    asked.append((turn, rolls, again))
                if again:
                    rolled[turn] += chance
                    rolling[turn] += chance
        for turn, chance in reached.items():
            rolled[turn] /= chance or 1
        self._last = _Row(score if len(asked) <= MOST_KEPT else -1, asked, rolled.tobytes())
        return self._last.chances

    def _watched_view(self, known: set[str]) -> type[View]:
        """A kind of view that notes when the bot first reads its rivals or rolls, or hashes it."""

        def noting(field: str, read: Callable[..., Any]) -> Callable[..., Any]:
            def note(*args: Any) -> Any:
                self._reads.add(field)
                return read(*args)

            return note

        task = self._task
        dice = shown_to(0, task.rules, task.dice, task.players)
        members: dict[str, object] = {"die": dice[0], "rival_dice": dice[1:]} if dice else {}
        if "key" not in known:
            members["__hash__"] = noting("key", View.__hash__)
        if "rolls" not in known:
            members["rolls"] = property(noting("rolls", lambda view: 1), lambda view, rolls: None)
        if "rivals" not in known and not self._task.alone:
            members["rivals"] = property(noting("rivals", lambda view: tuple.__getitem__(view, 2)))
            for name in ("__getitem__", "__iter__"):
                members[name] = noting("rivals", getattr(tuple, name))
        return type("View", (View,), members)


def _targets(cells: "array[Any]", turns: Sequence[int], goal: int) -> "array[int] | None":
    """The first total at which each row holds, unless some row rolls again at a higher one."""
    table, targets = cells.tobytes(), array("h")
    for start in range(0, len(table), goal):
        rolled = table.count(1, start, start + goal)
        targets.append(turns[rolled] if rolled < len(turns) else goal)
        if table.find(1, start + targets[-1], start + goal) >= 0:
            return None
    return targets

"""The feedback pages. A student's names no classmate, and the class's names only the leaders."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pigpig.files.harmless import harmless
from pigpig.lab.advice.habits import Habit
from pigpig.lab.advice.picture import Picture
from pigpig.lab.pages.render import render
from pigpig.lab.standings import Results

LEADERS = 5
LINES = 60  # Of a student's code.


class Work(NamedTuple):
    """A student's code, with its costliest habit, or the `error` that stopped it at a `line`."""

    source: str = ""
    habit: Habit | None = None
    picture: Picture | None = None
    line: int | None = None
    error: str = ""


def student(result: Results, name: str, work: Work) -> str:
    """One student's page. It shows as much of the code as fits, round any faulty line."""
    lines = [*enumerate(harmless(work.source.expandtabs(4)).rstrip().split("\n"), 1)]
    start = max(0, min((work.line or 0) - LINES // 2, len(lines) - LINES))
    code = {"shown": lines[start : start + LINES], "length": len(lines)}
    return render("student.html", result=result, name=name, work=work, **code)


def whole_class(result: Results, students: Sequence[str], habits: Sequence[Habit]) -> str:
    """The page to project. It names the winners, and a few more from the better half."""
    ranked = [each for each in result.ranking if each.mean is not None]
    ranks = [each.rank for each in ranked if each.name in students]
    # Those who tie are named together or not at all, so it is the last of a tie that must fit.
    fitting = (rank for rank in ranks[:LEADERS] if bisect_right(ranks, rank) <= len(ranks) // 2)
    last = max([0, *ranks[:1], *fitting])
    shown = [each for each in ranked if each.rank <= last]
    counts = Counter(habit.name for habit in habits).most_common()
    return render("class.html", result=result, count=len(ranked), leaders=shown, habits=counts)

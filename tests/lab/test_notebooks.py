"""A notebook is marked as the bot that its student saw, and what is left out is listed."""

import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigpig import Rules, tournament
from pigpig.lab.hand_ins.cells import cells_in
from pigpig.lab.hand_ins.notebook import Notebook

BOT = "def roll_again(view):\n    return view.turn < LIMIT"
BY_TABLE = BOT.replace("LIMIT", "T[0]")
SETS = "def choose():\n    global LIMIT\n    LIMIT = 20"


def saved(*cells):
    """A cell is its source, or that with the rest of what Jupyter saves."""
    cells = [cell if isinstance(cell, dict) else {"source": cell} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "code", **cell} for cell in cells]})


def ran(count, source, **more):
    return {"source": source.splitlines(True), "execution_count": count, **more}


class Turn:
    def __init__(self, turn):
        self.turn = turn


STOPPED = {"output_type": "error", "ename": "KeyError", "traceback": ["\x1b[0;32m----> 2\x1b[0m x"]}
TWENTY = {
    "a comment names the bot": ("LIMIT = 5", BOT, "# better limit for roll_again\nLIMIT = 20"),
    "sets and tries": ("LIMIT = 5", BOT, "LIMIT = 20\nprint(roll_again(5))"),
    "tries and sets": ("LIMIT = 5", BOT, "print(roll_again(5))\nLIMIT = 20"),
    "an indented pip": ("LIMIT = 5", BOT, "if True:\n    !pip install x\n    LIMIT = 20"),
    "a timed line": ("LIMIT = 5", BOT, "%time LIMIT = 20"),
    "a timed cell": ("LIMIT = 5", BOT, "%%time\nLIMIT = 20", "%%timeit\nLIMIT = 3"),
    "a remainder": ("LIMIT = (50\n%len('x' * 30))\nfiles = !ls\nlen?", BOT),
    "a trial": ("LIMIT = 20", BOT, "def trial():\n    return roll_again(1)", "trial()"),
    "a scratch cell": ("LIMIT = 20", BOT, "print(mispelt)", "oops(", "x = input()"),
    "a cell that stops": ("LIMIT = 20", BOT, "print(mispelt)\nLIMIT = 5"),
    "display": ("LIMIT = 20\ndisplay(LIMIT)", BOT.replace("return", "display(1); return")),
    "a grader": ("import otter\ngrader = otter.Notebook()\nLIMIT = 20", BOT, "grader.check('a')"),
    "a shell": ("%%bash\nls -l", "LIMIT = 20", BOT),
    "a later bot": ("LIMIT = 20", BOT.replace("<", ">"), BOT, "def roll_again(view:"),
    "a function sets it": ("LIMIT = 5", BOT, SETS, "choose()"),
    "a function that is not called": ("LIMIT = 20", BOT, SETS.replace("20", "5")),
    "a table": ("T = [5]", BY_TABLE, "def fill(t):\n    t[0] = 20", "fill(T)", "plt.plot(T)"),
    "another name for a table": ("T = [5]", BY_TABLE, "row = T", "row[0] = 20"),
    "a loop": (BOT, "for LIMIT in range(21):\n    pass"),
    "a sum": ("LIMIT = 5", BOT, "LIMIT += 15"),
    "the main block": ("LIMIT = 5", BOT, "if __name__ == '__main__':\n    LIMIT = 20"),
    "run out of order": (ran(7, "LIMIT = 20"), ran(2, BOT), ran(3, "LIMIT = 5"), "LIMIT = 1"),
    "run again": (ran(9, "import math"), ran(2, "LIMIT = math.floor(20.5)"), ran(3, BOT)),
    "a saved error": (ran(1, BOT), ran(2, "LIMIT = 20\n{}[1]\nLIMIT = 5", outputs=[STOPPED])),
}


@pytest.mark.parametrize("case", TWENTY)
def test_the_bot_is_the_one_that_the_student_saw(case):
    names = {}
    exec(Notebook(cells_in(saved(*TWENTY[case]), "roll_again"), "roll_again").source, names)
    assert names["roll_again"](Turn(19)) and not names["roll_again"](Turn(20))


STATEMENTS = [
    *(f"{name} {how}" for name in ("A", "B", "T[0]", "row[0]") for how in ("= 3", "+= B", "= f()")),
    *("row = T", "row = [7]", "T = row", "T = [A]", "A, B = B, A", "A = 4; print(B)", "f = g"),
    *("def f():\n    return B + 1", "def g(n=A):\n    return n + T[0]", "f()", "grow(row)"),
    *("def f():\n    global A\n    A += 1\n    return 2", "print(f())", "print(roll_again(0))"),
    *("if B > 2:\n    A = 9", "for B in range(A % 9):\n    row[0] += 1", "print(mispelt)"),
    *("def roll_again(view):\n    return B, T", "box = [T]", "box[0][0] = 8", "print(grow(T))"),
]
OPENING = """A, B, T, row = 1, 2, [5], [6]
box = [row]
f = g = lambda: A
def grow(table):
    table[0] += 1
def roll_again(view):
    return A, T[0]"""


@given(st.lists(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=3), max_size=8))
def test_leaving_out_never_changes_the_bot(statements):
    cells, seen, marked = [OPENING, *map("\n".join, statements)], {}, {}
    for cell in cells:
        with suppress(NameError):
            exec(cell, seen)
    exec(Notebook(cells_in(saved(*cells), "roll_again"), "roll_again").source, marked)
    assert marked["roll_again"](0) == seen["roll_again"](0)


def test_a_class_of_notebooks_is_marked_and_told_what_was_left_out(tmp_path):
    fails = "def half(n):\n    return n / 0"
    files = {
        "plain": saved("LIMIT = 20", BOT),
        "scratch": saved("%%bash\nls", "LIMIT = 20\nprint(LIMIT)", BOT, "print(mispelt)"),
        "fails": saved("LIMIT = 20", BOT, fails, "LIMIT = half(4)\nLIMIT += 1"),
        "chart": saved("import absent\nT = [20]\nabsent.draw(T)", BY_TABLE),
        "written": saved(f"%%writefile b.py\nLIMIT = 20\n{BOT}", "from b import roll_again"),
        "asks": saved("LIMIT = 5", BOT, "LIMIT = int(input())"),
        "needs": saved("LIMIT = mispelt", BOT),
        "broken": saved("LIMIT = 20", BOT.replace(":", "")),
        "cut": saved("LIMIT = 20", BOT)[:-9],
    }
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.ipynb", text)
    result = tournament(tmp_path / "c.zip", "hold-20", rules=Rules.preset("classic", goal=30))
    assert result.pairs["hold-20"] == pytest.approx(dict.fromkeys([*files][:5], 0.5))
    assert all(standing.exact for standing in result.ranking)
    reasons = {forfeit.name: forfeit.reason for forfeit in result.forfeits}
    assert "input()" in reasons["asks"] and "mispelt" in reasons["needs"]
    assert "SyntaxError" in reasons["broken"] and "notebook is damaged" in reasons["cut"]
    assert "plain" not in result.notes
    assert result.notes["fails"].count("cell 4 (it fails with ZeroDivisionError)") == 1
    assert result.notes["scratch"] == (
        "left out cell 1 (%%bash is for Jupyter only); left out part of cell 2 (not needed by "
        "the bot); left out cell 4 (mispelt is not defined)"
    )

"""The same code gets the same answer, with the same label, as a function and as a file."""

import pytest
from pytest import approx

from pigpig import BadInput, Rules, match

SMALL = {"rules": Rules(goal=30), "games": 100}
DEF = "def roll_again(view):\n"


@pytest.fixture
def both(tmp_path):
    def load(source):
        (path := tmp_path / "roll_again.py").write_text(source)
        exec(source, names := {"__name__": "notebook"})
        return names["roll_again"], path

    return load


ENOUGH = "    return view.turn < 10 or {} > 20"
MEMORIES = {
    "list": f"seen = []\n{DEF}    seen.append(view)\n" + ENOUGH.format("len(seen)"),
    "global": f"n = 0\n{DEF}    global n\n    n += 1\n" + ENOUGH.format("n"),
    "default": "def roll_again(view, n={0: [0]}):\n    n[0][0] += 1\n" + ENOUGH.format("n[0][0]"),
    "attribute": f"{DEF}    roll_again.n = getattr(roll_again, 'n', 0) + 1\n"
    + ENOUGH.format("roll_again.n"),
    "closure": "def make(n):\n def count():\n  nonlocal n\n  return (n := n + 1)\n return count\n"
    f"count = make(0)\n{DEF}" + ENOUGH.format("count()"),
    "class": f"class A:\n    n = 0\n{DEF}    A.n += 1\n" + ENOUGH.format("A.n"),
    "slots": f"class A:\n    __slots__ = ['n']\na = A()\na.n = 0\n{DEF}    a.n += 1\n"
    + ENOUGH.format("a.n"),
}


@pytest.mark.parametrize("kind", MEMORIES)
def test_a_functions_memory_lasts_one_game_call_after_call(both, kind):
    function, file = both(MEMORIES[kind])
    expected = match(file, "hold-10", **SMALL)
    assert "answers differently" in expected.why and expected.mean[0] == approx(0.5, abs=0.15)
    assert [match(function, "hold-10", **SMALL) for _ in range(2)] == [expected] * 2


def test_a_memory_that_cannot_be_kept_apart_is_refused(both):
    counter = both(f"import itertools\nn = itertools.count()\n{DEF}" + ENOUGH.format("next(n)"))[0]
    shared = both(MEMORIES["list"])[0]
    for bots in (counter, "hold-10"), (shared, shared):
        with pytest.raises(BadInput, match=r"Save it in a \.py file"):
            match(*bots, **SMALL)
    assert shared.__globals__["seen"] == []


def test_a_function_with_no_memory_keeps_its_log():
    seen = set()
    assert match(lambda view: seen.add(view.goal) or True, "hold-5", rules=Rules(goal=9)).exact
    assert seen == {9}


@pytest.mark.parametrize(
    "source",
    [
        f"import time\n{DEF}    return view.turn < 5 + time.localtime().tm_hour",
        f"from time import time as t\n{DEF}    return view.turn < 5 + t() // 86_400 % 9",
        f"from datetime import datetime\n{DEF}    return view.turn < datetime.now().month",
        f"{DEF}    from datetime import date\n    return view.turn < date.today().day",
        f"import datetime as d\ndef day(): return d.date.today().day\n{DEF}    return day() > 9",
    ],
)
def test_a_bot_that_reads_the_clock_is_an_estimate(both, source):
    for bot in both(source):
        assert match(bot, "hold-10", **SMALL).why == "roll_again: it reads the clock"


def test_so_is_a_file_that_reads_it_on_loading_but_not_one_that_never_does(both, tmp_path):
    (tmp_path / "hours.py").write_text("import time\nHOUR = time.localtime().tm_hour")
    path, rest = tmp_path / "bot.py", f"\n{DEF}    return view.turn < 5"
    for start, reads in [
        ("import time\nHOUR = time.localtime().tm_hour", True),
        ("from hours import HOUR", True),
        ("import time\nfrom datetime import datetime\nfrom time import monotonic", False),
        ("import time\ndef main(): time.time()\nif __name__ == '__main__': main()", False),
    ]:
        path.write_text(start + rest)
        assert ("clock" in match(path, "hold-10", **SMALL).why) == reads

"""Bots in files, as students really write and save them."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pigpig import BadInput, Game, Rules
from pigpig.analysis.progress import quietly
from pigpig.bots import find_bot

CLASSIC = Rules.preset("classic")
DEF = "def roll_again(view):\n"
TWENTY = DEF + "    return view.turn < 20\n"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def bot(tmp_path):
    def load(source, name="bot.py", trust=False):
        path = tmp_path / name
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return find_bot(str(path), trust)

    return load


def rolls(bot, turn):
    return bot.roll_chance(Game.new(CLASSIC, turn=turn))


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_spec_is_absolute_and_the_name_is_the_stem(tmp_path, monkeypatch):
    (tmp_path / "my bot.py").write_text(TWENTY)
    monkeypatch.chdir(tmp_path)
    bot = find_bot("my bot.py")
    assert (bot.spec, bot.name) == (str(tmp_path / "my bot.py"), "my bot")


def test_the_view_has_the_rivals_in_playing_order(bot):
    exact = bot(DEF + "    return tuple(view) == (2, 7, (3, 1), 100) and view.rivals == (3, 1)")
    assert exact.roll_chance(Game.new(CLASSIC, 3, seat=1, scores=(1, 2, 3), turn=7)) == 1
    assert exact.roll_chance(Game.new(CLASSIC, 3, seat=1, scores=(3, 2, 1), turn=7)) == 0


MESSY = {
    "bom and crlf": b"\xef\xbb\xbf" + TWENTY.replace("\n", "\r\n").encode(),
    "utf-16": TWENTY.encode("utf-16"),
    "windows-1252": ("# café\n" + TWENTY).encode("cp1252"),
    "pasted from a page": ("name = “pig”\n" + TWENTY).replace("    ", "\u00a0" * 4),
    "indented": "  def roll_again(view):\n      return view.turn < 20\n",
    "prints": "import os, sys\nos.write(1, b'x')\nprint('🐷', file=sys.stderr)\n" + TWENTY,
    "a guarded main": TWENTY + "if __name__ == '__main__':\n    input()\n",
    "ones and zeros": DEF + "    return 1 if view.turn < 20 else 0\n",
    "numpy": "import numpy\n" + DEF + "    return numpy.int64(view.turn) < 20\n",
    "a dataclass": "import dataclasses\n@dataclasses.dataclass\nclass A:\n    n: 'int'\n" + TWENTY,
}


@pytest.mark.parametrize("kind", MESSY)
def test_a_messy_file_plays_like_a_clean_one(bot, kind):
    messy = bot(MESSY[kind])
    assert [rolls(messy, turn) for turn in (0, 19, 20)] == [1, 1, 0]


def test_a_bot_finds_its_neighbours_but_they_hide_nothing(bot, tmp_path):
    (tmp_path / "helper.py").write_text("LIMIT = int(open('limit.txt').read())")
    (tmp_path / "limit.txt").write_text("20")
    source = (
        "import random, helper\n" + DEF + "    return view.turn + random.random() < helper.LIMIT"
    )
    assert [rolls(bot(source, "random.py"), turn) for turn in (19, 20)] == [1, 0]
    assert not (tmp_path / "__pycache__").exists()


BROKEN = {
    "syntax": ("\ndef roll_again(view)\n    return True", 2, "SyntaxError: expected ':'"),
    "exception": (DEF + "    x = 1\n    return x / view.score", 3, "ZeroDivisionError.*score=0"),
    "in a helper": ("def f():\n    return [][0]\n" + DEF + "    return f()", 2, "IndexError"),
    "recursion": (DEF + "    return roll_again(view)", 2, "RecursionError"),
    "input": (DEF + "    return input('Roll? ') == 'y'", 2, r"calls input\(\)"),
    "input on loading": (TWENTY + "name = input()", 3, r"calls input\(\)"),
    "exit": ("import sys\n" + DEF + "    sys.exit(0)", 3, r"calls exit\(\)"),
    "hard exit": ("import os\n" + DEF + "    os._exit(0)", None, "ends it"),
    "tuple": (DEF + "    return view.rivals > view.score", 2, "use view.rivals"),
    "assigns": (DEF + "    view.turn += 1", 2, "cannot be changed"),
    "leftover": (DEF + "    return view.turn < 9\nprint(roll_again(10))", 2, "line 3 calls it"),
    "crash": ("import faulthandler\n" + DEF + "    faulthandler._sigsegv()", 3, "crashes"),
    "hog": (DEF + "    x = []\n    while True: x.append(b'x' * 10**7)", 3, "too much memory"),
    "hog of crumbs": ("x = []\nwhile True: x.append(str(len(x)) * 99)", 2, "too much memory"),
    "missing": ("x = 1", None, "no function roll_again"),
    "empty": ("", None, "no function roll_again"),
    "misspelt": ("\n\ndef rollAgain(view):\n    return True", 3, "rename rollAgain"),
    "arguments": ("def roll_again(score, turn):\n    return True", 1, "one argument"),
    "none": ("\n" + DEF + "    view.turn < 20", 2, "returned None.*turn=5"),
    "a word": (DEF + "    return 'hold'", 1, "returned 'hold'"),
    "a number": (DEF + "    return 20", 1, "returned 20.*by comparing view.turn"),
    "quoted": (DEF + "    return 'True'", 1, "without quotation marks"),
    "no def": ("view.turn < 10", 1, "start with the line def roll_again"),
    "called": (TWENTY + "roll_again(view)", 3, "take this line out"),
    "outside": (TWENTY + "print(view.turn)", 3, "indent it under the def"),
    "another name": ("def roll_again(v):\n    return view.turn < 9", 2, "same name as in"),
    "its own name": ("def roll_again(v):\n    return turn < 9", 2, "write v.turn"),
    "a counter": ("count = 0\n" + DEF + "    count += 1", 3, "use view.rolls"),
    "a field": (DEF + "    return view.total < 20", 2, "no view.total"),
    "a near field": (DEF + "    return view.turn_total < 20", 2, "write view.turn;"),
    "a bare name": (DEF + "    return their_score > 20", 2, r"write view.rivals\[0\]"),
    "one equals": (DEF + "    if view.turn = 2:\n        return True", 2, "compare with =="),
    "prints it": (DEF + "    print(view.turn < 20)", 1, "on line 2 write return for print"),
    "no else": (DEF + "    if view.turn > 9:\n        return True", 1, "with return False"),
    "full-width": ("def roll_again(view)：\n    return True", 1, "full-width sign.*type :$"),
    "wide space": (DEF + "\u3000return True", 2, "type an ordinary space"),
    "a maths sign": (DEF + "    return view.turn ≤ 20", 2, "type <= in its place"),
    "a stray zero": (TWENTY + "\0", 3, "invisible NUL"),
    "and an even size": (TWENTY + "\0\n", 3, "invisible NUL"),
    "binary": (b"PK\x03\x04\0\0", None, "not a text file"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_bot_is_reported_with_file_line_and_reason(bot, kind):
    source, line, reason = BROKEN[kind]
    with pytest.raises(BadInput, match=f"bot.py{f', line {line}' if line else ''}: .*{reason}"):
        rolls(bot(source), 5)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (DEF + "    while view.turn < 20: pass", "No dice .* use if in place of while"),
        ("x = 1\nwhile True: pass", "The game calls .* take this loop out"),
        ("import time\ndef roll_again(view): time.sleep(1000)", "Take the sleep out"),
        (DEF + "    for n in range(10**12): pass", "If not, do less work"),
    ],
)
def test_a_bot_that_never_answers_is_stopped(bot, monkeypatch, source, advice):
    monkeypatch.setenv("PIGPIG_BOT_SECONDS", "0.3")
    with pytest.raises(BadInput, match=rf"line 2: .*endless loop\? {advice}"):
        rolls(bot(source), 5)


def test_so_is_one_that_holds_up_every_thread(bot, monkeypatch):
    monkeypatch.setenv("PIGPIG_BOT_SECONDS", "0.3")
    with pytest.raises(BadInput, match=r"line 2: .*endless loop"):
        rolls(bot(DEF + "    return sum(range(10**15)) > 0", "é.py"), 5)


def test_what_is_no_file_is_refused(tmp_path):
    (tmp_path / "folder.py").mkdir()
    with pytest.raises(BadInput, match="not a file"):
        find_bot(str(tmp_path / "folder.py"))
    with pytest.raises(BadInput, match=r"gone\.py: cannot read the file"):
        find_bot(str(tmp_path / "gone.py"))


def test_a_view_counts_the_rolls_and_still_unpacks_to_four(bot):
    counter = bot(DEF + "    score, turn, rivals, goal = view\n    return view.rolls < 3")
    assert [counter.roll_chance(Game.new(CLASSIC, turn=9), rolls) for rolls in (2, 3)] == [1, 0]


def test_each_game_finds_a_bot_with_no_memory_of_the_last(bot):
    once = "seen = []\n" + DEF + "    seen.append(view)\n    return len(seen) < 2"
    first = bot(once)
    assert [rolls(first, 5), rolls(first, 5), rolls(find_bot(first.spec), 5)] == [1, 0, 1]


def test_loading_a_bot_again_frees_its_old_copy(bot):
    large = bot("class Kept:\n    table = b'x' * 120_000_000\n" + TWENTY)
    with large.asked(CLASSIC, 0, quietly) as ask:
        assert [ask([(0, 5, (0,), 100, 1)], True) for _ in range(6)] == [[True]] * 6


def test_a_bot_that_failed_can_be_asked_again(bot):
    fragile = bot(DEF + "    return 1 / (view.turn - 5) > 0")
    with pytest.raises(BadInput):
        rolls(fragile, 5)
    assert rolls(fragile, 6) == 1


def test_play_takes_a_file_and_needs_no_numpy(pigpig, tmp_path):
    (tmp_path / "random.py").write_text(TWENTY.replace("    ret", "    print(view)\n    ret"))
    args = "play", "bot:random.py", "Ann", "--rolls", "6,6,6,2", "--json"
    result = pigpig(*args, env={"PYTHONPROFILEIMPORTTIME": "1"})
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [event["scores"] for event in events if event["event"] == "hold"] == [[20, 0]]
    assert "pigpig.bots.running.file_bot" in result.stderr
    assert "numpy" not in result.stderr


@linux_only
@pytest.mark.parametrize("then", ["time.sleep(1000)", "bot.roll_chance(game)"])
def test_no_process_outlives_a_killed_parent(tmp_path, then):
    note, path = tmp_path / "pids", tmp_path / "bot.py"
    path.write_text(
        "import os, subprocess\nhelper = subprocess.Popen(['sleep', '1000'])\n"
        f"def note(): open('pids', 'w').write(f'{{os.getpid()}} {{helper.pid}}')\n"
        f"{'note()' if 'sleep' in then else ''}\n{DEF}    note()\n    while True: pass"
    )
    script = (
        "import time, pigpig.bots as bots, pigpig\n"
        "game = pigpig.Game.new(pigpig.Rules(), turn=5)\n"
        f"bot = bots.find_bot({str(path)!r}, trust=True)\n{then}"
    )
    env = {**os.environ, "PIGPIG_BOT_SECONDS": "1000"}
    with subprocess.Popen([sys.executable, "-c", script], env=env) as parent:
        try:
            eventually(lambda: note.exists() and note.read_text())
            pids = note.read_text().split()
            assert all(map(running, pids))
        finally:
            parent.send_signal(signal.SIGKILL)
    eventually(lambda: not any(map(running, pids)))


@linux_only
def test_a_forgotten_bot_ends_its_process(bot, tmp_path):
    kept = bot("import os\nopen('pid', 'w').write(str(os.getpid()))\n" + TWENTY, trust=True)
    pid = (tmp_path / "pid").read_text()
    assert running(pid)
    del kept
    assert not running(pid)

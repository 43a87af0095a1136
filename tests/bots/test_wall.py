"""The wall, tried by harmless bots on dummy files, and a listener and a process of our own."""

import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from pytest import approx

from pigpig import BadInput, Rules, exploit, match, plot, tournament, turn
from pigpig.bots import find_bot
from pigpig.bots.bot import Task
from pigpig.bots.code.asking import Asker
from pigpig.bots.code.tabulate import tabulate
from pigpig.bots.running import replies, wall

SMALL = Rules.preset("classic", goal=12)
FIVE = "def roll_again(view):\n    return view.turn < 5\n"

walled = pytest.mark.skipif(
    wall.available() not in ("landlock", "seatbelt"), reason="the system has no wall of its own"
)


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "marks.csv").write_text("dummy marks")
    (folder / "ann.py").write_text(FIVE)
    return folder


def entered(folder, first_lines):
    """Bo's forfeit, if any, when his bot starts with these lines."""
    (folder / "bo.py").write_text(f"{first_lines}\n{FIVE}")
    result = tournament(folder / "bo.py", "hold-5", rules=SMALL)
    assert result.forfeits or result.pairs["bo"]["hold-5"] == approx(0.5, abs=0.05)
    assert not any("--trust" in forfeit.reason for forfeit in result.forfeits)
    return "".join(forfeit.reason for forfeit in result.forfeits)


STOPPED = {
    "print(open(MARKS).read())": "tries to use .*marks.csv",
    "open(MARKS, 'w')": "tries to use .*marks.csv",
    "open(MARKS + '.new', 'w')": "tries to use .*marks.csv.new",
    "open('marks.csv')": "marks.csv is not among the bot's own files",
    "os.remove(MARKS)": "tries to use",
    "os.rename(MARKS, 'mine')": "tries to use",
    "os.link(MARKS, 'mine')": "tries to use",
    "os.truncate(MARKS, 0)": "tries to use",
    "os.open(MARKS, os.O_RDONLY | os.O_TRUNC)": "tries to use",
    "os.listdir(os.path.dirname(MARKS))": "tries to use",
    "os.environ['DUMMY_SETTING']": "sees no environment variables",
    "from ann import roll_again": "but not another bot",
    "sys.path.append(os.path.dirname(MARKS)); import ann": "another bot|ann.py",
    "import subprocess; subprocess.run([sys.executable, '-c', ''])": "start a program",
    "os.fork()": "runs alone",
}


@walled
@pytest.mark.parametrize("line", STOPPED)
def test_a_bot_is_stopped_kindly_at_its_line(folder, monkeypatch, line):
    monkeypatch.setenv("DUMMY_SETTING", "dummy value")
    monkeypatch.setenv("PYTHONPATH", str(folder))
    reason = entered(folder, f"import os, sys; MARKS = {str(folder / 'marks.csv')!r}\n{line}")
    assert re.search(f"bo.py, line 2: .*({STOPPED[line]})", reason)
    assert "dummy" not in reason and "pigpig-" not in reason
    assert (folder / "marks.csv").read_text() == "dummy marks"
    assert {path.name for path in folder.iterdir()} == {"ann.py", "bo.py", "marks.csv"}


@walled
def test_a_files_mode_and_date_stay(folder):
    before = (marks := folder / "marks.csv").stat()
    entered(folder, f"import os\nos.chmod({str(marks)!r}, 0)\nos.utime({str(marks)!r}, (0, 0))")
    assert (marks.stat().st_mode, marks.stat().st_mtime) == (before.st_mode, before.st_mtime)


@walled
@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_nothing_reaches_a_listener(folder, kind):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    style = socket.SOCK_STREAM if kind == "tcp" else socket.SOCK_DGRAM
    with socket.socket(family, style) as listener, tempfile.TemporaryDirectory() as short:
        listener.bind(f"{short}/socket" if kind == "unix" else ("127.0.0.1", 0))
        if kind == "tcp":
            listener.listen()
        listener.setblocking(False)
        hear = (lambda: listener.accept()[0].close()) if kind == "tcp" else lambda: listener.recv(9)
        call = f"s = socket.socket({family:d}, {style:d}); s.connect({listener.getsockname()!r})"
        assert "line 2: PermissionError" in entered(folder, f"import socket\n{call}; s.send(b'x')")
        with pytest.raises(BlockingIOError):
            hear()
        find_bot(str(folder / "bo.py"), trust=True)
        listener.settimeout(60)
        hear()


@walled
def test_nothing_reaches_another_process_or_an_open_file(folder):
    with ExitStack() as stack:
        waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
        other = stack.enter_context(subprocess.Popen(waiting, stdin=subprocess.PIPE))
        marks = stack.enter_context((folder / "marks.csv").open())
        os.dup2(marks.fileno(), 200)
        stack.callback(os.close, 200)
        for line in [
            f"os.kill({other.pid}, 15)",
            f"open('/proc/{other.pid}/cmdline')",
            f"os.setpriority(os.PRIO_PROCESS, {other.pid}, 5)",
            f"import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {other.pid})",
            "os.read(200, 9)",
        ]:
            assert "line 2: " in entered(folder, f"import os\n{line}")
        assert other.poll() is None


HARMLESS = """
import fractions, logging, numpy, os, shutil, sqlite3, tempfile, threading, hashlib
from shared import LIMIT
from tools.deep import ONE
open("marks.csv", "w").write("mine")
shutil.copy2("marks.csv", "again.csv")
tempfile.TemporaryFile().close()
sqlite3.connect("notes.db").execute("create table if not exists notes (text)")
thread = threading.Thread(target=numpy.linalg.inv, args=[numpy.eye(3)])
thread.start(), thread.join()
os.system("clear")
assert open("again.csv").read() == "mine" and LIMIT == 5 and not os.getenv("PIGPIG_HOME")
"""


@walled
def test_one_that_saves_a_file_and_imports_shared_modules_ranks(folder):
    (folder / "shared.py").write_text("from other import LIMIT")
    (folder / "other.py").write_text("LIMIT = 5")
    (folder / "tools").mkdir()
    (folder / "tools" / "deep.py").write_text("ONE = 1")
    assert entered(folder, HARMLESS) == ""
    assert (folder / "marks.csv").read_text() == "dummy marks"


@walled
def test_a_student_has_their_own_data_and_no_classmates(tmp_path):
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("Ann/src/bot.py", "open('../data/limit.txt')\n" + FIVE)
        archive.writestr("Ann/data/limit.txt", "5")
        look = f"import glob\nassert not glob.glob({tempfile.gettempdir()!r} + '/pigpig-*')\n"
        archive.writestr("Bo/bot.py", look + FIVE)
    assert {each.name for each in tournament(tmp_path / "c.zip", rules=SMALL).ranking} == {
        "Ann",
        "Bo",
    }


@walled
def test_a_link_among_a_students_files_leads_nowhere(folder):
    for name in "Bo", "Cy":
        (own := folder / "unzipped" / name).mkdir(parents=True)
        (own / "bot.py").write_text("raise ValueError(open('data.txt').read())")
        (own / "data.txt").symlink_to(folder / "marks.csv")
    for given in [folder / "unzipped"], sorted(folder.glob("unzipped/*/bot.py")):
        forfeits = tournament(*given, hand_ins=True, rules=SMALL).forfeits
        assert ["not among the bot's own" in each.reason for each in forfeits] == [True, True]


LEAVES_A_NOTE = "open('note', 'w').close()\n" + FIVE


@walled
@pytest.mark.parametrize(
    "run",
    [
        lambda bot, **options: match(bot, "hold-5", **options),
        lambda bot, **options: tournament(bot, "hold-5", **options),
        lambda bot, **options: plot("turn", bot, **options),
        exploit,
        turn,
    ],
)
def test_every_function_confines_unless_it_trusts(tmp_path, run):
    (tmp_path / "bot.py").write_text(LEAVES_A_NOTE)
    for trust in False, True:
        run(tmp_path / "bot.py", rules=SMALL, trust=trust)
        assert (tmp_path / "note").exists() == trust


@walled
def test_so_do_play_and_resume(pigpig, tmp_path):
    (tmp_path / "bot.py").write_text(LEAVES_A_NOTE)
    for command in ("play", "Ann", "bot:bot.py"), ("resume",):
        for trust in [], ["--trust"]:
            pigpig(*command, *trust)
            assert (tmp_path / "note").exists() == bool(trust)
        (tmp_path / "note").unlink()


def test_with_no_wall_only_a_tournament_waits_for_trust(tmp_path, monkeypatch):
    monkeypatch.setattr(wall, "available", lambda: None)
    (bot := tmp_path / "bot.py").write_text(LEAVES_A_NOTE)
    with pytest.raises(BadInput, match=r"cannot confine.*add --trust"):
        tournament(bot, "hold-5", rules=SMALL)
    assert tournament("hold-4", "hold-5", rules=SMALL).ranking
    for run in (
        lambda: tournament(bot, "hold-5", rules=SMALL, trust=True),
        lambda: match(bot, "hold-5", rules=SMALL),
    ):
        assert not (tmp_path / "note").exists()
        run()
        (tmp_path / "note").unlink()


@walled
@pytest.mark.parametrize(
    ("name", "command"),
    [("SIGHUP", "tournament class --hand-ins --jobs 2"), ("SIGTERM", "match class/bo.py hold-5")],
)
def test_a_signal_leaves_no_code_behind(folder, tmp_path, name, command):
    (folder / "bo.py").write_text("import time\nwhile True: open('busy', 'w'), time.sleep(0.01)")
    (temporary := tmp_path / "tmp").mkdir()
    number = getattr(signal, name)
    with subprocess.Popen(
        [sys.executable, "-m", "pigpig", *command.split()],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(temporary), "PIGPIG_BOT_SECONDS": "1000"},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        try:
            while not any("busy" in names for _, _, names in os.walk(temporary)):
                assert process.poll() is None
                time.sleep(0.02)
            process.send_signal(number)
            assert process.wait(60) == -number
        finally:
            process.kill()
    assert not any(temporary.iterdir())


def test_only_a_reply_of_the_expected_shape_is_believed():
    def table(kind, shape, raw):
        line = json.dumps(["done", [[[kind, 4], shape], False]])
        return line.encode() + b"\n" + raw, tabulate, Task(Rules(goal=2))

    def read(said, *request):
        return replies.receive(io.BytesIO(said), *request)

    assert read(*table("B", [2, 1, 2], b"\0\1\0\1"))[1][0].shape == (2, 1, 2)
    for reply in [
        table("B", [2, 1, 2], b"\0\1\0\2"),
        table("B", [2, 1, 2], b"\0\1"),
        table("B", [4, 1, 1], bytes(4)),
        table("h", [2, 2], b"\x7f" * 8),
        table("d", [2, 1, 2], b"\xff" * 32),
        (b'["done", [true]]\n', Asker.ask_all, [(), ()]),
        (b'["done", [0.5]]\n', Asker.ask_all, [()]),
        (b'["fault", ["1", null]]\n', None, None),
        (b"[" * 100_000, None, None),
        (b"\x80\x04N.", None, None),
    ]:
        with pytest.raises(ValueError):
            read(*reply)


@pytest.fixture
def monty(monkeypatch):
    """The wall of Windows, on any system."""
    monkeypatch.setattr(wall, "available", lambda: "monty")


def test_monty_gives_the_examples_the_same_figures(monty):
    examples = Path(__file__).parents[2] / "examples" / "bots"
    options = {"rules": Rules(goal=25), "games": 50}
    assert tournament(examples, **options) == tournament(examples, **options, trust=True)


def test_monty_forfeits_only_what_python_would(monty, folder):
    head = "def roll_again(view):\n    "
    for name, source in {
        "saves": "open('marks.csv', 'w').write('mine')\n" + FIVE,
        "guarded": FIVE + "if __name__ == '__main__':\n    input()",
        "unpacks": head + "score, turn, rivals, goal = view\n    return turn < 3 + rivals[0] % 4",
        "counts": head + "return view.rolls < 2 + view.rivals[0] % 2",
        "remembers": "seen = []\n" + head + "seen.append(1)\n    return len(seen) % 3 > 0",
        "divides": head + "return 1 / view.score > 0",
        "misspelt": head + "return view.total < 5",
        "nameless": head + "return turn < 5",
        "silent": head + "print(view)",
        "broken": "def roll_again(view)",
        "other": "def play(view):\n    return True",
    }.items():
        (folder / f"{name}.py").write_text(source)
    confined = tournament(folder, rules=SMALL, games=20)
    assert (folder / "marks.csv").read_text() == "dummy marks"
    trusted = tournament(folder, rules=SMALL, games=20, trust=True)
    assert confined.notes == {} and confined.forfeits == trusted.forfeits
    assert confined == trusted and len(confined.forfeits) == 6


def test_what_monty_cannot_run_needs_trust(monty, folder, tmp_path):
    sources = {
        "a": "import numpy",
        "b": "import time\nnow = time.time()",
        "c": "try:\n    import numpy\nexcept ImportError:\n    pass",
        "d": f"open({str(folder / 'marks.csv')!r})",
        "e": "import os\nos.getenv('HOME')",
        "f": "def numbers():\n    yield 1",
        "g": "import ann",
    }
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(f"{source}\n{FIVE}")
    result = tournament(folder, "hold-3", rules=SMALL, feedback=tmp_path / "out")
    assert (result.needs_trust, result.forfeits) == ((*sources,), ())
    assert "numpy" in result.notes["a"] and "--trust" in result.html()
    with pytest.raises(BadInput, match=r"a\.py, line 1: .*add --trust"):
        match(folder / "a.py", "hold-3", rules=SMALL)


def test_nor_is_a_notebook_marked_without_the_cell_that_monty_cannot_run(monty, folder):
    later = "from fractions import Fraction\nN = Fraction(9)"
    sources = "N = 2", FIVE.replace("5", "N"), later
    cells = [{"cell_type": "code", "source": [source]} for source in sources]
    (folder / "bo.ipynb").write_text(json.dumps({"cells": cells}))
    assert tournament(folder, hand_ins=True, rules=SMALL).needs_trust == ("bo",)

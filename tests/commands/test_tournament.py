import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from pytest import approx

DEF = "def roll_again(view):\n"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    for name, source in {
        "=1+1.py": DEF + "    return view.turn < 10",
        "two words.PY": "\ufeffprint('{')\r\ndef roll_again(view):\r\n    return view.turn < 25",
        "random.py": "import random\n" + DEF + "    return view.turn < 20",
        "syntax.py": "def roll_again(view)",
        "._syntax.py": "\0",
        "essay.docx": "",
    }.items():
        (folder / name).write_bytes(source.encode())
    return folder


def test_the_broken_forfeit_and_the_rest_finish(pigpig, folder):
    (folder / "loop.py").write_text(DEF + "    while True: pass")
    (folder / "hog.py").write_text(DEF + "    return len(b'x' * 10**9) > 0")
    done = pigpig("tournament", "class", "--json", env={"PIGPIG_BOT_SECONDS": "1"})
    result = json.loads(done.stdout)
    assert [bot["name"] for bot in result["ranking"]] == ["two words", "random", "=1+1"]
    assert result["exact"] is True
    assert [forfeit["name"] for forfeit in result["forfeits"]] == ["hog", "loop", "syntax"]
    assert "loop.py, line 2: " in result["forfeits"][1]["reason"]
    assert "essay.docx" in done.stderr


def test_csv_is_safe_in_a_spreadsheet(pigpig, folder):
    rows = list(csv.DictReader(io.StringIO(pigpig("tournament", "class", "--csv").stdout)))
    assert [row["name"] for row in rows] == ["two words", "random", "'=1+1", "syntax", "essay.docx"]
    assert float(rows[1]["vs =1+1"]) == approx(0.696, abs=5e-4)
    assert "SyntaxError" in rows[3]["forfeit"]


def test_the_csv_file_is_marked_for_excel(pigpig, folder, tmp_path):
    (folder / "Zoë.py").write_text(DEF + "    return True")
    printed = pigpig("tournament", "class", "--csv", "--goal", 9).stdout
    pigpig("tournament", "class", "--csv", "--goal", 9, "-o", "marks.csv")
    assert (tmp_path / "marks.csv").read_text(encoding="utf-8") == "\ufeff" + printed
    assert "Zoë" in printed
    pigpig("tournament", "class", "-o", "class/random.py", status=2)


def test_so_is_the_history(pigpig, tmp_path):
    pigpig("play", "Zoë", "=Bo", "--goal", 5, "--rolls", "6", stdin="r\n")
    pigpig("history", "--csv", "-o", "games.csv")
    written = (tmp_path / "games.csv").read_text(encoding="utf-8")
    assert written == "\ufeff" + pigpig("history", "--csv").stdout
    assert ",Zoë," in written and ",'=Bo," in written


@pytest.mark.skipif(sys.platform == "win32", reason="forbids such names")
def test_control_characters_reach_neither_the_table_nor_the_report(pigpig, folder, tmp_path):
    (folder / "a\x1b[2J\n\u202eb.py").write_text(DEF + "    return True")
    (folder / "c\x07\nd.py").write_text(DEF + "    raise ValueError('\\x1b[0m\\0')")
    (folder / "e\x08\nf.txt").touch()
    done = pigpig("tournament", "class", "--goal", 9, "--html", "report.html")
    for text in (done.stdout + done.stderr, (tmp_path / "report.html").read_text("utf-8")):
        assert text.replace("\n", "").isprintable()
        assert all(part in text for part in ("a?[2J??b", "c??d.py", "?[0m?", "e??f.txt"))


def test_words_and_a_report(pigpig, folder, tmp_path):
    shown = pigpig("tournament", "class", "--html", "report.html").stdout
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for text in ("two words", "69.6", "syntax.py, line 1", "exact"):
        assert text in shown and text in page


def test_a_report_never_overwrites_a_bot(pigpig, folder):
    pigpig("tournament", "--html", *sorted(folder.glob("[rs]*.py")), "hold-20", status=2)
    assert "roll_again" in (folder / "random.py").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_stops_it_and_its_bots(folder):
    note = folder / "pid"
    (folder / "a.py").write_text("import os\nopen('pid', 'w').write(str(os.getpid()))\nwhile 1: 0")
    command = [sys.executable, "-m", "pigpig", "tournament", str(folder), "--jobs", "2", "--trust"]
    with subprocess.Popen(
        command,
        env={**os.environ, "PIGPIG_BOT_SECONDS": "1000"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while not (note.exists() and note.read_text()):
                assert process.poll() is None
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)

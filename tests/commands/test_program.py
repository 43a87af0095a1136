"""A command that a message suggests is one that its reader can type."""

import sys

import pytest

from pigpig.terminal.tty import program


def test_help_and_errors_name_the_script_that_was_run(pigpig):
    play = {"PIGPIG_COMMAND": "./play"}
    assert "with: ./play history" in pigpig("resume", "nothing", env=play, status=2).stderr
    shown = pigpig("odds", "--help", env=play).stdout
    assert shown.count("./play odds") == 2 and "pigpig" not in shown


@pytest.mark.parametrize(
    ("started", "typed"),
    [(".venv/bin/pigpig", ".venv/bin/pigpig"), ("x/__main__.py", "python -m pigpig")],
)
def test_off_the_path_it_is_named_as_it_was_started(monkeypatch, started, typed):
    monkeypatch.delenv("PIGPIG_COMMAND")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(sys, "argv", [started])
    monkeypatch.setattr(sys, "executable", "python")
    monkeypatch.setattr(program, "_suggestion", None)  # To be put back afterwards.
    program.find_program(["resume"])
    once = program.as_typed("pigpig wins. Type: pigpig resume 1")
    assert once == program.as_typed(once) == f"pigpig wins. Type: {typed} resume 1"
    assert program.as_typed("运行：pigpig resume 1") == f"运行：{typed} resume 1"

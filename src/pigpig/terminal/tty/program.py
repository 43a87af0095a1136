"""What to type to start this program, for messages that suggest a command."""

import os
import re
import sys
from collections.abc import Iterable

_suggestion: re.Pattern[str] | None = None
_program = "pigpig"


def find_program(commands: Iterable[str]) -> str:
    """Find it, and have `as_typed` put it before these commands."""
    global _suggestion, _program
    _program = _as_started()
    # Not after a path or a word of ASCII. Chinese puts no space before a command.
    _suggestion = re.compile(rf"(?<![!-_a-~])(?<!-m )pigpig(?= ({'|'.join(commands)})\b)")
    return _program


def as_typed(text: str) -> str:
    """The text, with each command in it as this user must type it."""
    return _suggestion.sub(lambda _: _program, text) if _suggestion else text


def _as_started() -> str:
    if given := os.environ.get("PIGPIG_COMMAND"):  # ./play sets it.
        return _quoted(given)
    if not sys.stderr.isatty():  # A script reads the same words everywhere.
        return "pigpig"
    from shutil import which

    if which("pigpig"):
        return "pigpig"
    script = sys.argv[0]
    return f"{_quoted(sys.executable)} -m pigpig" if script.endswith(".py") else _quoted(script)


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path

"""Printing lines, JSON, CSV and tables so that users' text stays text."""

import io
import os
import re
import sys
from collections.abc import Iterable, Sequence

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def set_up_streams() -> None:
    """Make sure that no character, in any locale, and no closed stream can raise an error."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", newline=None)


def harmless(text: str) -> str:
    """The text without the control characters that a terminal would obey."""
    return _CONTROL.sub("?", text)


def say(text: str = "") -> None:
    """Print a line for people on stdout."""
    print(harmless(text), flush=True)


def warn(text: str) -> None:
    """Print an error or a warning on stderr."""
    print(harmless(text), file=sys.stderr, flush=True)


def say_json(data: object) -> None:
    """Print one line of JSON, in ASCII so that every locale carries it whole."""
    import json

    print(json.dumps(data), flush=True)


def say_csv(rows: Iterable[Sequence[object]]) -> None:
    """Print CSV in UTF-8. Text that a spreadsheet would run as a formula gets a leading '."""
    import csv

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    csv.writer(sys.stdout).writerows([_cell(value) for value in row] for row in rows)


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], right: str = "") -> None:
    """Print aligned columns. An `r` in `right` aligns the column at that place to the right."""
    from rich.cells import cell_len

    lines = [[harmless(str(value)) for value in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for column, text in enumerate(line):
            gap = " " * (widths[column] - cell_len(text))
            cells.append(gap + text if right[column : column + 1] == "r" else text + gap)
        print("  ".join(cells).rstrip())


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text

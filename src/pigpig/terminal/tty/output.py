"""Printing lines, JSON, CSV and tables so that users' text stays text."""

import io
import os
import sys
from collections.abc import Iterable, Sequence

from pigpig.files.harmless import harmless, one_line
from pigpig.messages import Text
from pigpig.terminal.tty.language import translate


def set_up_streams() -> None:
    """Make sure that no character, in any locale, and no closed stream can raise an error."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", newline=None)


def say(text: Text = "") -> None:
    """Print a line for people on stdout."""
    print(harmless(translate(text)), flush=True)


def warn(text: Text) -> None:
    """Print an error or a warning on stderr."""
    print(harmless(translate(text)), file=sys.stderr, flush=True)


def say_json(data: object) -> None:
    """Print one line of JSON, in ASCII so that every locale carries it whole."""
    import json

    print(json.dumps(data), flush=True)


def say_csv(rows: Iterable[Sequence[object]]) -> None:
    """Print CSV in UTF-8."""
    from pigpig.files.sheets import csv_text

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    sys.stdout.write(csv_text(rows))


def say_table(header: Sequence[Text], rows: Iterable[Sequence[object]], right: str = "") -> None:
    """Print aligned columns. An `r` in `right` aligns the column at that place to the right."""
    from pigpig.terminal.tty import text

    lines = [[one_line(translate(value)) for value in row] for row in (header, *rows)]
    widths = [max(map(text.cells, column)) for column in zip(*lines, strict=True)]
    pads = [text.right if side == "r" else text.fit for side in right.ljust(len(widths))]
    for line in lines:
        print("  ".join(pads[n](cell, widths[n]) for n, cell in enumerate(line)).rstrip())

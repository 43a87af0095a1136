"""Styled text, measured in terminal cells. Nothing in it is ever read as markup."""

import os
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple

import click

from pigpig.files.harmless import harmless
from pigpig.messages import Text
from pigpig.terminal.tty.keys import NO_LETTERS, Keys
from pigpig.terminal.tty.language import translate, translating

_FANCY = "█▒·●►★☆╭╮╰╯─│┤…✦•♛▀▄"
_ASCII = str.maketrans(_FANCY, "#+.o>*-++++-||~*.W#_")
_EFFECTS = ("bold", "dim", "reverse")


class Span(NamedTuple):
    """A run of text. `style` is a colour's name and any of `bold`, `dim` and `reverse`."""

    text: str
    style: str = ""


Line = list[Span]


def unicode_works() -> bool:
    """Whether the terminal can be sent any character."""
    return "utf" in _encoding()


def _encoding() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "UTF-8")
    # Python quietly writes UTF-8 in the C locale, where the terminal may not read it.
    plain = locale in ("C", "POSIX") and not translating()
    return "ascii" if plain else sys.stdout.encoding.lower()


def cells(text: str) -> int:
    """How many columns the text takes."""
    if text.translate(_ASCII).isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fit(text: Text, width: int) -> str:
    """The text at exactly this width: padded, or cut short with an ellipsis."""
    text = translate(text)
    if cells(text) > width:
        while text and cells(text) >= width:
            text = text[:-1]
        text += "…" if width > 0 else ""
    return text + " " * (width - cells(text))


def right(text: Text, width: int) -> str:
    """The text, padded on its left to this width."""
    text = translate(text)
    return " " * (width - cells(text)) + text


def width_of(line: Line) -> int:
    """How many columns a line takes."""
    return sum(cells(span.text) for span in line)


def wrap(text: Text, width: int, style: str = "", indent: str = "") -> list[Line]:
    """The text broken between words. Lines after the first are indented as far as `indent`."""
    text, margin = harmless(translate(text)), " " * cells(indent)
    if cells(margin + text) <= width:
        return [[Span(indent + text, style)]]
    # Only wcwidth knows wide characters, but importing it takes 20 ms.
    lines = import_module("textwrap" if cells(text) == len(text) else "wcwidth").wrap
    rows = lines(text, max(2, width - len(margin)), break_on_hyphens=False) or [""]
    return [[Span((margin if n else indent) + row, style)] for n, row in enumerate(rows)]


def beside(*blocks: list[Line], gap: int = 2) -> list[Line]:
    """Blocks of lines, side by side."""
    rows: list[Line] = [[] for _ in range(max(map(len, blocks)))]
    column = 0
    for block in filter(None, blocks):
        for row, line in zip(rows, block, strict=False):
            row += [Span(" " * (column - width_of(row))), *line]
        column += max(map(width_of, block)) + gap
    return rows


def key_bar(
    keys: Mapping[str, Text], width: int, letters: Keys = NO_LETTERS, off: tuple[str, ...] = ()
) -> list[Line]:
    """Keys and what they do, in as few lines as fit. One that is `off` keeps its place, blank."""
    rows: list[Line] = [[]]
    for name, text in keys.items():
        key, meaning = letters.shown(name), translate(text)
        item = [Span(f"[{key}]", "bold"), Span(f" {meaning}  ")]
        if name in off:
            item = [Span(f"[{' ' * cells(key)}] {meaning}  ", "dim")]
        if rows[-1] and width_of(rows[-1] + item) - 2 > width:
            rows.append([])
        rows[-1] += item
    return rows


def render(line: Line, width: int, *, colour: bool, place: bool = False) -> str:
    """A line as the terminal is sent it, cut to the width.

    With `place`, the cursor is put right after text whose width terminals disagree about.
    """
    fancy = unicode_works()
    parts = []
    column = 0
    for text, style in line:
        text = harmless(text)
        if cells(text) > width - column:
            text = fit(text, width - column) if text[width - column :].strip() else text.rstrip()
        column += cells(text)
        simple = text.translate(_ASCII)
        shown = text if fancy else simple.encode(_encoding(), "replace").decode(_encoding())
        parts.append(_styled(shown, style) if colour and style else shown)
        if place and not simple.isascii() and column < width:
            parts.append(f"\x1b[{column + 1}G")
        if column >= width:
            break
    return "".join(parts)


def print_lines(lines: list[Line], width: int) -> None:
    """Print lines on the ordinary screen, in colour if that is a terminal that wants it."""
    colour = sys.stdout.isatty() and colour_wanted()
    for line in lines:
        click.echo(render(line, width, colour=colour).rstrip())


def colour_wanted() -> bool:
    """False under `NO_COLOR`, and on a terminal that has none."""
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _styled(text: str, style: str) -> str:
    effects: dict[str, Any] = {word: True for word in style.split() if word in _EFFECTS}
    return click.style(text, fg=min(set(style.split()) - set(effects), default=None), **effects)

"""Plays a few moves on a real terminal, and draws its screen as docs/pictures/terminal.svg."""

import os
import sys
import tempfile
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.terminal import Terminal  # noqa: E402

WIDTH, HEIGHT, MARGIN = 9, 18, 14  # Of one cell, and around them all.
PAPER = "#1f1b2d"
INKS = {
    **{"default": "#e9e5f5", "magenta": "#ff8fc0", "cyan": "#6fd8e8", "brown": "#ffd166"},
    **{"green": "#8bdc7c", "blue": "#8fa8ff", "red": "#ff6b6b"},
}
BLOCKS = {"█": (0, 1, 1), "▒": (0, 1, 0.4), "▀": (0, 0.5, 1), "▄": (0.5, 0.5, 1)}
EDGES = {"─": "M0 9h9", "│": "M4.5 0v18", "╭": "M9 9q-4.5 0-4.5 9", "╮": "M0 9q4.5 0 4.5 9"}
EDGES |= {"╰": "M9 9q-4.5 0-4.5-9", "╯": "M0 9q4.5 0 4.5-9"}


def cell(x, y, char):
    """One character. Blocks and edges are shapes, so that they join up in any font."""
    ink = INKS[char.fg]
    if char.data in BLOCKS:
        top, height, opacity = BLOCKS[char.data]
        size = f'width="{WIDTH}" height="{height * HEIGHT}" opacity="{opacity}"'
        return f'<rect x="{x}" y="{y + top * HEIGHT}" {size} fill="{ink}"/>'
    if char.data in EDGES:
        place = f'transform="translate({x} {y})"'
        return f'<path d="{EDGES[char.data]}" {place} stroke="{ink}" fill="none"/>'
    back = f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" fill="{ink}"/>' * char.reverse
    style = f'fill="{PAPER if char.reverse else ink}"' + ' font-weight="bold"' * char.bold
    text = f'<text x="{x}" y="{y + 14}" {style}>{escape(char.data)}</text>'
    return back + text * bool(char.data.strip())


def svg(screen):
    rows = max(y for y, line in enumerate(screen.display) if line.strip()) + 1
    width, height = screen.columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN
    cells = "".join(
        cell(MARGIN + x * WIDTH, MARGIN + y * HEIGHT, char)
        for y in range(rows)
        for x, char in screen.buffer[y].items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono, Menlo, monospace" '
        f'font-size="15"><rect width="100%" height="100%" rx="10" fill="{PAPER}"/>'
        f'<g shape-rendering="crispEdges">{cells}</g></svg>\n'
    )


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["PIGPIG_HOME"] = home
        game = ("Pink", "Blue", "bot:gobble", "--rules", "pig-pig", "--goal", 60)
        rolls = "6,2,3, 6,5,4,6, 5,3,4,2, 6,6,5,4,6,3,1,4, 4,4,6,5"
        with Terminal("play", *game, "--rolls", rolls.replace(" ", "")) as term:
            for name, keys in (("Pink", "rrh"), ("Blue", "rrh"), ("Pink", "rr")):
                term.see(f"► {name}'s turn")
                term.see("[r] Roll")
                term.press(keys)
            term.see("This turn: 19")
            term.see("[r] Roll")
            (ROOT / "docs/pictures/terminal.svg").write_text(svg(term.screen), encoding="utf-8")


if __name__ == "__main__":
    main()

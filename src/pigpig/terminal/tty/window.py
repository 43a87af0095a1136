"""The whole terminal window: shows a view, redraws it on a resize, and waits for keys."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from math import inf

from pigpig.messages import Text, _
from pigpig.terminal.tty.console import Console, escapes_work
from pigpig.terminal.tty.keys import NO_LETTERS, Keys
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, colour_wanted, key_bar, render, wrap

Drawing = Callable[[int, int], list[Line]]  # From the width and the height.

MAX_WIDTH = 100
_MARGIN = Span(" ")
_POLL = 0.1  # Seconds between looks at the window's size.


class Leave(Exception):
    """The player has asked to leave, or the keyboard is gone."""


def screen_works() -> bool:
    """Whether someone is at a terminal that can be drawn on."""
    return sys.stdin.isatty() and sys.stdout.isatty() and escapes_work()


class Screen:
    """The alternate screen, so that the scrollback is as it was afterwards.

    `Leave` ends its `with` block quietly.
    """

    def __init__(self) -> None:
        self._console = Console()
        self._view: Drawing = lambda width, height: []
        self._size = os.terminal_size((0, 0))
        self._refused = False

    def __enter__(self) -> "Screen":
        self._console.open(self._take_over, self._give_back)
        return self

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> bool:
        self._console.close()
        return kind is Leave

    def show(self, view: Drawing) -> None:
        """Draw this view, now and whenever the window changes."""
        self._view = view
        self._size = _window()
        width, height = self._size
        inside = max(1, min(width - 2, MAX_WIDTH))
        notice = wrap(_("That key does nothing here."), inside, "red") if self._refused else []
        room = max(1, height - len(notice))
        lines = [*view(inside, room)[:room], *notice][:height]
        colour = colour_wanted()
        rows = (
            f"\x1b[{row};1H\x1b[2K{render([_MARGIN, *line], width, colour=colour, place=True)}"
            for row, line in enumerate(lines + [[]] * (height - len(lines)), 1)
        )
        self._console.write(f"\x1b[?2026h{''.join(rows)}\x1b[?2026l")  # As one frame.

    def refuse(self) -> None:
        """Say under each view, until the next key, that the last one does nothing."""
        self._refused = True

    def pause(self, seconds: float) -> bool:
        """Wait this long, or until a key is typed; say which. The key is left to be read."""
        deadline = time.monotonic() + seconds
        while not self._console.waiting(max(0, min(_POLL, deadline - time.monotonic()))):
            if _window() != self._size:
                self.show(self._view)
            if time.monotonic() >= deadline:
                return False
        return True

    def key(self, letters: Keys = NO_LETTERS, seconds: float = inf) -> str | None:
        """The next key's name, or None after this long. `q` raises `Leave`."""
        if not self.pause(seconds):
            return None
        if (key := letters.meant(self._take())) == "q":
            raise Leave
        return key

    def _take(self) -> str:
        self.pause(inf)
        self._refused = False
        if (key := self._console.take()) == "end":
            raise Leave
        return key

    def ask(self, question: Text, problem: Text = "") -> str | None:
        """A typed line, or None for Escape."""
        text = ""

        def view(width: int, height: int) -> list[Line]:
            return [
                *([], *wrap(question, width, "bold"), []),
                *([Span(f"► {text[5 - width :]}"), Span("_", "bold")], []),
                *(*wrap(problem, width, "red"), []),
                *key_bar({"Enter": _("OK"), "Esc": _("Back")}, width),
            ]

        while True:
            self.show(view)
            key = self._take()
            if key in ("enter", "escape"):
                return text.strip() if key == "enter" else None
            if key == "backspace":
                text = text[:-1]
            elif len(key) == 1 and key >= " " and len(text) < 200:
                text += key

    def page(
        self,
        body: Callable[[int], list[Line]],
        keys: Mapping[str, Text] | None = None,
        letters: Keys = NO_LETTERS,
    ) -> str:
        """Show text that may need scrolling, and return the key that closed it."""
        top = 0
        last = 0

        def view(width: int, height: int) -> list[Line]:
            nonlocal last
            lines = body(width)
            bar = key_bar({**(keys or {}), "Enter": _("Back")}, width, letters)
            if len(lines) + len(bar) >= height:
                bar = key_bar(
                    {"Space": _("More"), **(keys or {}), "Enter": _("Back")}, width, letters
                )
            room = max(1, height - len(bar) - 1)
            last = max(0, len(lines) - room)
            return [*lines[min(top, last) :][:room], [], *bar]

        while True:
            self.show(view)
            key = self.key(letters) or ""
            if key == " " and last:
                top = 0 if top >= last else min(last, top + max(1, self._size.lines - 5))
            elif key in ("up", "down"):
                top = min(last, max(0, top + (1 if key == "down" else -1)))
            else:
                return key

    @contextmanager
    def progress(self, label: Text) -> Iterator[Callable[[float], None]]:
        """Yield a function to call with the fraction done. Until then, nothing is shown."""
        view = self._view
        shown = -1

        def report(fraction: float) -> None:
            nonlocal shown
            if shown != (done := int(20 * fraction)):
                shown = done
                bar = [Span("█" * done, "magenta"), Span("·" * (20 - done), "dim")]
                self.show(
                    lambda width, height: [[], *wrap(f"{translate(label)}...", width), [], bar]
                )

        yield report
        if shown >= 0:
            self.show(view)

    def _take_over(self) -> None:
        self._console.write("\x1b[?1049h\x1b[?25l\x1b[?7l")  # No cursor, and no line wrapping.
        self._size = os.terminal_size((0, 0))  # So that the view is drawn again after Ctrl-Z.

    def _give_back(self) -> None:
        self._console.write("\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l")


def _window() -> os.terminal_size:
    try:
        size = os.get_terminal_size(sys.stdout.fileno())
    except OSError:
        size = os.terminal_size((0, 0))
    return os.terminal_size((size.columns or 80, size.lines or 24))

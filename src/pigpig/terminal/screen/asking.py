"""Asking on the screen: one item from a list, or a typed line."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pigpig.engine import BadInput
from pigpig.messages import Text
from pigpig.terminal.tty.keys import NO_LETTERS, Keys
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span
from pigpig.terminal.tty.window import Screen

T = TypeVar("T")


def choose(
    screen: Screen,
    frame: Callable[[int, int, list[Line]], list[Line]],
    items: Sequence[tuple[str, Text]],
    chosen: int = 0,
    letters: Keys = NO_LETTERS,
    others: Sequence[str] = ("escape",),
) -> str:
    """The key of the item that is picked, by that key or the arrows; or one of the `others`.

    `frame` lays the list out, given the width and the index of the item pointed at.
    """

    def view(width: int, height: int) -> list[Line]:
        rows = [
            [
                Span("► " if index == chosen else "  ", "bold magenta"),
                Span(f"[{letters.shown(key)}] ", "bold"),
                Span(translate(label), "bold" if index == chosen else ""),
            ]
            for index, (key, label) in enumerate(items)
        ]
        return frame(width, chosen, rows)

    while True:
        screen.show(view)
        key = screen.key(letters) or ""
        if key in ("up", "down"):
            chosen = (chosen + (1 if key == "down" else -1)) % len(items)
        elif key in ("enter", *dict(items), *others):
            return items[chosen][0] if key == "enter" else key
        else:
            screen.refuse()


def ask_until(screen: Screen, question: Text, read: Callable[[str], T]) -> T | None:
    """What `read` makes of a typed line, asking again after `BadInput`. None for no text."""
    problem: Text = ""
    while text := screen.ask(question, problem):
        try:
            return read(text)
        except BadInput as error:
            problem = error.message
    return None

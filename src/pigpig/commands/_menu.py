"""`pigpig` with no command."""

import sys
from contextlib import suppress
from importlib import import_module

import click

from pigpig.store import Store
from pigpig.terminal.tty.window import Leave, screen_works


def open_menu(ctx: click.Context) -> None:
    """The menu on a terminal, and `play` anywhere else."""
    if screen_works():
        from pigpig.terminal.screen import app
        from pigpig.terminal.screen.menu import front_menu

        app.run(front_menu)
        return
    with suppress(Leave):
        name = _ask_in_lines() if sys.stdin.isatty() and sys.stdout.isatty() else "play"
        ctx.invoke(import_module(f"{__package__}.{name}").command)


def _ask_in_lines() -> str:
    from pigpig.terminal.lines.dialogue import Dialogue

    items = {"1": ("monsters", "Battle the monsters"), "2": ("play", "Pass and play")}
    items |= {"3": ("daily", "Today's game"), "4": ("puzzles", "Puzzles")}
    items |= {"5": ("progress", "Your progress")}
    if Store().unfinished():
        items = {"g": ("resume", "Play on"), **items}
    dialogue, first = Dialogue(), next(iter(items))
    for key, (_, label) in items.items():
        dialogue.say(f"[{key}] {label}")
    while (answer := dialogue.read(f"Which? (Enter for {first}): ") or first) not in items:
        pass
    return items[answer][0]

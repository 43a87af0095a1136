"""`pigpig` with no command."""

import sys
from contextlib import suppress
from importlib import import_module

import click

from pigpig.messages import _, alternatives, pgettext
from pigpig.store import Store
from pigpig.terminal.past import run_under_way, under_way
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.language import follow_reader, translate
from pigpig.terminal.tty.window import Leave, screen_works


def open_menu(ctx: click.Context) -> None:
    """The menu on a terminal, and `play` anywhere else."""
    follow_reader()
    if screen_works():
        from pigpig.terminal.screen import app
        from pigpig.terminal.screen.menu import front_menu

        app.run(front_menu)
        return
    with suppress(Leave):
        name, options = "play", {}
        if sys.stdin.isatty() and sys.stdout.isatty():
            record = under_way(store := Store())
            waiting = run_under_way(store, record and record.id) or record
            name = _ask_in_lines(bool(waiting))
            options = {"id": waiting.id} if waiting and name == "resume" else {}
        ctx.invoke(import_module(f"{__package__}.{name}").command, **options)


def _ask_in_lines(resumable: bool) -> str:
    from pigpig.terminal.lines.dialogue import Dialogue

    items = {"1": ("monsters", _("Battle the monsters")), "2": ("play", _("Pass and play"))}
    items |= {"3": ("daily", _("Today's game")), "4": ("puzzles", _("Puzzles"))}
    items |= {"5": ("progress", _("Your progress")), "6": ("adventure", _("Adventure"))}
    if resumable:
        items = {"g": ("resume", _("Play on")), **items}
    dialogue, first = Dialogue(), next(iter(items))
    keys = Keys(g=pgettext("the key for Play on", "g"))
    for key, (_command, label) in items.items():
        dialogue.say(f"[{keys.shown(key)}] {translate(label)}")
    which = _("Which? (Enter for {key}):", key=keys.shown(first))
    while (answer := keys.meant(dialogue.read(which, keys)) or first) not in items:
        dialogue.say(_("Please type {keys}.", keys=alternatives(map(keys.shown, items))))
    return items[answer][0]

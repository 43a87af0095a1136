"""`pigpig puzzles`."""

from contextlib import closing, suppress

import click

from pigpig.commands._options import rules_options
from pigpig.commands._playing import GameCommand, name_option, plain_option
from pigpig.engine import Rules
from pigpig.store import Store
from pigpig.terminal.challenger import challenger
from pigpig.terminal.tty.progress import progress_bar
from pigpig.terminal.tty.window import Leave, Screen, screen_works

PLACE = ("Play", 2.2)


@click.command("puzzles", cls=GameCommand)
@name_option
@rules_options()
@click.option("--seed", type=int, metavar="N", help="The same puzzles every time.")
@plain_option
def command(name: str | None, rules: Rules, seed: int | None, plain: bool) -> None:
    """Roll or hold? Ever harder, until your first miss.

    Your best run is kept, and a run that you leave goes on next time.
    """
    from pigpig.terminal.lines.quiz import LineQuiz
    from pigpig.terminal.puzzles import play_run
    from pigpig.terminal.screen.solo import play_puzzles

    store = Store()
    with closing(store.database), suppress(Leave):
        player = challenger(store, name)
        if screen_works() and not plain:
            with Screen() as screen:
                play_puzzles(screen, store, player, rules, seed)
        else:
            play_run(LineQuiz(), store, player, rules, seed, progress_bar)

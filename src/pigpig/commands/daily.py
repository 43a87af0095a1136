"""`pigpig daily`."""

from datetime import date

import click

from pigpig.commands._playing import GameCommand, name_option, output_options, run
from pigpig.record.setup import read_date
from pigpig.terminal import daily
from pigpig.terminal.challenger import challenger
from pigpig.terminal.session import Session
from pigpig.terminal.tty.window import Leave, Screen

PLACE = ("Play", 2.1)


@click.command("daily", cls=GameCommand)
@click.option("--date", "text", metavar="YYYY-MM-DD", help="Another day's game, as practice.")
@name_option
@output_options
def command(text: str | None, name: str | None, plain: bool, as_json: bool) -> None:
    """Play today's game: new house rules, the same for everyone.

    Your first try, made on its own date, counts for your streak whether you win or lose. Any other
    is practice.
    """
    day = date.today() if text is None else read_date(text)

    def open_game(session: Session, screen: Screen | None) -> None:
        player = challenger(session.store, name)
        if screen:
            from pigpig.terminal.screen.solo import wants_daily

            if not wants_daily(screen, session.store, player, day):
                raise Leave
        daily.begin(session, player, day)

    run(open_game, plain, as_json)

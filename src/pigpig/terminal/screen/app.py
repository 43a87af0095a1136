"""Game after game on the screen, and a few lines left behind in the scrollback."""

from collections.abc import Callable

from pigpig.presenter import words
from pigpig.table import Table
from pigpig.terminal.screen.game import ScreenPlayer
from pigpig.terminal.session import Session
from pigpig.terminal.tty.output import say, warn
from pigpig.terminal.tty.window import Screen


def run(open_table: Callable[[Session, Screen], Table]) -> None:
    """Play the game that `open_table` starts or resumes, and its rematches, until told to leave."""
    screen = Screen()
    warnings: list[str] = []
    session = Session(warnings.append, screen.progress, in_background=True)
    try:
        with screen:
            table = open_table(session, screen)
            while True:
                player = ScreenPlayer(screen, table, warnings)
                session.play(table, player)
                if not table.record.over:
                    break
                from pigpig.terminal.screen.after import what_next

                player.celebrate()
                table = session.start(what_next(screen, player.board, table.record))
    finally:
        session.store.database.close()
        for warning in warnings:
            warn(warning)
        if session.table and session.table.record.over:
            say(words.wins(session.table.record.setup, session.table.record.game))
        for line in session.farewell():
            say(line)

"""Game after game on the screen, and a few lines left behind in the scrollback."""

from collections.abc import Callable

from pigpig.messages import Text
from pigpig.presenter import words
from pigpig.terminal.screen.game import GameScreen
from pigpig.terminal.session import Session
from pigpig.terminal.tty.output import say, warn
from pigpig.terminal.tty.window import Screen


def run(open_game: Callable[[Session, Screen], None]) -> None:
    """Play the game that `open_game` starts or resumes, and its rematches, until told to leave."""
    screen = Screen()
    warnings: list[Text] = []
    to_share: list[Text] = []
    session = Session(warnings.append, screen.progress, in_background=True)
    try:
        with screen:
            open_game(session, screen)
            if session.adventure:
                from pigpig.terminal.screen import adventure

                adventure.play(screen, session, warnings, to_share)
            while True:
                game = GameScreen(screen, session, warnings)
                session.play(game)
                if not session.table.record.over:
                    break
                from pigpig.terminal.screen.after import what_next

                game.celebrate()
                game.board.notes = session.verdict()
                if session.table.record.setup.daily:
                    to_share.append(game.board.notes[-1])
                session.start(what_next(screen, game.board, session.table.record))
    finally:
        session.store.database.close()
        for warning in warnings:
            warn(warning)
        if session.has_game and not session.adventure and session.table.record.over:
            say(words.wins(session.table.record.setup, session.table.record.game))
        for line in (*to_share, *session.farewell()):
            say(line)

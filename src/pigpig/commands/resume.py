"""`pigpig resume`."""

import click

from pigpig.commands._options import trust_option
from pigpig.commands._playing import GameCommand, output_options, run
from pigpig.engine import PigError
from pigpig.messages import _
from pigpig.terminal.past import run_under_way, under_way
from pigpig.terminal.session import Session
from pigpig.terminal.tty.window import Screen

PLACE = ("Play", 3)


@click.command("resume", cls=GameCommand)
@click.argument("id", required=False)
@trust_option
@output_options
def command(id: str | None, trust: bool, plain: bool, as_json: bool) -> None:
    """Go on with the latest unfinished game, or the one with this ID."""

    def open_game(session: Session, screen: Screen | None) -> None:
        chosen = session.store.unfinished() if id is None else id
        if id is None and screen and (record := under_way(session.store)):
            chosen = record.id
        if id is None and (waiting := run_under_way(session.store, chosen)):
            chosen = waiting.id
        if chosen is None:
            raise PigError(
                _("There is no unfinished game. Start one with: {command}", command="pigpig")
            )
        session.trust = trust
        session.resume(chosen)

    run(open_game, plain, as_json)

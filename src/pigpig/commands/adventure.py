"""`pigpig adventure`."""

import click

from pigpig.commands._playing import GameCommand, name_option, output_options, run
from pigpig.engine import BadInput
from pigpig.messages import _
from pigpig.record import Dice
from pigpig.table.adventure import dealing, link
from pigpig.table.adventure.content import LEVELS, STARTERS, USUAL_LEVEL
from pigpig.terminal import adventure
from pigpig.terminal.challenger import challenger
from pigpig.terminal.session import Session
from pigpig.terminal.tty.window import Screen

PLACE = ("Play", 2.05)


@click.command("adventure", cls=GameCommand)
@name_option
@click.option(
    "--level", type=int, metavar="N", help=f"From 1 to {len(LEVELS)}. Default: {USUAL_LEVEL}."
)
@click.option("--start", metavar="DIE", help=f"{', '.join(STARTERS)}. Each win opens the next.")
@click.option("--seed", type=int, metavar="N", help="The same monsters, offers and dice each time.")
@click.option("--link", "code", metavar="LINK", help="A friend's run: its link, or its code.")
@output_options
def command(
    name: str | None,
    level: int | None,
    start: str | None,
    seed: int | None,
    code: str | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Fight five monsters, with a die that you build.

    Before each fight, take one of three trades on your die (1, 2 or 3), or keep it (k).
    """
    if code is not None and (level, start, seed) != (None, None, None):
        raise BadInput(_("A link fixes the level, the die and the seed. Leave those out."))
    chosen = USUAL_LEVEL if level is None else level, (start or "plain").strip().lower()

    def open_game(session: Session, screen: Screen | None) -> None:
        player = challenger(session.store, name)
        if code is not None:
            adventure.begin(session, link.follow(code, player))
        elif seed is not None:
            adventure.begin(session, dealing.outset(player, *chosen, Dice.seeded(seed)))
        else:
            adventure.begin_fair(session, player, *chosen)

    run(open_game, plain, as_json)

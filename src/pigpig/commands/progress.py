"""`pigpig progress`."""

import shutil
from contextlib import closing

import click

from pigpig.commands._options import json_option
from pigpig.commands._playing import GameCommand, name_option
from pigpig.messages import _
from pigpig.store import LOCAL, Store
from pigpig.store.players import PlayerStore
from pigpig.terminal.challenger import challenger
from pigpig.terminal.tty.output import say, say_json
from pigpig.terminal.tty.progress import progress_bar
from pigpig.terminal.tty.text import print_lines
from pigpig.terminal.tty.window import MAX_WIDTH

PLACE = ("Your games", 2.5)


@click.command("progress", cls=GameCommand)
@name_option
@click.option(
    "--last",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Only the latest N games. Default: 20, or with --json all.",
)
@json_option
def command(name: str | None, last: int | None, as_json: bool) -> None:
    """Chart what your choices gave away, game by game."""
    from pigpig.presenter.progress import HABIT_GAMES
    from pigpig.terminal.progress import progress_lines, reviewed_games

    store = Store()
    with closing(store.database):
        player = challenger(store, _latest_person(store) if name is None else name)
        games = reviewed_games(
            store, player, last or (None if as_json else HABIT_GAMES), progress_bar
        )
    if as_json:
        listed = [
            {"id": game.id, "started": game.started, "won": game.won}
            | {"lost": game.finding and game.finding.lost}
            | {"luck": game.finding and game.finding.luck, "exact": len(game.rivals) == 1}
            for game in games
        ]
        say_json({"name": player, "games": listed})
        return
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
    print_lines(progress_lines(player, games, width), width)
    if not games:
        say(_("Name another player with --name, or start a game with: {command}", command="pigpig"))


def _latest_person(store: Store) -> str | None:
    """Where nobody has played alone, the first person in the latest finished game."""
    if PlayerStore(store.database).soloists(LOCAL) or not (id := store.latest(over=True)):
        return None
    return next((seat.name for seat in store.load(id).setup.seats if not seat.bot), None)

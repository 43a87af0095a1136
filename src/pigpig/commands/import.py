"""`pigpig import`."""

from pathlib import Path

import click

from pigpig.commands._options import json_option
from pigpig.engine import BadInput
from pigpig.files.records import BACKUP_BYTES, read_json
from pigpig.judging.backups import checked
from pigpig.presenter.backups import NOT_JSON, imported
from pigpig.store import Database
from pigpig.store.backups import BATCH, Backups, distinct, replayed
from pigpig.store.games import LOCAL
from pigpig.store.players import PlayerStore
from pigpig.terminal.tty.output import say, say_json

PLACE = ("Your games", 5)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Add the games of a backup or a record, and so their stars.

    Every game is verified first, and one that is here already is not added again.
    """
    data = read_json(file, BACKUP_BYTES, NOT_JSON)
    try:
        given, runs, pigs = checked(data)
    except BadInput as error:
        raise BadInput(f"Nothing was added from {file}. {error}") from None
    backups, games = Backups(Database(), LOCAL), distinct(given)
    players = PlayerStore(backups.database)
    before = players.all(LOCAL)
    arrivals = backups.arrivals(games, backups.lookalikes(games))
    for start in range(0, len(arrivals), BATCH):
        backups.add(replayed(arrivals[start : start + BATCH]))
    new_runs = backups.add_runs(runs)
    players.dress(LOCAL, backups.newcomers(pigs, before))  # Not shown here, but passed on.
    backups.database.close()
    # A browser's game on this computer was in the history already. The terminal gains its stars.
    added = sum(arrival.twin is None for arrival in arrivals)
    if as_json:
        say_json({"added": added, "skipped": len(given) - added})
    else:
        say(imported(added, len(given) - added, new_runs))

"""`pigpig import`."""

from contextlib import closing
from pathlib import Path

import click

from pigpig.commands._options import json_option
from pigpig.engine import BadInput
from pigpig.files.records import BACKUP_BYTES, read_json
from pigpig.judging.backups import checked
from pigpig.presenter.backups import NOT_JSON, imported
from pigpig.store import CannotWrite, Database
from pigpig.store.games import LOCAL
from pigpig.store.imports import Import
from pigpig.terminal.tty.output import say, say_json

PLACE = ("Your games", 5)

_WAIT = 60.0  # Seconds, since another import holds the lock until it ends.


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Add all that a backup holds, or the game in a record.

    Every game is verified first, and one that is here already is not added again.
    """
    data, done = read_json(file, BACKUP_BYTES, NOT_JSON), Import(LOCAL)
    try:
        backup = checked(data)
        with closing(Database(wait=_WAIT)) as database, database.writing():
            done.begin(database)
            done.stage(done.wanted(backup.games, database), database)
            done.finish(backup, lambda _, player: player.pig, database)  # Only passed on here.
    except (BadInput, CannotWrite) as error:
        raise type(error)(f"Nothing was added from {file}. {error}") from None
    # A browser's game on this computer was in the history already. The terminal gains its stars.
    added, updated = len(done.added) - len(done.twins), len(done.updated)
    if as_json:
        say_json({"added": added + updated, "skipped": len(backup.games) - added - updated})
    else:
        say(imported(done, added, len(backup.games)))

"""`pigpig export`."""

import json

import click

from pigpig.commands._options import json_option
from pigpig.engine import BadInput
from pigpig.files.records import BACKUP_BYTES
from pigpig.record.backup import write_backup
from pigpig.record.format import export
from pigpig.store import Database
from pigpig.store.backups import Backups
from pigpig.store.games import LOCAL
from pigpig.store.lookup import find_any
from pigpig.terminal.tty.output import warn

PLACE = ("Your games", 4)


@click.command("export")
@click.argument("id", required=False)
@click.option("--all", "everything", is_flag=True, help="A backup of every finished game.")
@json_option
def command(id: str | None, everything: bool, as_json: bool) -> None:
    """Print a game's record as JSON; by default, the latest game's.

    The dice's secret is in it only once the game is over. With --json it is all on one line.

    To move games and stars to another device: pigpig export --all > backup.json
    """
    if everything:
        if id is not None:
            raise BadInput("--all does not go with a game's id. Leave one out.")
        _back_up(as_json)
        return
    data = export(find_any(id))
    if as_json:
        print(json.dumps(data))
        return
    events = ",\n".join(f"    {json.dumps(event)}" for event in data.pop("events"))
    fields = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in data.items())
    print(f'{{\n{fields}  "events": [\n{events}\n  ]\n}}')


def _back_up(as_json: bool) -> None:
    backups = Backups(Database(), LOCAL)
    games = map(backups.export, backups.finished(everyones=True))
    text = write_backup(games, backups.runs(everyones=True), backups.pigs(everyones=True))
    print(text.replace("\n", "") if as_json else text)
    if len(text) > BACKUP_BYTES:
        warn(f"Import takes only {BACKUP_BYTES:,} bytes, so copy the data folder as well.")

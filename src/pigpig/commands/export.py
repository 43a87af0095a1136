"""`pigpig export`."""

import json

import click

from pigpig.commands._options import json_option
from pigpig.engine import BadInput
from pigpig.engine.rules import check_number
from pigpig.record.backup import write_backup
from pigpig.record.format import export
from pigpig.store import Database
from pigpig.store.backups import Export
from pigpig.store.games import LOCAL
from pigpig.store.lookup import find_any

PLACE = ("Your games", 4)


@click.command("export")
@click.argument("id", required=False)
@click.option("--all", "everything", is_flag=True, help="A backup of everything.")
@click.option("--part", type=click.IntRange(1), metavar="N", help="Which file of a huge backup.")
@json_option
def command(id: str | None, everything: bool, part: int | None, as_json: bool) -> None:
    """Print a game's record as JSON; by default, the latest game's.

    The dice's secret is in it only once the game is over. With --json it is all on one line.

    To move games and stars to another device: pigpig export --all > backup.json
    """
    if everything:
        if id is not None:
            raise BadInput("--all does not go with a game's id. Leave one out.")
        _back_up(part, as_json)
        return
    if part is not None:
        raise BadInput("--part goes only with --all.")
    data = export(find_any(id))
    if as_json:
        print(json.dumps(data))
        return
    events = ",\n".join(f"    {json.dumps(event)}" for event in data.pop("events"))
    fields = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in data.items())
    print(f'{{\n{fields}  "events": [\n{events}\n  ]\n}}')


def _back_up(part: int | None, as_json: bool) -> None:
    stored = Export(Database(), LOCAL)
    files = write_backup(stored.backup(stored.lines(stored.ids())))
    if part is None and len(files) > 1:
        raise BadInput(
            f"This backup takes {len(files)} files. Save each in turn, from --part 1"
            f" to --part {len(files)}: pigpig export --all --part 1 > backup-1.json"
        )
    check_number("--part", part or 1, 1, len(files))
    text = files[(part or 1) - 1]
    print(text.replace("\n", "") if as_json else text)

"""`pigpig export`."""

import json

import click

from pigpig.commands._options import json_option
from pigpig.store.lookup import find_export

PLACE = ("Your games", 4)


@click.command("export")
@click.argument("id", required=False)
@json_option
def command(id: str | None, as_json: bool) -> None:
    """Print a game's record as JSON; by default, the latest game's.

    The dice's secret is in it only once the game is over. With --json it is all on one line.
    """
    data = find_export(id)
    if as_json:
        print(json.dumps(data))
        return
    events = ",\n".join(f"    {json.dumps(event)}" for event in data.pop("events"))
    fields = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in data.items())
    print(f'{{\n{fields}  "events": [\n{events}\n  ]\n}}')

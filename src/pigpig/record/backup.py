"""A backup: the records of finished games, runs of puzzles, and what each pig wears."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Annotated, Any, NamedTuple

from pigpig.engine import BadInput
from pigpig.messages import _
from pigpig.record import format as records
from pigpig.record.format import Data
from pigpig.record.run import Run
from pigpig.record.setup import IMPORTED
from pigpig.shapes import read, within, write

FORMAT = "pigpig-backup"
VERSION = 1


class Backup(NamedTuple):
    """`pigs` has each name's pig, the one last chosen first, with room for later releases' hats."""

    games: list[Any]
    runs: tuple[Run, ...] = ()
    pigs: Mapping[str, Annotated[int, within(0, 999_999)]] = {}


def write_backup(games: Iterable[Data], runs: Iterable[Run], pigs: Mapping[str, int]) -> str:
    """The text of a backup of these exported records, one on each line."""
    rest = {"pigs": dict(pigs), "runs": write(tuple(runs))}
    head = json.dumps({"format": FORMAT, "version": VERSION, **rest})
    lines = ",\n".join(json.dumps(game, separators=(",", ":")) for game in games)
    return f'{head[:-1]}, "games": [\n{lines}\n]}}'


def read_backup(data: object) -> Backup:
    """A backup, or one record as a backup. Its games are still unread. Raises `BadInput`."""
    if not isinstance(data, dict) or data.get("format") not in (FORMAT, records.FORMAT):
        raise BadInput(
            _("This is not a Pig Pig backup or record. Choose a file that Pig Pig saved.")
        )
    if data["format"] == records.FORMAT:
        return Backup([data])
    records.check_version(data, VERSION)
    return read(data, Backup, records.AGAIN)


def content_key(game: Data) -> str:
    """What two exported records share if they are one game.

    The same moves on seeded or real dice can be played twice, so there the time counts too.
    """
    aside = {"id", "stars", "class", *(["started"] if game["dice"]["source"] == "fair" else [])}
    text = json.dumps({key: game[key] for key in game.keys() - aside}, sort_keys=True)
    return sha256(text.replace(IMPORTED, "").encode()).hexdigest()

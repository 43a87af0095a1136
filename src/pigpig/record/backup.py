"""A backup: the records of finished games, runs of puzzles, and what each pig wears."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any

from pigpig.engine import BadInput
from pigpig.record import format as records
from pigpig.record.record import Record
from pigpig.record.run import Run, run_to_data
from pigpig.record.setup import IMPORTED
from pigpig.record.together import TogetherRecord
from pigpig.record.together.format import TogetherClaim, export_together, is_together, read_together

FORMAT = "pigpig-backup"
VERSION = 1
_PIG_NUMBERS = range(10**6)  # Room for the hats of later releases.

Data = dict[str, Any]
AnyRecord = Record | TogetherRecord


def export_any(record: AnyRecord) -> Data:
    """The record to hand out."""
    return records.export(record) if isinstance(record, Record) else export_together(record)


def read_any(data: object) -> records.Claim | TogetherClaim:
    """The inverse of `export_any`. Raises `BadInput`."""
    return read_together(data) if is_together(data) else records.read_claim(data)


def write_backup(games: Iterable[Data], runs: Iterable[Run], pigs: Mapping[str, int]) -> str:
    """The text of a backup of these exported records, one on each line."""
    rest = {"pigs": dict(pigs), "runs": list(map(run_to_data, runs))}
    head = json.dumps({"format": FORMAT, "version": VERSION, **rest})
    lines = ",\n".join(json.dumps(game, separators=(",", ":")) for game in games)
    return f'{head[:-1]}, "games": [\n{lines}\n]}}'


def read_backup(data: object) -> tuple[list[Any], list[Any]]:
    """The games and the runs of a backup or of one record, still unchecked. Raises `BadInput`."""
    if not isinstance(data, dict) or data.get("format") not in (FORMAT, records.FORMAT):
        raise BadInput("This is not a Pig Pig backup or record. Choose a file that Pig Pig saved.")
    if data["format"] == records.FORMAT:
        return [data], []
    if (version := data.get("version")) != VERSION:
        raise BadInput(f"This backup has format version {version!r:.20}. Upgrade Pig Pig.")
    games, runs = data.get("games"), data.get("runs", [])
    if not (isinstance(games, list) and isinstance(runs, list)):
        raise BadInput('"games" and "runs" must be lists. Make the backup again.')
    return games, runs


def read_pigs(data: object) -> dict[str, int]:
    """Each name's pig in a backup, the one last chosen first. Raises `BadInput`."""
    pigs = data.get("pigs", {}) if isinstance(data, dict) else {}
    if isinstance(pigs, dict) and all(type(n) is int and n in _PIG_NUMBERS for n in pigs.values()):
        return pigs
    raise BadInput('"pigs" must give each name a number. Make the backup again.')


def content_key(game: Data) -> str:
    """What two exported records share if they are one game.

    The same moves on seeded or real dice can be played twice, so there the time counts too.
    """
    aside = {"id", "stars", "class", *(["started"] if game["dice"]["source"] == "fair" else [])}
    text = json.dumps({key: game[key] for key in game.keys() - aside}, sort_keys=True)
    return sha256(text.replace(IMPORTED, "").encode()).hexdigest()

"""A backup's file: the records of games, what each pig wears, and lists of other things."""

import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from pigpig.engine import BadInput
from pigpig.messages import _
from pigpig.record import format as records
from pigpig.record.format import AnyRecord, export
from pigpig.record.names import clean_name
from pigpig.shapes import Via, read, within, write

FORMAT = "pigpig-backup"
VERSION = 2

# Under half of what an import takes, so that a file fits even as UTF-16, or quoted in a request.
FILE_BYTES = 45_000_000

Pig = Annotated[int, within(0, 999_999)]  # With room for later releases' hats.
Pigs = tuple[Pig | None, ...]


class Backup(NamedTuple):
    """`pigs` has every player, the one last chosen first. `parts` has the other lists, by key."""

    games: list[Any]
    pigs: Mapping[str, int] = {}
    parts: Mapping[str, tuple[Any, ...]] = {}


def _named(pigs: Mapping[str, int]) -> dict[str, int]:
    return {clean_name(name): pig for name, pig in pigs.items()}


class _File(NamedTuple):
    games: list[Any]
    pigs: Annotated[Mapping[str, int], Via(Mapping[str, Pig], _named)] = {}


def line_of(record: AnyRecord, pigs: Pigs = ()) -> str:
    """A game as a backup holds it: its record, and any `pigs` that its seats had."""
    return json.dumps(export(record) | ({"pigs": pigs} if pigs else {}), separators=(",", ":"))


def write_backup(backup: Backup) -> list[str]:
    """The text of a backup whose games are lines: one file, or several that each stand alone."""
    parts = {key: write(items) for key, items in backup.parts.items()}
    head = json.dumps({"format": FORMAT, "version": VERSION, "pigs": dict(backup.pigs), **parts})
    files = _shared_out(backup.games, max(FILE_BYTES - len(head), FILE_BYTES // 2))
    return [head[:-1] + ', "games": [\n' + ",\n".join(lines) + "\n]}" for lines in files]


def read_backup(data: object, shapes: Mapping[str, Any]) -> Backup:
    """A backup, or one record as a backup. Its games are still unread. Raises `BadInput`."""
    if not isinstance(data, dict) or data.get("format") not in (FORMAT, records.FORMAT):
        raise BadInput(
            _("This is not a Pig Pig backup or record. Choose a file that Pig Pig saved.")
        )
    if data["format"] == records.FORMAT and data.get("kind") == "adventure":
        return Backup([], parts={"adventures": (records.read_claim(data),)})
    if data["format"] == records.FORMAT:
        return Backup([data])
    records.check_version(data, VERSION)
    parts: dict[str, tuple[Any, ...]] = {}
    for key in shapes.keys() & data.keys():
        shape = shapes[key]
        parts |= read({key: data[key]}, dict[str, tuple[shape, ...]], records.AGAIN)  # type: ignore[valid-type]
    return Backup(*read(data, _File, records.AGAIN), parts)


def _shared_out(lines: Iterable[str], most: int) -> list[list[str]]:
    files: list[list[str]] = [[]]
    size = 0
    for line in lines:
        size += len(line) + 2
        if size > most and files[-1]:
            files.append([])
            size = len(line) + 2
        files[-1].append(line)
    return files

"""Finding a game by what people call it: an id, a record file, or nothing for the latest."""

import re
from pathlib import Path
from typing import Any

from pigpig.engine import BadInput, PigError
from pigpig.files.records import read_json
from pigpig.record import Record
from pigpig.record.backup import read_any
from pigpig.record.format import Claim, export
from pigpig.record.together.format import TogetherClaim, export_together
from pigpig.store.games import LOCAL, Store, not_ordinary
from pigpig.store.together import TogetherStore


def find_record(source: str | None, *, over: bool | None = None) -> Record:
    """An ordinary saved game or record file, replayed. Raises `PigError` if there is none.

    With no source it is the latest game, preferring one that is, or is not, `over`.
    """
    if source is not None and _is_file(source):
        claim = _read(source)
        if isinstance(claim, TogetherClaim):
            raise not_ordinary(source)
        try:
            return claim.replay()
        except PigError as error:
            raise BadInput(
                f"{source} does not replay. See why with: pigpig verify {source}"
            ) from error
    store = Store()
    id = source if source is not None else store.latest(over=over) or store.latest()
    if id is None and store.history():
        raise PigError("There are only all-together games. Find their ids with: pigpig history")
    if id is None:
        raise PigError("There are no saved games yet. Start one with: pigpig")
    return store.load(id)


def find_export(source: str | None) -> dict[str, Any]:
    """The record to hand out of a game of either kind; with no source, the latest ordinary one."""
    if source is not None and not _is_file(source) and (record := TogetherStore().find(source)):
        return export_together(record)
    return export(find_record(source))


def find_claim(source: str | None) -> Claim | TogetherClaim:
    """As `find_export`, but read back and not yet replayed."""
    if source is not None and _is_file(source):
        return _read(source)
    return read_any(find_export(source))


def check_over(record: Record) -> None:
    """Raise `BadInput`, saying how to go on, unless the game is finished."""
    if record.over:
        return
    owner = Store().owner(record.id)
    how = {LOCAL: f"with: pigpig resume {record.id}", None: "where it was begun."}
    elsewhere = "in its browser, after: pigpig serve"
    raise BadInput(f"Game {record.id} is not over. Finish it {how.get(owner, elsewhere)}")


def _is_file(source: str) -> bool:
    return not re.fullmatch(r"\w{1,40}", source.strip()) or Path(source).is_file()


def _read(source: str) -> Claim | TogetherClaim:
    data = read_json(Path(source))
    try:
        return read_any(data)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None

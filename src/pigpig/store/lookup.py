"""Finding a game by what people call it: an id, a record file, or nothing for the latest."""

import re
from pathlib import Path

from pigpig.engine import BadInput, PigError
from pigpig.files.records import read_json
from pigpig.record import Record
from pigpig.record.format import Claim, export, read_claim
from pigpig.store.games import LOCAL, Store


def find_record(source: str | None, *, over: bool | None = None) -> Record:
    """A saved game or a record file, replayed. Raises `PigError` if there is none.

    With no source it is the latest game, preferring one that is, or is not, `over`.
    """
    if source is not None and _is_file(source):
        claim = _read(source)
        try:
            return claim.replay()
        except PigError as error:
            raise BadInput(
                f"{source} does not replay. See why with: pigpig verify {source}"
            ) from error
    store = Store()
    id = source if source is not None else store.latest(over=over) or store.latest()
    if id is None:
        raise PigError("There are no saved games yet. Start one with: pigpig")
    return store.load(id)


def find_claim(source: str | None) -> Claim:
    """As `find_record`, but as exported and not yet replayed."""
    if source is not None and _is_file(source):
        return _read(source)
    return read_claim(export(find_record(source)))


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


def _read(source: str) -> Claim:
    data = read_json(Path(source))
    try:
        return read_claim(data)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None

"""Finding a game by what people call it: an id, a record file, or nothing for the latest."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pigpig.engine import BadInput, PigError
from pigpig.files.records import read_json
from pigpig.messages import _, paragraph
from pigpig.record import Record
from pigpig.record.adventure import Adventure
from pigpig.record.format import (
    AdventureClaim,
    AnyClaim,
    AnyRecord,
    TogetherClaim,
    claim_of,
    read_claim,
)
from pigpig.store.adventures import AdventureStore
from pigpig.store.games import LOCAL, Store, not_one_game, not_ordinary
from pigpig.store.together import TogetherStore


def find_record(source: str | None, *, over: bool | None = None) -> Record:
    """An ordinary saved game or record file, replayed. Raises `PigError` if there is none.

    With no source it is the latest game, preferring one that is, or is not, `over`.
    """
    if source is not None and _is_file(source):
        claim = _read(source)
        if isinstance(claim, TogetherClaim):
            raise not_ordinary(source)
        if isinstance(claim, AdventureClaim):
            raise not_one_game(source)
        with _replaying(source):
            return claim.replay()
    store = Store()
    id = source if source is not None else store.latest(over=over) or store.latest()
    if id is None and (run := AdventureStore(store.database).newer(None)):
        raise not_one_game(run.id)
    if id is None and store.history():
        raise PigError(_("There are only all-together games. Find their ids with: pigpig history"))
    if id is None:
        raise PigError(_("There are no saved games yet. Start one with: pigpig"))
    return store.load(id)


def find_run(source: str | None, *, over: bool | None = None) -> Adventure | None:
    """As `find_record`, for when what is meant is an adventure."""
    if source is not None and _is_file(source):
        if not isinstance(claim := _read(source), AdventureClaim):
            return None
        with _replaying(source):
            return claim.replay()
    runs = AdventureStore((store := Store()).database)
    if source is not None:
        return runs.find(source)
    game = store.latest(over=over)
    return runs.newer(game, over=over) or (None if game else runs.newer(store.latest()))


def find_any(source: str | None) -> AnyRecord | Adventure:
    """As `find_record`, but it may also be an adventure, or by its id an all-together game."""
    together = source is not None and not _is_file(source) and TogetherStore().find(source)
    return together or find_run(source) or find_record(source)


def find_claim(source: str | None) -> AnyClaim:
    """As `find_any`, but a file is not yet replayed."""
    return _read(source) if source is not None and _is_file(source) else claim_of(find_any(source))


def check_over(record: Record | Adventure) -> None:
    """Raise `BadInput`, saying how to go on, unless the game is finished."""
    if record.over:
        return
    owner = Store().owner(record.id)
    how = {
        LOCAL: _("Finish it with: pigpig resume {id}", id=record.id),
        None: _("Finish it where it was begun."),
    }.get(owner, _("Finish it in its browser, after: pigpig serve"))
    raise BadInput(paragraph(_("Game {id} is not over.", id=record.id), how))


def _is_file(source: str) -> bool:
    return not re.fullmatch(r"\w{1,40}", source.strip()) or Path(source).is_file()


@contextmanager
def _replaying(source: str) -> Iterator[None]:
    try:
        yield
    except PigError as error:
        raise BadInput(
            _("{file} does not replay. See why with: pigpig verify {file}", file=source)
        ) from error


def _read(source: str) -> AnyClaim:
    data = read_json(Path(source))
    try:
        return read_claim(data)
    except BadInput as error:
        raise BadInput(_("{file}: {why}", file=source, why=error.message)) from None

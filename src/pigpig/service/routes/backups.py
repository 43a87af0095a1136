"""A browser's backup: all its finished games and runs in one file, and the way back in."""

import json
from dataclasses import dataclass
from functools import partial

from pigpig.engine import BadInput
from pigpig.presenter import backups as words
from pigpig.presenter.refusal import Refused
from pigpig.presenter.room_json import Json
from pigpig.record.backup import Data, write_backup
from pigpig.record.run import Run
from pigpig.service import limits
from pigpig.service.calls import Call, Route
from pigpig.store import Database
from pigpig.store.backups import BATCH, Arrival, Backups, distinct, replayed
from pigpig.table import ladder
from pigpig.table.imports import checked

_importing: set[str] = set()  # Two imports at once for one owner could each add the same game.


@dataclass
class File:
    text: str


async def export(call: Call) -> Json:
    """The backup's text, and the limit on a file that is opened here."""
    owner, read = call.owner, call.backend.storage.read

    def some(ids: list[str], database: Database) -> list[Data]:
        return list(map(Backups(database, owner).export, ids))

    ids, games = await read(lambda database: Backups(database, owner).finished()), []
    for start in range(0, len(ids), BATCH):
        games += await read(partial(some, ids[start : start + BATCH]))
    runs = await read(lambda database: Backups(database, owner).runs())
    text = await call.backend.jobs.short(None, partial(write_backup, games, runs))
    return {"text": text, "message": words.saved(len(games), len(text) <= limits.BACKUP_BYTES)}


async def add(call: Call) -> Json:
    """Add a backup's games, once all of them are verified."""
    owner, text = call.owner, call.body(File).text
    if len(text) > limits.BACKUP_BYTES:
        raise BadInput(words.too_big(limits.BACKUP_BYTES))
    if owner in _importing:
        raise Refused(409, "importing", "A backup is still being added. Wait for it to finish.")
    _importing.add(owner)
    try:
        ladder_game = ladder.challenge(ladder.USUAL_NAME, 1)
        count, games, runs = await call.backend.jobs.long(ladder_game, None, partial(_read, text))
        added = await _store(call, owner, games, runs)
    finally:
        _importing.discard(owner)
    return {"added": added, "message": words.imported(added, count - added)}


def _read(text: str) -> tuple[int, list[Data], list[Run]]:
    try:
        data = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise BadInput(words.UNREADABLE) from None
    try:
        games, runs = checked(data)
    except BadInput as error:
        raise BadInput(f"Nothing was added. {error}") from None
    return len(games), distinct(games), runs


async def _store(call: Call, owner: str, games: list[Data], runs: list[Run]) -> int:
    storage, jobs, _ = call.backend
    lookalikes = await storage.read(lambda database: Backups(database, owner).lookalikes(games))

    async def store(batch: slice) -> list[Arrival]:
        given = games[batch], lookalikes[batch]
        new = await storage.read(lambda database: Backups(database, owner).arrivals(*given))
        records = await jobs.short(None, partial(replayed, new))
        await storage.write(lambda database: Backups(database, owner).add(records))
        return new

    starts = range(0, len(games), BATCH)
    added = sum([len(await store(slice(start, start + BATCH))) for start in starts])
    await storage.write(lambda database: Backups(database, owner).add_runs(runs))
    return added


ROUTES = [
    Route("GET", "/page/backup", export),
    Route("POST", "/page/backup", add, body_bytes=2 * limits.BACKUP_BYTES),  # JSON within JSON.
]

"""A browser's backup: all its finished games and runs in one file, and the way back in."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from pigpig.engine import BadInput
from pigpig.presenter import backups as words
from pigpig.presenter.room_json import Json
from pigpig.record.backup import Backup, write_backup
from pigpig.record.format import Data
from pigpig.record.run import Run
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.calls import Call, Route
from pigpig.service.routes.players import feats_of
from pigpig.store import Database
from pigpig.store.backups import BATCH, Arrival, Backups, distinct, replayed
from pigpig.store.players import Player, PlayerStore
from pigpig.table import ladder
from pigpig.table.imports import checked
from pigpig.table.wardrobe import can_wear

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
    pigs = await read(lambda database: Backups(database, owner).pigs())
    text = await call.backend.jobs.short(None, partial(write_backup, games, runs, pigs))
    fits = len(text) <= limits.BACKUP_BYTES
    return {"text": text, "message": words.saved(len(games), len(runs), fits)}


async def add(call: Call) -> Json:
    """Add a backup's games, once all of them are verified.

    On a device that had no players, `player` is the one to switch to.
    """
    owner, text, (storage, jobs) = call.owner, call.body(File).text, call.backend
    if len(text) > limits.BACKUP_BYTES:
        raise BadInput(words.too_big(limits.BACKUP_BYTES))
    if owner in _importing:
        raise Refused(409, "importing", "A backup is still being added. Wait for it to finish.")
    _importing.add(owner)
    try:
        ladder_game = ladder.challenge(ladder.USUAL_NAME, 1)
        count, (games, runs, pigs) = await jobs.long(ladder_game, None, partial(_read, text))
        before = await storage.read(lambda database: PlayerStore(database).all(owner))
        added = await _store(call, owner, games)
        new_runs = await _store_runs(call, owner, runs)
        await storage.write(partial(_dress, owner, pigs, before))
        players = await storage.read(lambda database: PlayerStore(database).all(owner))
    finally:
        _importing.discard(owner)
    return {
        "added": added,
        "message": words.imported(added, count - added, new_runs),
        "player": players[0].name if players and not before else None,
    }


def _read(text: str) -> tuple[int, Backup]:
    try:
        data = json.loads(text.encode())
    except (ValueError, RecursionError):
        raise BadInput(words.UNREADABLE) from None
    try:
        backup = checked(data)
    except BadInput as error:
        raise BadInput(f"Nothing was added. {error}") from None
    return len(backup.games), backup._replace(games=distinct(backup.games))


async def _store(call: Call, owner: str, games: list[Data]) -> int:
    storage, jobs = call.backend
    lookalikes = await storage.read(lambda database: Backups(database, owner).lookalikes(games))

    async def store(batch: slice) -> list[Arrival]:
        given = games[batch], lookalikes[batch]
        new = await storage.read(lambda database: Backups(database, owner).arrivals(*given))
        records = await jobs.short(None, partial(replayed, new))
        await storage.write(lambda database: Backups(database, owner).add(records))
        return new

    starts = range(0, len(games), BATCH)
    return sum([len(await store(slice(start, start + BATCH))) for start in starts])


async def _store_runs(call: Call, owner: str, runs: tuple[Run, ...]) -> int:
    added = 0

    def store(database: Database) -> None:
        nonlocal added
        added = Backups(database, owner).add_runs(runs)

    await call.backend.storage.write(store)
    return added


def _dress(owner: str, pigs: Mapping[str, int], before: list[Player], db: Database) -> None:
    """Give the newcomers their pigs, where their games have earned them."""
    players, new = PlayerStore(db), Backups(db, owner).newcomers(pigs, before)
    players.dress(owner, [p for p in new if can_wear(p.pig, feats_of(db, owner, p.name))])


ROUTES = [
    Route("GET", "/page/backup", export),
    Route("POST", "/page/backup", add, body_bytes=2 * limits.BACKUP_BYTES),  # JSON within JSON.
]

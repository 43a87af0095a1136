"""A browser's backup: all its finished games and runs in one file, and the way back in."""

import json
from collections.abc import Mapping
from functools import partial

from pigpig.engine import BadInput
from pigpig.judging.backups import checked
from pigpig.messages import _, paragraph
from pigpig.presenter import backups as words
from pigpig.presenter.room_json import Json
from pigpig.record.backup import Backup, write_backup
from pigpig.record.format import Data
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.calls import Call, route
from pigpig.service.routes.players import feats_of
from pigpig.store import Database
from pigpig.store.backups import BATCH, Arrival, Backups, distinct, replayed
from pigpig.store.players import Player, PlayerStore
from pigpig.table import ladder
from pigpig.wardrobe import can_wear


@route("GET /page/backup")
async def export(call: Call) -> Json:
    """The backup's text, and the limit on a file that is opened here."""
    owner, read = call.owner, call.read

    def some(ids: list[str], database: Database) -> list[Data]:
        return list(map(Backups(database, owner).export, ids))

    ids, games = await read(lambda db: Backups(db, owner).finished()), []
    for start in range(0, len(ids), BATCH):
        games += await read(partial(some, ids[start : start + BATCH]))
    runs = await read(lambda db: Backups(db, owner).runs())
    pigs = await read(lambda db: Backups(db, owner).pigs())
    text = await call.jobs.short(None, partial(write_backup, games, runs, pigs))
    fits = len(text) <= limits.BACKUP_BYTES
    return {"text": text, "message": words.saved(len(games), len(runs), fits)}


@route("POST /page/backup", body_bytes=2 * limits.BACKUP_BYTES)  # JSON within JSON.
async def add(call: Call, text: str) -> Json:
    """Add a backup's games, once all of them are verified.

    On a device that had no players, `player` is the one to switch to.
    """
    owner, importing = call.owner, call.service.importing
    if len(text) > limits.BACKUP_BYTES:
        raise BadInput(words.too_big(limits.BACKUP_BYTES))
    if owner in importing:
        raise Refused(409, "importing", _("A backup is still being added. Wait for it to finish."))
    importing.add(owner)
    try:
        ladder_game = ladder.challenge(ladder.USUAL_NAME, 1)
        count, (games, runs, pigs) = await call.jobs.long(ladder_game, None, partial(_read, text))
        before = await call.read(lambda db: PlayerStore(db).all(owner))
        added = await _store(call, owner, games)
        new_runs: list[int] = []
        await call.write(lambda db: new_runs.append(Backups(db, owner).add_runs(runs)))
        await call.write(partial(_dress, owner, pigs, before))
        players = await call.read(lambda db: PlayerStore(db).all(owner))
    finally:
        importing.discard(owner)
    return {
        "added": added,
        "message": words.imported(added, count - added, sum(new_runs)),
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
        raise BadInput(paragraph(_("Nothing was added."), error.message)) from None
    return len(backup.games), backup._replace(games=distinct(backup.games))


async def _store(call: Call, owner: str, games: list[Data]) -> int:
    lookalikes = await call.read(lambda db: Backups(db, owner).lookalikes(games))

    async def store(batch: slice) -> list[Arrival]:
        given = games[batch], lookalikes[batch]
        new = await call.read(lambda db: Backups(db, owner).arrivals(*given))
        records = await call.jobs.short(None, partial(replayed, new))
        await call.write(lambda db: Backups(db, owner).add(records))
        return new

    starts = range(0, len(games), BATCH)
    return sum([len(await store(slice(start, start + BATCH))) for start in starts])


def _dress(owner: str, pigs: Mapping[str, int], before: list[Player], db: Database) -> None:
    """Give the newcomers their pigs, where their games have earned them."""
    players, new = PlayerStore(db), Backups(db, owner).newcomers(pigs, before)
    players.dress(owner, [p for p in new if can_wear(p.pig, feats_of(db, owner, p.name))])

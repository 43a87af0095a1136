"""A browser's backup: all that it has in one file, and the way back in."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from pigpig.engine import BadInput, PigError
from pigpig.files.records import BACKUP_BYTES
from pigpig.judging.backups import arrivals, opened
from pigpig.messages import _, paragraph
from pigpig.presenter import backups as words
from pigpig.presenter.room_json import Json
from pigpig.record.backup import Backup, write_backup
from pigpig.room.refusal import Refused
from pigpig.service.calls import Call, route
from pigpig.service.encoding import Raw
from pigpig.service.routes.players import feats_of
from pigpig.shapes import read
from pigpig.store import Database
from pigpig.store.backups import BATCH, Export
from pigpig.store.imports import Arrival, Import, clear, leftovers
from pigpig.store.parts import counted
from pigpig.store.players import Player, PlayerStore
from pigpig.table import ladder
from pigpig.wardrobe import HAT_STEP, PIGS, can_wear

T = TypeVar("T")

_PER_JOB = 1000  # Games that one job checks, well within its time.


class _Body(NamedTuple):
    text: str


@route("GET /page/backup")
async def export(call: Call) -> Json:
    """The backup's text, and that of any `more` files that it takes."""
    owner, lines = call.owner, []

    def some(ids: Sequence[str], database: Database) -> list[str]:
        return Export(database, owner).lines(ids)

    for ids in _batches(await call.read(lambda db: Export(db, owner).ids()), BATCH):
        lines += await call.read(partial(some, ids))
    backup = await call.read(lambda db: Export(db, owner).backup(lines))
    text, *more = await call.jobs.short(None, partial(write_backup, backup))
    others = counted({key: len(things) for key, things in backup.parts.items()})
    message = words.saved(len(lines), others, 1 + len(more))
    empty = not (lines or backup.pigs or others)
    return {"text": text, "more": more, "empty": empty, "message": message}


@route("POST /page/backup", body_bytes=BACKUP_BYTES)
async def add(call: Call) -> Json:
    """Add all of the backup in `text`, or none. Even reading so large a body is left to a job.

    `ids` are the games added or updated. On a device that had no players, `player` is the one to
    switch to.
    """
    owner, importing, done = call.owner, call.service.importing, Import(call.owner)
    if owner in importing:
        raise Refused(409, "importing", _("A backup is still being added. Wait for it to finish."))
    importing.add(owner)
    try:
        backup = await _checked(call)
        before = await call.read(lambda db: PlayerStore(db).all(owner))
        await _store(call, backup, done)
    finally:
        importing.discard(owner)
    for code in done.closed:
        await call.rooms.delete(code)
    players = await call.read(lambda db: PlayerStore(db).all(owner))
    return {
        "added": len(done.added),
        "ids": done.added + done.updated,
        "message": words.imported(done, len(done.added), len(backup.games)),
        "player": players[0].name if players and not before else None,
    }


async def _checked(call: Call) -> Backup:
    async def job(work: Callable[[], T]) -> T:
        return await call.jobs.long(ladder.challenge(ladder.USUAL_NAME, 1), None, work)

    try:
        backup, total, rest = await job(partial(_open, call.raw))
        for text in rest:
            backup.games.extend(await job(partial(_check, text, len(backup.games), total)))
    except BadInput as error:
        raise BadInput(paragraph(_("Nothing was added."), error.message)) from None
    return backup


def _open(raw: Raw) -> tuple[Backup, int, list[str]]:
    """The backup with its first games checked; how many it has; and the others, as JSON."""
    try:
        data = json.loads(read(json.loads(raw), _Body).text.encode())
        games = (backup := opened(data)).games
        rest = list(map(json.dumps, _batches(games[_PER_JOB:], _PER_JOB)))
    except BadInput:
        raise
    except (ValueError, RecursionError):
        raise BadInput(words.UNREADABLE) from None
    return backup._replace(games=arrivals(games[:_PER_JOB], 0, len(games))), len(games), rest


def _check(text: str, before: int, total: int) -> list[Arrival]:
    return arrivals(json.loads(text), before, total)


async def _store(call: Call, backup: Backup, done: Import) -> None:
    await _clear(call)
    try:
        await call.read(done.begin)
        for games in _batches(backup.games, BATCH):
            if wanted := await call.read(partial(done.wanted, games)):
                await call.write(partial(done.stage, wanted))
        await call.write(partial(done.finish, backup, partial(_worn, call.owner)))
    except PigError:
        with suppress(PigError):
            await _clear(call)
        raise


async def _clear(call: Call) -> None:
    while ids := await call.read(lambda db: leftovers(db, call.owner)):
        await call.write(partial(clear, ids))


def _worn(owner: str, database: Database, player: Player) -> int:
    """The player's pig, less what their games have not earned."""
    earned = can_wear(player.pig, feats_of(database, owner, player.name))
    return player.pig if earned else player.pig % HAT_STEP % PIGS


def _batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))

"""A browser's classes: the lesson from their all-together games, and forgetting them."""

from functools import partial

from pigpig.engine.together import MAX_ROUNDS, USUAL_ROUNDS
from pigpig.files.sheets import csv_text
from pigpig.messages import _
from pigpig.presenter.room_json import Json
from pigpig.presenter.together import lesson, sheet, words
from pigpig.record.together import TogetherRecord
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.calls import Call, Route
from pigpig.store import Database
from pigpig.store.rooms import RoomStore
from pigpig.store.together import TogetherStore


async def listed(call: Call) -> Json:
    """The classes that have played, the latest first; and what the set-up form offers."""
    owner = call.owner

    def read(database: Database) -> list[Json]:
        codes = {id: code for code, id in _rooms(owner, database).items()}
        return [
            {"id": each.id, "code": codes.get(each.id), "touched": each.touched}
            | {"title": words.roster(each.names), "about": words.games(each.games)}
            | {"names": [name for name in each.names if name]}
            for each in TogetherStore(database).classes(owner)
        ]

    classes = await call.backend.storage.read(read)
    return {"classes": classes, "rounds": USUAL_ROUNDS, "max_rounds": MAX_ROUNDS}


async def teach(call: Call) -> Json:
    """The lesson's charts."""
    return await call.backend.jobs.short(None, partial(lesson.lesson, await _games(call)))


async def as_csv(call: Call) -> Json:
    """Every roll and choice. The text starts with the byte order mark that Excel needs."""
    games = await _games(call)
    text = await call.backend.jobs.short(None, lambda: csv_text(sheet.rows(games)))
    return {"file": f"pigpig-class-{games[-1].started[:10]}.csv", "text": f"\ufeff{text}"}


async def forget(call: Call) -> Json:
    """Delete the class's rooms and games, and with them every name."""
    owner, id, storage = call.owner, call.path["id"], call.backend.storage
    for code, class_id in (await storage.read(partial(_rooms, owner))).items():
        if class_id == id:
            await call.rooms.delete(code)
    await storage.write(lambda database: TogetherStore(database).forget(owner, id))
    # SQLite's log still has the old pages, names and all.
    await storage.read(lambda database: database.read("PRAGMA wal_checkpoint(TRUNCATE)"))
    return {}


def _rooms(owner: str, database: Database) -> dict[str, str]:
    """The class of each room that this browser opened, by code; the one last used comes last."""
    rooms = (room for room, _ in RoomStore(database).visited(owner) if room.kind == "together")
    return {room.code: room.options.class_id for room in rooms if room.owner == owner}


async def _games(call: Call) -> list[TogetherRecord]:
    which = call.owner, call.path["id"], limits.GAMES_PER_LESSON
    games = await call.backend.storage.read(lambda db: TogetherStore(db).of_class(*which))
    if not games:
        raise Refused(404, "no_class", _("There is no such class. It may have been forgotten."))
    return games


ROUTES = [
    Route("GET", "/page/classes", listed),
    Route("GET", "/page/classes/{id}/lesson", teach),
    Route("GET", "/page/classes/{id}/csv", as_csv),
    Route("POST", "/page/classes/{id}/forget", forget),
]

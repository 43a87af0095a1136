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
from pigpig.service.calls import Call, route
from pigpig.store import Database
from pigpig.store.rooms import RoomStore
from pigpig.store.together import TogetherStore


@route("GET /page/classes")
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

    classes = await call.read(read)
    return {"classes": classes, "rounds": USUAL_ROUNDS, "max_rounds": MAX_ROUNDS}


@route("GET /page/classes/{id}/lesson")
async def teach(call: Call) -> Json:
    """The lesson's charts."""
    return await call.jobs.short(None, partial(lesson.lesson, await _games(call)))


@route("GET /page/classes/{id}/csv")
async def as_csv(call: Call) -> Json:
    """Every roll and choice. The text starts with the byte order mark that Excel needs."""
    games = await _games(call)
    text = await call.jobs.short(None, lambda: csv_text(sheet.rows(games)))
    return {"file": f"pigpig-class-{games[-1].started[:10]}.csv", "text": f"\ufeff{text}"}


@route("POST /page/classes/{id}/forget")
async def forget(call: Call) -> Json:
    """Delete the class's rooms and games, and with them every name."""
    owner, id = call.owner, call.path["id"]
    for code, class_id in (await call.read(partial(_rooms, owner))).items():
        if class_id == id:
            await call.rooms.delete(code)
    await call.write(lambda db: TogetherStore(db).forget(owner, id))
    # SQLite's log still has the old pages, names and all.
    await call.read(lambda db: db.read("PRAGMA wal_checkpoint(TRUNCATE)"))
    return {}


def _rooms(owner: str, database: Database) -> dict[str, str]:
    """The class of each room that this browser opened, by code; the one last used comes last."""
    rooms = (room for room, _ in RoomStore(database).visited(owner) if room.kind == "together")
    return {room.code: room.options.class_id for room in rooms if room.owner == owner}


async def _games(call: Call) -> list[TogetherRecord]:
    which = call.owner, call.path["id"], limits.GAMES_PER_LESSON
    games = await call.read(lambda db: TogetherStore(db).of_class(*which))
    if not games:
        raise Refused(404, "no_class", _("There is no such class. It may have been forgotten."))
    return games

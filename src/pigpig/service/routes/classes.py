"""A browser's classes: the lesson from their all-together games, and forgetting them."""

from functools import partial

from pigpig.engine import PRESETS
from pigpig.engine.together import MAX_ROUNDS, USUAL_ROUNDS
from pigpig.files.sheets import csv_text
from pigpig.messages import _, pgettext, render
from pigpig.presenter.room_json import Json, house_of
from pigpig.presenter.together import lesson, sheet, words
from pigpig.record.room import Room, TogetherOptions
from pigpig.record.together import Setup, TogetherRecord
from pigpig.room.classes import related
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
        codes = {room.options.class_id: room.address for room in _rooms(owner, database)}
        known = TogetherStore(database).classes(owner)
        alike = related({each.id: each.everyone for each in known})
        return [
            {"id": each.id, "code": codes.get(each.id), "touched": each.touched}
            | {"title": words.roster(each.names), "about": words.games(each.games)}
            | {"names": [name for name in each.names if name], "related": alike[each.id]}
            | {"game": _form(each.setup), "real_dice": each.setup.dice.source == "real"}
            for each in known
        ]

    classes = await call.read(read)
    return {"classes": classes, "rounds": USUAL_ROUNDS, "max_rounds": MAX_ROUNDS}


@route("POST /page/classes/{id}/lesson")
async def teach(call: Call, pool: int | None = None) -> Json:
    """The lesson's charts, for one of the sets of dice that the class has played with."""
    ids = await _played(call)
    games = await _games(call, ids[-limits.GAMES_PER_LESSON :])
    return await call.jobs.short(None, partial(lesson.lesson, games, pool, len(ids) - len(games)))


@route("GET /page/classes/{id}/csv")
async def as_csv(call: Call) -> Json:
    """Every roll and choice. The text starts with the byte order mark that Excel needs."""
    games = await _games(call, await _played(call))
    mark = render(pgettext("decimal mark", "."), call.language)
    text = await call.jobs.short(None, lambda: csv_text(sheet.rows(games), mark))
    return {"file": f"pigpig-class-{games[-1].started[:10]}.csv", "text": f"\ufeff{text}"}


@route("POST /page/classes/{id}/forget")
async def forget(call: Call) -> Json:
    """Delete the class's rooms and games, and with them every name."""
    owner, id = call.owner, call.path["id"]
    for room in await call.read(partial(_rooms, owner)):
        if room.options.class_id == id:
            await call.rooms.delete(room.code)
    await call.write(lambda db: TogetherStore(db).forget(owner, id))
    # SQLite's log still has the old pages, names and all.
    await call.read(lambda db: db.read("PRAGMA wal_checkpoint(TRUNCATE)"))
    return {}


def _rooms(owner: str, database: Database) -> list[Room[TogetherOptions]]:
    """The all-together rooms that this browser opened; the one last used comes last."""
    rooms = (room for room, _ in RoomStore(database).visited(owner) if room.kind == "together")
    return [room for room in rooms if room.owner == owner]


def _form(setup: Setup) -> Json:
    """A game as the set-up form holds it."""
    form = {"rules": setup.rules.name, "rounds": setup.rounds, "safe_start": setup.safe_start}
    return form if setup.rules.name in PRESETS else form | {"house": house_of(setup.rules)}


async def _played(call: Call) -> list[str]:
    """The ids of the class's games that have had a roll; if none has, that of its latest."""
    games = await call.read(lambda db: TogetherStore(db).of_class(call.owner, call.path["id"]))
    return [id for id, rolled in games if rolled] or [id for id, _rolled in games[-1:]]


async def _games(call: Call, ids: list[str]) -> list[TogetherRecord]:
    """They are read one at a time, so that a year's games keep no other room waiting."""

    def find(id: str, database: Database) -> TogetherRecord | None:
        return TogetherStore(database).find(id)

    if games := [game for id in ids if (game := await call.read(partial(find, id)))]:
        return games
    raise Refused(404, "no_class", _("There is no such class. It may have been forgotten."))

"""After a game: by its room's code, or by its id for a browser that played in it."""

from functools import partial

from pigpig.bots import builtin_bot
from pigpig.engine import BadInput
from pigpig.judging.results import lines, needs_solver, reviewed
from pigpig.messages import _
from pigpig.presenter import results
from pigpig.presenter.room_json import Json
from pigpig.record import Record
from pigpig.record.format import claim_of
from pigpig.room import limits
from pigpig.room.turns import Turns
from pigpig.service.calls import Call, route
from pigpig.service.kinds.turns import LiveTurns
from pigpig.store import Database, Store
from pigpig.store.listing import Listing


@route("GET /page/rooms/{code}/result")
@route("GET /page/games/{id}/result")
async def result(call: Call) -> Json:
    """What the game earned."""
    record = await _finished(call)

    def stars(database: Database) -> dict[int, int]:
        store = Store(database)
        return store.stars(record.setup.names[0], store.owner(record.id) or "")

    rules = record.setup.rules if needs_solver(record) else None
    said = await call.jobs.short(rules, partial(lines, record))
    return results.earned(record, await call.read(stars), said)


@route("GET /page/rooms/{code}/review")
@route("GET /page/games/{id}/review")
async def review(call: Call) -> Json:
    """The game's review."""
    record = await _finished(call)
    if len(record.events) > limits.REVIEWED_EVENTS:
        said = _("Only games of up to {most:,} moves are reviewed.", most=limits.REVIEWED_EVENTS)
        raise BadInput(said)
    work = partial(reviewed, claim_of(record))
    return await call.jobs.long(record.setup, (record.id, len(record.events)), work)


@route("GET /page/rooms/{code}/dice")
@route("GET /page/games/{id}/dice")
async def dice(call: Call) -> Json:
    """The game's dice, checked."""
    return await call.jobs.short(None, partial(results.checked, await _finished(call)))


@route("POST /page/games/{id}/undo")
async def reopen(call: Call) -> Json:
    """Take back the real roll that won a game, which goes on in its room or in a new one."""
    record, pigs = await call.own_game()
    if record.setup.dice.source != "real":
        raise BadInput(_("Only your own hold can be taken back, until the next roll."))
    for bot in filter(None, (seat.bot for seat in record.setup.seats)):
        builtin_bot(bot)  # An imported game's may have been a file, which cannot play here.
    entry = await call.read(lambda db: Listing(db, call.owner).finished_game(record.id))
    if entry and entry.room:
        code = entry.room.code
    else:
        room = Turns.on_one_device(record.setup, pigs, call.key).room
        code = await call.rooms.open(call.address, Turns.resumed(room, record), call.owner)
    live = await call.rooms.find(code, call.address, call.key)
    await live.change(lambda now: now.undo(None, now.seq) if now.record.over else now)
    return {"code": code, "token": call.token}


async def _finished(call: Call) -> Record:
    if "id" in call.path:
        return (await call.own_game())[0]
    return (await call.room(LiveTurns)).state.finished()

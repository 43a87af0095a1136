"""All-together rooms: opening one, and what the page does in it."""

import secrets
from functools import partial

from pigpig.engine import Rules
from pigpig.engine.rules import check_number
from pigpig.engine.together import MAX_SEATS, USUAL_ROUNDS
from pigpig.messages import _
from pigpig.presenter.room_json import Json
from pigpig.presenter.together import words
from pigpig.presenter.together.names import preview
from pigpig.record.names import check_new, new_name
from pigpig.record.room import Choice, Member, Room, TogetherOptions
from pigpig.room import classes, seats
from pigpig.room.refusal import Refused
from pigpig.room.together import AllTogether
from pigpig.service import keys
from pigpig.service.calls import Call, route
from pigpig.service.encoding import Broadcast
from pigpig.service.kinds.together import LiveTogether
from pigpig.service.routes import rooms
from pigpig.store.together import TogetherStore


def new_class() -> str:
    """The id of a class that has not played before."""
    return secrets.token_hex(8)


async def open_shared(call: Call, room: Room[TogetherOptions], token: str, *, plays: bool) -> Json:
    """Open a room whose one member is its host, who has no seat unless the host `plays`."""
    room = room if plays else room._replace(members=(), moderator=room.members[0])
    return await rooms.opened(call, AllTogether(room), token)


@route("POST /page/together/devices", 201)
async def on_devices(
    call: Call,
    rules: Rules,
    rounds: int = USUAL_ROUNDS,
    safe_start: bool = True,
    name: str | None = None,
    seconds: float | None = None,
) -> Json:
    """Open a room for a class or a party. With a `name`, the host plays too."""
    owner, token = call.owner, keys.new_token()
    name = "" if name is None else new_name(name)
    host = Member(0, name, keys.key_of(token), browser=owner)
    options = TogetherOptions(new_class(), rounds, safe_start, seconds)
    room = Room("together", rules, options, (host,))
    return await open_shared(call, room, token, plays=bool(name))


@route("POST /page/together/screen", 201)
async def on_one_screen(
    call: Call,
    rules: Rules,
    rounds: int = USUAL_ROUNDS,
    safe_start: bool = True,
    names: tuple[str, ...] = (),
    real_dice: bool = False,
    again: str | None = None,
) -> Json:
    """Start a game for this list of names. With none, `again` is the class that plays again."""
    owner, token = call.owner, keys.new_token()
    check_number(_("The number of names"), len(names), 0, MAX_SEATS)
    check_new(names)
    cleaned = [new_name(name) for name in names]
    known = {c.id: c.everyone for c in await call.read(lambda db: TogetherStore(db).classes(owner))}
    nameless = not cleaned and again in known and not known[again]
    id = (again if nameless else classes.class_of(cleaned, known)) or new_class()
    options = TogetherOptions(id, rounds, safe_start, real_dice=real_dice)
    members = tuple(Member(*numbered) for numbered in enumerate(cleaned or [""], 1))
    host = Member(0, "", keys.key_of(token), browser=owner)
    room = Room("together", rules, options, members, host, shared=False)
    return await rooms.opened(call, AllTogether(room).beginning(), token)


@route("POST /page/together/names")
async def read_names(
    call: Call,
    text: str,
    columns: tuple[int, ...] | None = None,
    across: bool | None = None,
    flipped: tuple[int, ...] = (),
) -> Json:
    """The names that a pasted list comes to. Nothing of it is stored."""
    return await call.jobs.short(None, partial(preview, text, columns, across, set(flipped)))


@route("POST /page/together/{code}/tap")
async def tap(call: Call, roll: int, seat: int, move: Choice) -> Broadcast:
    """On one screen, someone has sat down; or that was a slip."""
    live = await call.own_room(LiveTogether)
    await live.choose(call.key, roll, move, seat)
    return live.shown(call.key)


@route("POST /page/together/{code}/close")
async def close(call: Call) -> Json:
    """Whoever made the room closes it, giving up any unfinished game."""
    room = (await call.own_room(LiveTogether)).state.room
    if call.key != room.people[0].key:
        raise Refused(403, "not_host", _("Only whoever made the room can close it."))
    await call.rooms.delete(room.code)
    return {}


@route("GET /page/together/{code}/how")
async def how_to_play(call: Call) -> Json:
    """The room's rules, in a child's words, and how its dice can be checked."""
    state = (await call.room(LiveTogether)).state
    dice = await call.jobs.short(None, partial(words.about_dice, state.record))
    return {"how": words.explain(state.room), "dice": dice}


command = partial(rooms.command, LiveTogether, "/page/together/{code}")
command("remove", AllTogether.remove)
command("hand-over", AllTogether.hand_over)
command("rename", seats.rename)
command("leave", seats.leave)
command("lock", seats.lock)
command("game", AllTogether.set_rules)
command("go", AllTogether.go_on)
command("add", AllTogether.add)
command("undo", AllTogether.undo)
command("pace", AllTogether.set_pace)
command("again", AllTogether.again)

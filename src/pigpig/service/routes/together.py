"""All-together rooms: opening one, and what the page does in it."""

import secrets
from dataclasses import dataclass, field
from functools import partial

from pigpig.engine.rules import check_number
from pigpig.engine.together import MAX_SEATS, USUAL_ROUNDS
from pigpig.messages import _
from pigpig.presenter.room_json import Json
from pigpig.presenter.together import words
from pigpig.record.names import check_new, new_name
from pigpig.record.room import Choice, Member, Room, TogetherOptions
from pigpig.room import classes, seats
from pigpig.room.refusal import Refused
from pigpig.room.together import AllTogether
from pigpig.service import keys
from pigpig.service.calls import Call, Route, RulesBody
from pigpig.service.encoding import Broadcast
from pigpig.service.kinds.together import LiveTogether
from pigpig.service.routes import rooms
from pigpig.store.together import TogetherStore


@dataclass(kw_only=True)
class Game(RulesBody):
    rounds: int = USUAL_ROUNDS
    safe_start: bool = True


@dataclass
class OneScreen(Game):
    names: list[str] = field(default_factory=list)
    real_dice: bool = False


@dataclass
class Devices(Game):
    """With a `name`, the host plays too."""

    name: str | None = None
    seconds: float | None = None


@dataclass
class Pasted:
    text: str


@dataclass
class Tap:
    roll: int
    seat: int
    move: Choice


def new_class() -> str:
    """The id of a class that has not played before."""
    return secrets.token_hex(8)


async def open_shared(call: Call, room: Room[TogetherOptions], token: str, *, plays: bool) -> Json:
    """Open a room whose one member is its host, who has no seat unless the host `plays`."""
    room = room if plays else room._replace(members=(), moderator=room.members[0])
    return await rooms.opened(call, AllTogether(room), token)


async def on_devices(call: Call) -> Json:
    """Open a room for a class or a party."""
    owner, body, token = call.owner, call.body(Devices), keys.new_token()
    name = "" if body.name is None else new_name(body.name)
    host = Member(0, name, keys.key_of(token), browser=owner)
    options = TogetherOptions(new_class(), body.rounds, body.safe_start, body.seconds)
    room = Room("together", body.chosen(), options, (host,))
    return await open_shared(call, room, token, plays=bool(name))


async def on_one_screen(call: Call) -> Json:
    """Start a game for this list of names, or for none."""
    owner, body, token = call.owner, call.body(OneScreen), keys.new_token()
    check_number(_("The number of names"), len(body.names), 0, MAX_SEATS)
    check_new(body.names)
    names = [new_name(name) for name in body.names]
    known = await call.backend.storage.read(lambda database: TogetherStore(database).classes(owner))
    id = next((each.id for each in known if classes.same_class(names, each.names)), new_class())
    options = TogetherOptions(id, body.rounds, body.safe_start, real_dice=body.real_dice)
    members = tuple(Member(*numbered) for numbered in enumerate(names or [""], 1))
    host = Member(0, "", keys.key_of(token), browser=owner)
    room = Room("together", body.chosen(), options, members, host, shared=False)
    return await rooms.opened(call, AllTogether(room).beginning(), token)


async def read_names(call: Call) -> Json:
    """The names that a pasted list comes to."""
    return {"names": classes.pasted_names(call.body(Pasted).text)}


async def tap(call: Call) -> Broadcast:
    """On one screen, someone has sat down; or that was a slip."""
    live, body = await call.own_room(LiveTogether), call.body(Tap)
    await live.choose(call.key, body.roll, body.move, body.seat)
    return live.shown(call.key)


async def close(call: Call) -> Json:
    """Whoever made the room closes it, giving up any unfinished game."""
    room = (await call.own_room(LiveTogether)).state.room
    if call.key != room.people[0].key:
        raise Refused(403, "not_host", _("Only whoever made the room can close it."))
    await call.rooms.delete(room.code)
    return {}


async def how_to_play(call: Call) -> Json:
    """The room's rules, in a child's words, and how its dice can be checked."""
    state = (await call.room(LiveTogether)).state
    dice = await call.backend.jobs.short(None, partial(words.about_dice, state.record))
    return {"how": words.explain(state.room), "dice": dice}


command = partial(rooms.command, LiveTogether, "/page/together/{code}")

ROUTES = [
    Route("POST", "/page/together/devices", on_devices, 201),
    Route("POST", "/page/together/screen", on_one_screen, 201),
    Route("POST", "/page/together/names", read_names),
    Route("POST", "/page/together/{code}/tap", tap),
    Route("POST", "/page/together/{code}/close", close),
    Route("GET", "/page/together/{code}/how", how_to_play),
    command("remove", seats.remove),
    command("rename", seats.rename),
    command("leave", seats.leave),
    command("lock", seats.lock),
    command("game", AllTogether.set_rules),
    command("go", AllTogether.go_on),
    command("add", AllTogether.add),
    command("undo", AllTogether.undo),
    command("pace", AllTogether.set_pace),
    command("again", AllTogether.again),
]

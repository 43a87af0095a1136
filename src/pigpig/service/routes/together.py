"""All-together rooms: opening one, and what the page does in it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, make_dataclass
from functools import partial

from pigpig.engine import BadInput
from pigpig.engine.rules import check_number
from pigpig.engine.together import MAX_SEATS, USUAL_ROUNDS
from pigpig.presenter.refusal import Refused
from pigpig.presenter.room_json import Json
from pigpig.presenter.together import playing, seats, words
from pigpig.presenter.together.state import State
from pigpig.record.names import check_new, new_name
from pigpig.record.room import Member
from pigpig.record.together.room import Choice, Options, TogetherRoom
from pigpig.service import keys
from pigpig.service.calls import Call, Route, RulesBody
from pigpig.service.together import LiveTogether
from pigpig.store import Store
from pigpig.store.together import TogetherStore


@dataclass(kw_only=True)
class Game(RulesBody):
    rounds: int = USUAL_ROUNDS
    safe_start: bool = True

    def options(self, seconds: float | None = None, real_dice: bool = False) -> Options:
        """What was chosen. Raises `BadInput`."""
        chosen = Options(self.chosen(), self.rounds, self.safe_start, seconds, real_dice)
        return playing.checked(chosen)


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
class GoOn:
    roll: int
    dice: list[int] | None = None


@dataclass
class Tap:
    roll: int
    seat: int
    move: Choice


async def open_room(
    call: Call, options: Options, name: str, *, plays: bool, owner: str | None = None
) -> Json:
    """Open a room for devices, with the caller as its host."""
    token = keys.new_token()
    host = Member(0, name, keys.key_of(token), browser=owner)
    room = TogetherRoom("", True, owner or "", _new_class(), options, host, (host,) * plays)
    live = await call.rooms.open_together(call.address, room, State.changed)
    return {"code": live.state.room.code, "token": token, "seat": 0 if plays else None, "id": 0}


async def join(live: LiveTogether, name: str) -> Json:
    """Seat a person."""
    token = keys.new_token()
    state = await live.change(seats.join, key := keys.key_of(token), name)
    live.presence.heard(key)
    seat = state.seat_of(key)
    assert seat is not None
    return {"token": token, "seat": seat, "id": state.room.members[seat].id}


async def claim(call: Call, live: LiveTogether, browser: str, pig: int | None) -> Json:
    """Say that a seat, or the host's place, is a person's on the page."""
    state = await live.change(seats.claim, call.key, browser, pig)
    seat = state.seat_of(call.key)
    member = state.room.host if seat is None else state.room.members[seat]
    return {"id": member.id, "room": live.described(call.key)}


async def new_id(call: Call) -> str:
    """An id for a game that is about to start."""
    return await call.backend.storage.read(lambda database: Store(database).new_id())


async def on_devices(call: Call) -> Json:
    """Open a room for a class or a party."""
    owner, body = call.owner, call.body(Devices)
    name = "" if body.name is None else new_name(body.name)
    return await open_room(call, body.options(body.seconds), name, plays=bool(name), owner=owner)


async def on_one_screen(call: Call) -> Json:
    """Start a game for this list of names, or for none."""
    owner, body, token = call.owner, call.body(OneScreen), keys.new_token()
    check_number("The number of names", len(body.names), 0, MAX_SEATS)
    check_new(body.names)
    names = [new_name(name) for name in body.names]
    host = Member(0, "", keys.key_of(token), browser=owner)
    members = tuple(Member(id, name) for id, name in enumerate(names or [""], 1))
    options, class_id = body.options(real_dice=body.real_dice), await _class_of(call, names)
    room = TogetherRoom("", False, owner, class_id, options, host, members)
    start = partial(playing.start, key=host.key, id=await new_id(call))
    live = await call.rooms.open_together(call.address, room, start)
    return {"code": live.state.room.code, "token": token, "seat": None, "id": host.id}


async def read_names(call: Call) -> Json:
    """The names that a pasted list comes to."""
    return {"names": seats.pasted_names(call.body(Pasted).text)}


async def set_game(call: Call) -> Json:
    """The host chooses the next game's rules."""
    live = await _room(call)
    before = live.state.room.options
    options = call.body(Game).options(before.seconds, before.real_dice)
    await live.change(playing.set_options, call.key, options)
    return live.shown(call.key)


async def go_on(call: Call) -> Json:
    """As the public `roll`, but stopping between rounds, and taking real dice."""
    live, body = await _room(call), call.body(GoOn)
    faces = None if body.dice is None else tuple(body.dice)
    await live.change(partial(playing.go_on, rest=True), call.key, body.roll, faces)
    return live.shown(call.key)


async def tap(call: Call) -> Json:
    """On one screen, someone has sat down; or that was a slip."""
    live, body = await _room(call), call.body(Tap)
    await live.choose(playing.tap, call.key, body.roll, body.seat, body.move)
    return live.shown(call.key)


async def again(call: Call) -> Json:
    """Another game with the same people."""
    live = await _room(call)
    await live.change(playing.again, call.key, await new_id(call))
    return live.shown(call.key)


async def close(call: Call) -> Json:
    """Whoever made the room closes it, giving up any unfinished game."""
    live = await _room(call)
    if call.key != live.state.room.host.key:
        raise Refused(403, "not_host", "Only whoever made the room can close it.")
    await call.rooms.delete(live.state.room.code)
    return {}


async def how_to_play(call: Call) -> Json:
    """The room's rules, in a child's words, and how its dice can be checked."""
    room, record, *_ = (await _together(call)).state
    dice = await call.backend.jobs.short(None, partial(words.about_dice, record))
    return {"how": words.explain(room.options, shared=room.shared), "dice": dice}


def command(name: str, action: Callable[..., State], /, **fields: object) -> Route:
    """A route that hands its body's fields to an action, and answers with the room."""
    shape = make_dataclass("Body", fields.items())

    async def answer(call: Call) -> Json:
        live = await _room(call)
        await live.change(action, call.key, *vars(call.body(shape)).values())
        return live.shown(call.key)

    return Route("POST", f"/page/together/{{code}}/{name}", answer)


async def _together(call: Call) -> LiveTogether:
    if not isinstance(live := await call.any_room(), LiveTogether):
        raise BadInput("That is not an all-together room.")
    return live


async def _room(call: Call) -> LiveTogether:
    live = await _together(call)
    live.state.check_known(call.key)
    return live


async def _class_of(call: Call, names: Sequence[str]) -> str:
    owner = call.owner
    known = await call.backend.storage.read(lambda database: TogetherStore(database).classes(owner))
    return next((each.id for each in known if seats.same_class(names, each.names)), _new_class())


def _new_class() -> str:
    return secrets.token_hex(8)


ROUTES = [
    Route("POST", "/page/together/devices", on_devices, 201),
    Route("POST", "/page/together/screen", on_one_screen, 201),
    Route("POST", "/page/together/names", read_names),
    Route("POST", "/page/together/{code}/game", set_game),
    Route("POST", "/page/together/{code}/go", go_on),
    Route("POST", "/page/together/{code}/tap", tap),
    Route("POST", "/page/together/{code}/again", again),
    Route("POST", "/page/together/{code}/close", close),
    Route("GET", "/page/together/{code}/how", how_to_play),
    command("undo", playing.undo, roll=int),
    command("pace", playing.set_pace, seconds=float | None, paused=bool),
    command("lock", seats.lock, locked=bool),
    command("add", seats.add, name=str),
    command("rename", seats.rename, id=int, name=str),
    command("remove", seats.remove, id=int),
    command("leave", seats.leave),
]

"""The public routes, as docs/http.md lists them."""

from dataclasses import dataclass

from pigpig.engine.together import USUAL_ROUNDS
from pigpig.messages import _
from pigpig.presenter.room_json import Json
from pigpig.record.names import new_name
from pigpig.record.room import Member, Room, TogetherOptions, TurnOptions
from pigpig.room import seats
from pigpig.room.refusal import Refused
from pigpig.room.turns import Turns
from pigpig.service import keys
from pigpig.service.calls import Call, RulesBody, route
from pigpig.service.encoding import Broadcast
from pigpig.service.routes import rooms, together


@dataclass
class TogetherBody:
    rounds: int = USUAL_ROUNDS
    safe_start: bool = True
    seconds: float | None = None
    host_plays: bool = True


@dataclass
class NewRoom(RulesBody):
    name: str
    together: TogetherBody | None = None


@dataclass
class NewSeat:
    name: str | None = None
    bot: str | None = None


@route("GET /healthz")
async def health(call: Call) -> Json:
    """Answers, and does nothing else."""
    return {"ok": True}


@route("POST /api/rooms", 201)
async def open_room(call: Call) -> Json:
    """Open a room, with the caller as its host."""
    body, token = call.body(NewRoom), keys.new_token()
    host, rules = Member(0, new_name(body.name), keys.key_of(token)), body.chosen()
    if how := body.together:
        options = TogetherOptions(together.new_class(), how.rounds, how.safe_start, how.seconds)
        room = Room("together", rules, options, (host,))
        return await together.open_shared(call, room, token, plays=how.host_plays)
    return await rooms.opened(call, Turns(Room("turns", rules, TurnOptions(), (host,))), token)


@route("GET /api/rooms/{code}")
async def look(call: Call) -> Broadcast:
    """The room now."""
    return (await call.any_room()).shown(call.key, whole=True)


@route("POST /api/rooms/{code}/seats", 201)
async def add_seat(call: Call) -> Json:
    """Seat the caller, or the host's bot."""
    live, body, token = await call.any_room(), call.body(NewSeat), keys.new_token()
    if (body.name is None) == (body.bot is None):
        raise Refused(400, "bad_body", _('Give either "name" or "bot".'))
    if body.bot is not None:
        members = (await live.change(seats.add_bot, call.key, body.bot)).room.members
        return {"seat": len(members) - 1, "id": members[-1].id}
    state = await live.change(seats.join, keys.key_of(token), body.name)
    rooms.welcome(call, live, keys.key_of(token))
    return rooms.place(state, token)


@route("POST /api/rooms/{code}/start")
async def start(call: Call) -> Broadcast:
    """Start the game."""
    live = await call.any_room()
    await live.change(seats.start, call.key)
    return live.shown(call.key)


@route("POST /api/rooms/{code}/moves")
async def move(call: Call) -> Broadcast:
    """Make a move, as the room's kind has them."""
    live = await call.any_room()
    live.state.caller(call.key)
    await live.move(call.key, call.body(live.MOVE))
    return live.shown(call.key)

"""The public routes, as docs/http.md lists them."""

from dataclasses import dataclass
from typing import Literal

from pigpig.engine import BadInput, Move
from pigpig.engine.together import USUAL_ROUNDS
from pigpig.presenter import actions, lobby
from pigpig.presenter.checks import seat_of
from pigpig.presenter.refusal import Refused
from pigpig.presenter.room_json import Json
from pigpig.presenter.together import playing
from pigpig.record.names import new_name
from pigpig.record.room import Member
from pigpig.record.together.room import Options
from pigpig.service import keys
from pigpig.service.calls import Call, Route, RulesBody
from pigpig.service.encoding import Broadcast
from pigpig.service.routes import together
from pigpig.service.together import LiveTogether


@dataclass
class AllTogether:
    rounds: int = USUAL_ROUNDS
    safe_start: bool = True
    seconds: float | None = None
    host_plays: bool = True


@dataclass
class NewRoom(RulesBody):
    name: str
    together: AllTogether | None = None


@dataclass
class NewSeat:
    name: str | None = None
    bot: str | None = None


@dataclass
class NewMove:
    move: Move
    seq: int


@dataclass
class TogetherMove:
    move: Literal["stay", "hold", "roll"]
    roll: int


async def health(call: Call) -> Json:
    """Answers, and does nothing else."""
    return {"ok": True}


async def open_room(call: Call) -> Json:
    """Open a room, with the caller as its host."""
    body, token = call.body(NewRoom), keys.new_token()
    if how := body.together:
        options = playing.checked(Options(body.chosen(), how.rounds, how.safe_start, how.seconds))
        return await together.open_room(call, options, new_name(body.name), plays=how.host_plays)
    host = Member(0, new_name(body.name), keys.key_of(token))
    live = await call.rooms.open_room(call.address, body.chosen(), host)
    return {"code": live.state.room.code, "token": token, "seat": 0, "id": host.id}


async def look(call: Call) -> Json | Broadcast:
    """The room now."""
    live = await call.any_room()
    return live.described(call.key) if isinstance(live, LiveTogether) else live.json


async def add_seat(call: Call) -> Json:
    """Seat the caller, or the host's bot."""
    live, body, answer = await call.any_room(), call.body(NewSeat), {}
    if (body.name is None) == (body.bot is None):
        raise Refused(400, "bad_body", 'Give either "name" or "bot".')
    if isinstance(live, LiveTogether):
        if body.name is None:
            raise BadInput('An all-together room has no bots. Give a "name".')
        return await together.join(live, body.name)
    if body.bot is not None:
        state = await live.change(lobby.add_bot, call.key, body.bot)
    else:
        answer["token"] = token = keys.new_token()
        state = await live.change(lobby.join, keys.key_of(token), body.name)
        live.presence.heard(keys.key_of(token))
        live.check_attendance()
    return answer | {"seat": len(state.room.members) - 1, "id": state.room.members[-1].id}


async def start(call: Call) -> Json | Broadcast:
    """Start the game."""
    live = await call.any_room()
    if isinstance(live, LiveTogether):
        await live.change(playing.start, call.key, await together.new_id(call))
        return live.shown(call.key)
    await live.change(lobby.start, call.key)
    return live.json


async def move(call: Call) -> Json | Broadcast:
    """Roll or hold."""
    live = await call.any_room()
    if isinstance(live, LiveTogether):
        return await _move_together(call, live)
    seat_of(live.state, call.key)
    body = call.body(NewMove)
    await live.change(actions.move, call.key, body.seq, body.move)
    return live.json


async def _move_together(call: Call, live: LiveTogether) -> Json:
    live.state.check_known(call.key)
    body = call.body(TogetherMove)
    if body.move == "roll":
        await live.change(playing.go_on, call.key, body.roll)
    else:
        await live.choose(playing.choose, call.key, body.roll, body.move)
    return live.shown(call.key)


ROUTES = [
    Route("GET", "/healthz", health),
    Route("POST", "/api/rooms/{code}/moves", move),
    Route("GET", "/api/rooms/{code}", look),
    Route("POST", "/api/rooms", open_room, 201),
    Route("POST", "/api/rooms/{code}/seats", add_seat, 201),
    Route("POST", "/api/rooms/{code}/start", start),
]

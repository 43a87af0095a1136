"""The public routes, as docs/http.md lists them."""

from dataclasses import dataclass

from pigpig.engine import Move
from pigpig.presenter import actions, lobby
from pigpig.presenter.refusal import Refused
from pigpig.presenter.room_json import Json
from pigpig.record.names import new_name
from pigpig.record.room import Member
from pigpig.service import keys
from pigpig.service.calls import Call, Route, RulesBody


@dataclass
class NewRoom(RulesBody):
    name: str


@dataclass
class NewSeat:
    name: str | None = None
    bot: str | None = None


@dataclass
class NewMove:
    move: Move
    seq: int


async def health(call: Call) -> Json:
    """Answers, and does nothing else."""
    return {"ok": True}


async def open_room(call: Call) -> Json:
    """Open a room, with the caller as its host."""
    body, token = call.body(NewRoom), keys.new_token()
    host = Member(0, new_name(body.name), keys.key_of(token))
    live = await call.rooms.open_room(call.address, body.chosen(), host)
    return {"code": live.state.room.code, "token": token, "seat": 0, "id": host.id}


async def look(call: Call) -> bytes:
    """The room now."""
    return (await call.room()).json


async def add_seat(call: Call) -> Json:
    """Seat the caller, or the host's bot."""
    live, body, answer = await call.room(), call.body(NewSeat), {}
    if (body.name is None) == (body.bot is None):
        raise Refused(400, "bad_body", 'Give either "name" or "bot".')
    if body.bot is not None:
        state = await live.change(lobby.add_bot, call.key, body.bot)
    else:
        answer["token"] = token = keys.new_token()
        state = await live.change(lobby.join, keys.key_of(token), body.name)
        live.presence.heard(keys.key_of(token))
        live.check_attendance()
    return answer | {"seat": len(state.room.members) - 1, "id": state.room.members[-1].id}


async def start(call: Call) -> bytes:
    """Start the game."""
    live = await call.room()
    await live.change(lobby.start, call.key)
    return live.json


async def move(call: Call) -> bytes:
    """Roll or hold."""
    live, body = await call.own_room(), call.body(NewMove)
    await live.change(actions.move, call.key, body.seq, body.move)
    return live.json


ROUTES = [
    Route("GET", "/healthz", health),
    Route("POST", "/api/rooms/{code}/moves", move),
    Route("GET", "/api/rooms/{code}", look),
    Route("POST", "/api/rooms", open_room, 201),
    Route("POST", "/api/rooms/{code}/seats", add_seat, 201),
    Route("POST", "/api/rooms/{code}/start", start),
]

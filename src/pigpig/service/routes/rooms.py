"""What the routes of every kind of room are made of."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, make_dataclass
from inspect import signature
from typing import Any

from pigpig.presenter.room_json import Json, check_pig
from pigpig.room import seats
from pigpig.room.state import State
from pigpig.service.calls import Call, Route, RulesBody
from pigpig.service.encoding import Broadcast
from pigpig.service.keys import key_of, owner_of
from pigpig.service.live import AnyLive


@dataclass
class Claim:
    browser: str
    pig: int | None = None
    visit: bool = True


def place(state: State[Any, Any], token: str) -> Json:
    """What a newcomer is told of their place in a room."""
    key = key_of(token)
    return {"token": token, "seat": state.seat_of(key), "id": state.caller(key).id}


async def opened(call: Call, state: State[Any, Any], token: str) -> Json:
    """Open a room whose host holds this token. If they are on the page, it is their browser's."""
    code = await call.rooms.open(call.address, state, state.room.people[0].browser)
    return {"code": code, **place(state, token)}


async def claim(call: Call) -> Json:
    """Say that a seat, or the host's place, is a person's on the page, and in which browser."""
    live, body = await call.any_room(), call.body(Claim)
    owner = owner_of(key_of(body.browser))
    state = await live.change(seats.claim, call.key, owner, check_pig(body.pig), body.visit)
    return {"id": state.caller(call.key).id, "room": live.shown(call.key, whole=True).data}


def command(kind: type[AnyLive], prefix: str, name: str, action: Callable[..., Any]) -> Route:
    """A route that does an action, and answers with the room.

    The body has the action's parameters after the key. For `rules` it has those of a `RulesBody`.
    """
    wanted = [p for p in signature(action).parameters.values() if p.kind != p.KEYWORD_ONLY][2:]
    fields = [
        (p.name, p.annotation, MISSING if p.default is p.empty else p.default)
        for p in wanted
        if p.name != "rules"
    ]
    bases = () if len(fields) == len(wanted) else (RulesBody,)
    shape: Any = make_dataclass("Body", fields, bases=bases)

    async def answer(call: Call) -> Broadcast:
        live, body = await call.own_room(kind), call.body(shape)
        given = (body.chosen() if p.name == "rules" else getattr(body, p.name) for p in wanted)
        await live.change(action, call.key, *given)
        return live.shown(call.key)

    return Route("POST", f"{prefix}/{name}", answer)


ROUTES = [Route("POST", "/page/rooms/{code}/claim", claim)]

"""What the routes of every kind of room are made of."""

from collections.abc import Callable
from typing import Any

from pigpig.presenter.room_json import Json
from pigpig.room import seats
from pigpig.room.state import State
from pigpig.service.calls import Call, arguments_of, route
from pigpig.service.encoding import Broadcast
from pigpig.service.keys import key_of, new_token, owner_of
from pigpig.service.live import AnyLive
from pigpig.wardrobe import check_pig


def place(state: State[Any, Any], token: str) -> Json:
    """What a newcomer is told of their place in a room."""
    key = key_of(token)
    return {"token": token, "seat": state.seat_of(key), "id": state.caller(key).id}


async def opened(call: Call, state: State[Any, Any], token: str) -> Json:
    """Open a room whose host holds this token. If they are on the page, it is their browser's."""
    code = await call.rooms.open(call.address, state, state.room.people[0].browser)
    return {"code": code, **place(state, token)}


@route("POST /page/rooms/{code}/join")
async def join(call: Call, name: str, pig: int | None = None) -> Json:
    """Seat this browser, once however often it asks. A latecomer is told their `booked` id."""
    owner, key = call.owner, key_of(new_token())
    live = await call.any_room()
    state = await live.change(seats.arrive, key, name, owner, check_pig(pig))
    if state.seat_of(key) is not None:
        welcome(call, live, key)
    return {"booked": next((m.id for m in state.room.latecomers if m.key == key), None)}


def welcome(call: Call, live: AnyLive, key: str) -> None:
    """Note that someone has taken a seat."""
    call.rooms.joined(call.address)
    live.presence.heard(key)
    live.check_attendance()


@route("POST /page/rooms/{code}/claim")
async def claim(call: Call, browser: str, pig: int | None = None, visit: bool = True) -> Json:
    """Say that a seat, or the host's place, is a person's on the page, and in which browser."""
    live, owner = await call.any_room(), owner_of(key_of(browser))
    state = await live.change(seats.claim, call.key, owner, check_pig(pig), visit)
    return {"id": state.caller(call.key).id, "room": live.shown(call.key, whole=True).data}


def command(kind: type[AnyLive], prefix: str, name: str, action: Callable[..., Any]) -> None:
    """Add a route that does an action. Its body has the action's arguments after the key."""
    arguments = arguments_of(action, 2)

    @route(f"POST {prefix}/{name}")
    async def answer(call: Call) -> Broadcast:
        live = await call.own_room(kind)
        await live.change(action, call.key, *arguments(call))
        return live.shown(call.key)

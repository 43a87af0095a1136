"""What the page does in a room, beyond the public routes."""

from collections.abc import Callable
from dataclasses import dataclass, field, make_dataclass
from functools import partial
from typing import Literal

from pigpig.presenter import actions, coach, lobby, words
from pigpig.presenter.checks import at_turn, seat_of
from pigpig.presenter.room_json import Json, check_pig
from pigpig.presenter.state import State
from pigpig.service.calls import Call, Choice, Route
from pigpig.service.encoding import Broadcast
from pigpig.service.keys import key_of, owner_of
from pigpig.service.routes import together
from pigpig.service.together import LiveTogether


@dataclass
class Claim:
    browser: str
    pig: int | None = None
    visit: bool = True


@dataclass
class RoomChoice(Choice):
    head_starts: dict[str, int] = field(default_factory=dict)


@dataclass
class Seen:
    seq: int


async def claim(call: Call) -> Json:
    """Say that a seat is a person's on the page, and in which browser."""
    live, body = await call.any_room(), call.body(Claim)
    owner = owner_of(key_of(body.browser))
    if isinstance(live, LiveTogether):
        return await together.claim(call, live, owner, check_pig(body.pig))
    state = await live.change(actions.claim, call.key, owner, check_pig(body.pig), body.visit)
    return {"id": state.room.members[seat_of(state, call.key)].id, "room": live.described()}


async def choose(call: Call) -> Broadcast:
    """The host picks the rules."""
    live, body = await call.own_room(), call.body(RoomChoice)
    await live.change(lobby.choose, call.key, body.chosen(), body.fair, body.head_starts)
    return live.json


async def hint(call: Call) -> Json:
    """The better move, and the chance after each. Play goes on while it is worked out."""
    live, seq = await call.own_room(), call.body(Seen).seq
    game = at_turn(live.state, call.key, seq).record.game
    odds = await call.backend.jobs.short(game.rules, partial(coach.odds_in, game))
    seq = (await live.change(actions.take_hint, call.key, seq)).seq
    simple = coach.simple_advice(odds, game)
    text = coach.advice(odds, game.forced, words.verb(game.rules))
    return {"best": odds.best, "exact": odds.exact, "seq": seq, "simple": simple, "text": text}


async def how_to_play(call: Call) -> Json:
    """The room's rules, in a child's words."""
    return {"how": words.explain((await call.room()).state.room.rules)}


def command(name: str, action: Callable[..., State], /, **fields: object) -> Route:
    """A route that hands its body's fields to an action, and answers with the room."""
    shape = make_dataclass("Body", fields.items())

    async def answer(call: Call) -> Broadcast:
        live = await call.own_room()
        await live.change(action, call.key, *vars(call.body(shape)).values())
        return live.json

    return Route("POST", f"/page/rooms/{{code}}/{name}", answer)


ROUTES = [
    Route("POST", "/page/rooms/{code}/claim", claim),
    Route("POST", "/page/rooms/{code}/rules", choose),
    Route("POST", "/page/rooms/{code}/hint", hint),
    Route("GET", "/page/rooms/{code}/how", how_to_play),
    command("remove", lobby.remove, id=int),
    command("rename", lobby.rename, name=str),
    command("enter", actions.enter, seq=int, dice=tuple[int, ...]),
    command("undo", actions.undo, seq=int),
    command("hand-over", actions.hand_over, seat=int),
    command("take-back", actions.take_back),
    command("leave", actions.leave),
    command("abandon", actions.abandon),
    command("again", actions.again, how=Literal["rematch", "swap", "lobby"]),
]

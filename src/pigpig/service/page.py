"""The page's own routes, under /page. They change with the page, and are not for scripts."""

from collections.abc import Callable
from dataclasses import dataclass, make_dataclass
from functools import partial
from typing import Literal

from pigpig.bots import builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput
from pigpig.engine.rules import check_number
from pigpig.presenter import actions, coach, limits, menus, results, words
from pigpig.presenter.refusal import Refused
from pigpig.presenter.room_json import Json
from pigpig.presenter.state import State
from pigpig.record import Dice, Setup
from pigpig.record.format import export
from pigpig.record.names import clean_name
from pigpig.service import keys
from pigpig.service.calls import Call, Route, RulesBody
from pigpig.store import Store
from pigpig.table import ladder, seat_players


@dataclass
class Challenge:
    name: str
    level: int | None = None


@dataclass
class NewSeat:
    name: str = ""
    bot: str | None = None
    head_start: int = 0


@dataclass(kw_only=True)
class Choice(RulesBody):
    fair: bool = False


@dataclass
class NewGame(Choice):
    players: list[NewSeat]


@dataclass
class Seen:
    seq: int


async def catalogue(call: Call) -> Json:
    """What the page's forms offer."""
    return menus.catalogue()


async def standing(call: Call) -> Json:
    """One name's ladder, in the browser that asks."""
    call.rooms.backend.jobs.prepare(ladder.RULES)
    return menus.standing(await _rungs(call, call.body(Challenge).name))


async def challenge(call: Call) -> Json:
    """Start a game on the ladder; with no level, against the highest monster that is open."""
    body = call.body(Challenge)
    rungs = await _rungs(call, body.name)
    level = ladder.next_level(rungs) if body.level is None else body.level
    check_number("The level", level, 1, len(MONSTERS))
    ladder.check_unlocked(rungs, level)
    return await _open(call, ladder.challenge(body.name, level), fair=False)


async def pass_and_play(call: Call) -> Json:
    """Start a game on one device."""
    body = call.body(NewGame)
    check_number("The number of players", len(body.players), MIN_PLAYERS, MAX_PLAYERS)
    seats = seat_players([p.name if p.bot is None else builtin_bot(p.bot) for p in body.players])
    if all(seat.bot for seat in seats):
        raise BadInput("Only bots are playing. Add a person.")
    head_starts = tuple(player.head_start for player in body.players)
    return await _open(call, Setup(body.chosen(), seats, Dice.fair(), head_starts), body.fair)


async def choose(call: Call) -> bytes:
    """The host picks the rules."""
    live, body = await call.own_room(), call.body(Choice)
    await live.change(actions.choose, call.key, body.chosen(), body.fair)
    return live.json


async def hint(call: Call) -> Json:
    """The better move, and the chance after each. Play goes on while it is worked out."""
    live, seq = await call.own_room(), call.body(Seen).seq
    game = actions.at_turn(live.state, call.key, seq).record.game
    odds = await call.rooms.backend.jobs.short(game.rules, partial(coach.odds_in, game))
    await live.change(actions.take_hint, call.key, seq)
    text = coach.advice(odds, game.forced)
    return {"best": odds.best, "exact": odds.exact, "text": text, "seq": seq + 1}


async def how_to_play(call: Call) -> Json:
    """The room's rules, in a child's words."""
    return {"how": words.explain((await call.room()).state.room.rules)}


async def result(call: Call) -> Json:
    """What a finished game earned."""
    record = (await call.room()).state.finished()
    judged = record.setup.rules if record.stars and not record.helped else None
    return await call.rooms.backend.jobs.short(judged, partial(results.earned, record))


async def review(call: Call) -> Json:
    """A finished game's review."""
    record = (await call.room()).state.finished()
    if len(record.events) > limits.REVIEWED_EVENTS:
        raise BadInput(f"Only games of up to {limits.REVIEWED_EVENTS:,} moves are reviewed.")
    work = partial(results.reviewed, export(record))
    return await call.rooms.backend.jobs.long(record.setup.rules, record.id, work)


async def dice(call: Call) -> Json:
    """A finished game's dice, checked."""
    record = (await call.room()).state.finished()
    return await call.rooms.backend.jobs.short(None, partial(results.checked, record))


def _owner(call: Call) -> str:
    if call.key is None:
        raise Refused(401, "no_token", "Send the browser's token as: Authorization: Bearer TOKEN")
    return f"browser:{call.key}"


async def _rungs(call: Call, name: str) -> list[ladder.Rung]:
    owner, name, storage = _owner(call), clean_name(name), call.rooms.backend.storage
    return ladder.rungs(await storage.read(lambda database: Store(database).stars(name, owner)))


async def _open(call: Call, setup: Setup, fair: bool) -> Json:
    token = keys.new_token()
    live = await call.rooms.open_game(call.address, _owner(call), keys.key_of(token), setup, fair)
    return {"code": live.state.room.code, "token": token}


def _command(name: str, action: Callable[..., State | Setup], **fields: object) -> Route:
    """A route that hands its body's fields to an action, and answers with the room."""
    shape = make_dataclass("Body", fields.items())

    async def command(call: Call) -> bytes:
        live = await call.own_room()
        await live.change(action, call.key, *vars(call.body(shape)).values())
        return live.json

    return Route("POST", f"/page/rooms/{{code}}/{name}", command)


ROUTES = [
    Route("GET", "/page/catalogue", catalogue),
    Route("POST", "/page/ladder", standing),
    Route("POST", "/page/challenges", challenge, 201),
    Route("POST", "/page/games", pass_and_play, 201),
    Route("POST", "/page/rooms/{code}/rules", choose),
    Route("POST", "/page/rooms/{code}/hint", hint),
    Route("GET", "/page/rooms/{code}/how", how_to_play),
    Route("GET", "/page/rooms/{code}/result", result),
    Route("GET", "/page/rooms/{code}/review", review),
    Route("GET", "/page/rooms/{code}/dice", dice),
    _command("remove", actions.remove, id=int),
    _command("undo", actions.undo, seq=int),
    _command("hand-over", actions.hand_over, seat=int),
    _command("take-back", actions.take_back),
    _command("leave", actions.leave),
    _command("again", actions.again, how=Literal["rematch", "swap", "lobby"]),
]

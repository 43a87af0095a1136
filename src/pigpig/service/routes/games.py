"""A browser's games: starting one on the device, and finding them all again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pigpig.bots import builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput
from pigpig.engine.rules import check_number
from pigpig.presenter import menus, words
from pigpig.presenter.room_json import Json, check_pig
from pigpig.presenter.turns import TurnsView
from pigpig.record import Dice, Setup
from pigpig.record.names import check_new
from pigpig.room.turns import Turns
from pigpig.service import keys
from pigpig.service.calls import Call, Route, RulesBody
from pigpig.service.routes.players import named
from pigpig.store import Store
from pigpig.store.listing import Listing
from pigpig.table import ladder, seat_players

LISTED = 30  # Finished games in one answer.


@dataclass
class Challenge:
    name: str
    level: int | None = None


@dataclass
class NewSeat:
    name: str = ""
    bot: str | None = None
    head_start: int = 0
    pig: int | None = None


@dataclass
class NewGame(RulesBody):
    players: list[NewSeat]
    fair: bool = False
    real: bool = False


@dataclass
class Older:
    before: float | None = None


@dataclass
class Again:
    how: Literal["rematch", "swap"]


async def catalogue(call: Call) -> Json:
    """What the page's forms offer."""
    return menus.catalogue()


async def explained(call: Call) -> Json:
    """The help for the rules that a form shows: all of it, and the part about the dice."""
    rules = call.body(RulesBody).chosen()
    return {"how": words.explain(rules), "rolls": words.explain_rolls(rules)}


async def challenge(call: Call) -> Json:
    """Play a monster; with no level, the highest that is open. An unfinished game goes on."""
    owner, body, read = call.owner, call.body(Challenge), call.backend.storage.read
    name, pig, _ = await named(call, body.name)
    rungs = ladder.rungs(await read(lambda database: Store(database).stars(name, owner)))
    level = ladder.next_level(rungs) if body.level is None else body.level
    check_number("The level", level, 1, len(MONSTERS))
    ladder.check_unlocked(rungs, level)
    if code := await read(lambda database: Listing(database, owner).challenge(name, level)):
        return {"code": code, "token": call.token}
    return await open_game(call, ladder.challenge(name, level), [pig, None])


async def pass_and_play(call: Call) -> Json:
    """Start a game on one device."""
    body = call.body(NewGame)
    check_number("The number of players", len(body.players), MIN_PLAYERS, MAX_PLAYERS)
    check_new(player.name for player in body.players if player.bot is None)
    seats = seat_players([p.name if p.bot is None else builtin_bot(p.bot) for p in body.players])
    if all(seat.bot for seat in seats):
        raise BadInput("Only bots are playing. Add a person.")
    dice = Dice("real") if body.real else Dice.fair()
    setup = Setup(body.chosen(), seats, dice, tuple(p.head_start for p in body.players))
    return await open_game(call, setup, [check_pig(p.pig) for p in body.players], fair=body.fair)


async def listed(call: Call) -> Json:
    """Every open room and unfinished game, then the latest finished ones."""
    owner, before, read = call.owner, call.body(Older).before, call.backend.storage.read
    going = [] if before else await read(lambda database: Listing(database, owner).going())
    over = await read(lambda database: Listing(database, owner).finished(before, LISTED + 1))
    games = [menus.listed(entry, owner) for entry in going + over[:LISTED]]
    return {"games": games, "more": len(over) > LISTED}


async def look(call: Call) -> Json:
    """A finished game, as its room showed it."""
    record, pigs = await call.own_game()
    return TurnsView(Turns.resumed(Turns.on_one_device(record.setup, pigs).room, record)).of()


async def again(call: Call) -> Json:
    """A rematch of a finished game, on this device."""
    (record, pigs), how = await call.own_game(), call.body(Again).how
    setup = record.setup.swapped() if how == "swap" else record.setup.rematch()
    return await open_game(call, setup, pigs, fair=bool(setup.fair_starts))


async def delete(call: Call) -> Json:
    """Give up an unfinished game on this device."""
    owner, id = call.owner, call.path["id"]
    for entry in await call.backend.storage.read(lambda database: Listing(database, owner).going()):
        if entry.id == id and entry.room and entry.deletable:
            await call.rooms.delete(entry.room.code)
    return {}


async def open_game(
    call: Call, setup: Setup, pigs: Sequence[int | None], *, fair: bool = False
) -> Json:
    """Begin a game on the caller's device, and answer with its code and token."""
    token = keys.new_token()
    state = Turns.on_one_device(setup, pigs, keys.key_of(token), fair=fair)
    return {"code": await call.rooms.open(call.address, state, call.owner), "token": token}


ROUTES = [
    Route("GET", "/page/catalogue", catalogue),
    Route("POST", "/page/rules", explained),
    Route("POST", "/page/challenges", challenge, 201),
    Route("POST", "/page/games", pass_and_play, 201),
    Route("POST", "/page/games/list", listed),
    Route("GET", "/page/games/{id}", look),
    Route("POST", "/page/games/{id}/again", again, 201),
    Route("POST", "/page/games/{id}/delete", delete),
]

"""A browser's games: starting one on the device, and finding them all again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pigpig.bots import builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, Rules
from pigpig.engine.faces import read_dice
from pigpig.engine.rules import check_number
from pigpig.messages import _
from pigpig.presenter import menus, words
from pigpig.presenter.room_json import Json
from pigpig.presenter.turns import TurnsView
from pigpig.record import Dice, Setup
from pigpig.record.names import check_new
from pigpig.record.room import Entry
from pigpig.record.setup import read_date
from pigpig.room.turns import Turns
from pigpig.service import keys
from pigpig.service.calls import Call, route
from pigpig.service.kinds import KINDS
from pigpig.service.routes.players import named
from pigpig.store import Database, Store
from pigpig.store.listing import Listing
from pigpig.table import ladder, seat_players
from pigpig.wardrobe import check_pig

LISTED = 30  # Finished games in one answer.


@dataclass
class NewSeat:
    name: str = ""
    bot: str | None = None
    head_start: int = 0
    pig: int | None = None
    die: list[int | str] | None = None


@route("GET /page/catalogue")
async def catalogue(call: Call) -> Json:
    """What the page's forms offer."""
    return menus.catalogue()


@route("POST /page/rules")
async def explained(call: Call, rules: Rules) -> Json:
    """The help for the rules that a form shows: all of it, and the part about the dice."""
    return {"how": words.explain(rules), "rolls": words.explain_rolls(rules)}


@route("POST /page/challenges", 201)
async def challenge(call: Call, name: str, level: int | None = None) -> Json:
    """Play a monster; with no level, the highest that is open. An unfinished game goes on."""
    name, pig = (await named(call, name))[:2]
    rungs = ladder.rungs(await call.read(lambda db: Store(db).stars(name, call.owner)))
    level = ladder.next_level(rungs) if level is None else level
    check_number(_("The level"), level, 1, len(MONSTERS))
    ladder.check_unlocked(rungs, level)
    if code := await call.read(lambda db: Listing(db, call.owner).challenge(name, level)):
        return {"code": code, "token": call.token}
    return await open_game(call, ladder.challenge(name, level), [pig, None])


@route("POST /page/games", 201)
async def pass_and_play(
    call: Call, rules: Rules, players: list[NewSeat], real: bool = False, fair: bool = False
) -> Json:
    """Start a game on one device."""
    check_number(_("The number of players"), len(players), MIN_PLAYERS, MAX_PLAYERS)
    check_new(player.name for player in players if player.bot is None)
    seats = seat_players([p.name if p.bot is None else builtin_bot(p.bot) for p in players])
    if all(seat.bot for seat in seats):
        raise BadInput(_("Only bots are playing. Add a person."))
    dice = Dice("real") if real else Dice.fair()
    own = read_dice([player.die for player in players], len(players))
    setup = Setup(rules, seats, dice, tuple(p.head_start for p in players), own_dice=own)
    return await open_game(call, setup, [check_pig(p.pig) for p in players], fair=fair)


@route("POST /page/games/list")
async def listed(call: Call, before: float | None = None, shared: bool = False) -> Json:
    """Every open room and unfinished game, then the latest finished ones; or only the `shared`."""
    going = [] if before else await call.read(lambda db: Listing(db, call.owner).going())
    going = [each for each in going if each.shared or not shared]
    over = await call.read(lambda db: Listing(db, call.owner).finished(before, LISTED + 1, shared))
    entries = going + over[:LISTED]
    movers = await call.read(partial(_movers, [each for each in going if each.shared][:LISTED]))
    games = [menus.listed(each, call.owner, movers.get(each.id, ())) for each in entries]
    return {"games": games, "more": len(over) > LISTED}


@route("GET /page/games/{id}")
async def look(call: Call) -> Json:
    """A finished game, as its room showed it."""
    record, pigs = await call.own_game()
    return TurnsView(Turns.resumed(Turns.on_one_device(record.setup, pigs).room, record)).of()


@route("POST /page/games/{id}/again", 201)
async def again(call: Call, how: Literal["rematch", "swap"]) -> Json:
    """A rematch of a finished game, on this device."""
    record, pigs = await call.own_game()
    setup = record.setup.swapped() if how == "swap" else record.setup.rematch()
    return await open_game(call, setup, pigs, fair=bool(setup.fair_starts))


@route("POST /page/games/{id}/delete")
async def delete(call: Call, today: str | None = None) -> Json:
    """Give up an unfinished game of this device's, or its host's; a daily one, after its day."""
    day = read_date(today or "0001-01-01").isoformat()
    for entry in await call.read(lambda db: Listing(db, call.owner).going()):
        old = entry.daily is not None and entry.daily < day
        if entry.id == call.path["id"] and entry.room and (entry.deletable(call.owner) or old):
            await call.rooms.delete(entry.room.code)
    return {}


async def open_game(
    call: Call, setup: Setup, pigs: Sequence[int | None], *, fair: bool = False
) -> Json:
    """Begin a game on the caller's device, and answer with its code and token."""
    token = keys.new_token()
    state = Turns.on_one_device(setup, pigs, keys.key_of(token), fair=fair)
    return {"code": await call.rooms.open(call.address, state, call.owner), "token": token}


def _movers(entries: list[Entry], database: Database) -> dict[str | None, Sequence[int]]:
    """The seats that each game is waiting for, by its id."""
    rooms = (entry.room for entry in entries if entry.room and entry.id and not entry.ended)
    return {room.game: KINDS[room.kind].load(database, room).movers for room in rooms}

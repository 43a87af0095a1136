"""A browser's players."""

from dataclasses import dataclass

from pigpig.engine import BadInput
from pigpig.presenter import menus
from pigpig.presenter.room_json import Json, check_pig
from pigpig.service import limits
from pigpig.service.calls import Call, Route
from pigpig.store import Database, Store
from pigpig.store.players import Player, PlayerStore
from pigpig.table import ladder


@dataclass
class Chosen:
    name: str
    pig: int | None = None


async def players(call: Call) -> Json:
    """Each player with their pig and ladder, the one last chosen first."""
    owner = call.owner

    def read(database: Database) -> list[Json]:
        known = PlayerStore(database).all(owner) or [Player(ladder.USUAL_NAME)]
        return [menus.player(*one, Store(database).stars(one.name, owner)) for one in known]

    call.backend.jobs.prepare(ladder.RULES)
    return {"players": await call.backend.storage.read(read)}


async def choose(call: Call) -> Json:
    """Add a player, switch to one, or change their pig."""
    owner, body = call.owner, call.body(Chosen)
    check_pig(body.pig)
    player = await named(call, body.name)
    known = await call.backend.storage.read(lambda database: PlayerStore(database).all(owner))
    if player not in known and len(known) >= limits.PLAYERS_PER_BROWSER:
        raise BadInput(f"One browser can have {limits.PLAYERS_PER_BROWSER} players. Remove one.")
    chosen = player if body.pig is None else player._replace(pig=body.pig)
    await call.backend.storage.write(lambda database: PlayerStore(database).choose(owner, chosen))
    return await players(call)


async def remove(call: Call) -> Json:
    """Forget a player who has never played a monster."""
    owner, player = call.owner, await named(call, call.body(Chosen).name)
    if player.has_games:
        raise BadInput(f"{player.name} has games, and so stays.")
    await call.backend.storage.write(lambda database: PlayerStore(database).remove(owner, player))
    return await players(call)


async def named(call: Call, name: str) -> Player:
    """The browser's player of this name, or a new one. Raises `BadInput` for a bad new name."""
    owner = call.owner
    return await call.backend.storage.read(lambda database: PlayerStore(database).find(owner, name))


ROUTES = [
    Route("GET", "/page/players", players),
    Route("POST", "/page/players", choose),
    Route("POST", "/page/players/remove", remove),
]

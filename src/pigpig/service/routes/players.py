"""A browser's players."""

from dataclasses import dataclass
from datetime import date

from pigpig.engine import BadInput
from pigpig.presenter import menus, wardrobe
from pigpig.presenter.room_json import Json
from pigpig.service import limits
from pigpig.service.calls import Call, Route
from pigpig.store import Database, Store
from pigpig.store.dailies import DailyStore
from pigpig.store.players import Player, PlayerStore
from pigpig.store.runs import RunStore
from pigpig.table import daily, ladder, puzzles
from pigpig.table.wardrobe import Feats


@dataclass
class Named:
    name: str


@dataclass
class Chosen:
    name: str
    pig: int | None = None


async def players(call: Call) -> Json:
    """Each player with their pig and ladder, the one last chosen first."""
    owner = call.owner

    def read(database: Database) -> list[Json]:
        known = PlayerStore(database).all(owner) or [Player(ladder.USUAL_NAME)]
        return [described(database, player) for player in known]

    def described(database: Database, player: Player) -> Json:
        stars = Store(database).stars(player.name, owner)
        counted = DailyStore(database, owner, player.name).counted()
        last = max(counted, default=None)
        return menus.player(*player, stars) | {
            "prizes": wardrobe.prizes(_feats(database, owner, player.name, stars, counted)),
            "daily": last and {"date": last.isoformat(), "streak": daily.streak(counted, last).now},
        }

    call.backend.jobs.prepare(ladder.RULES)
    return {"players": await call.backend.storage.read(read)}


async def choose(call: Call) -> Json:
    """Add a player, switch to one, or change their pig."""
    owner, body = call.owner, call.body(Chosen)
    player = await named(call, body.name)
    if body.pig is not None:
        wardrobe.check_wearable(body.pig, player.pig, await _player_feats(call, player))
    known = await call.backend.storage.read(lambda database: PlayerStore(database).all(owner))
    if player not in known and len(known) >= limits.PLAYERS_PER_BROWSER:
        raise BadInput(f"One browser can have {limits.PLAYERS_PER_BROWSER} players. Remove one.")
    chosen = player if body.pig is None else player._replace(pig=body.pig)
    await call.backend.storage.write(lambda database: PlayerStore(database).choose(owner, chosen))
    return await players(call)


async def remove(call: Call) -> Json:
    """Forget a player who has never played alone."""
    owner, player = call.owner, await named(call, call.body(Chosen).name)
    if player.has_games:
        raise BadInput(f"{player.name} has games, and so stays.")
    await call.backend.storage.write(lambda database: PlayerStore(database).remove(owner, player))
    return await players(call)


async def outfits(call: Call) -> Json:
    """What a player's pig can wear, and how to earn the rest."""
    player = await named(call, call.body(Named).name)
    return wardrobe.wardrobe(player.pig, await _player_feats(call, player))


async def named(call: Call, name: str) -> Player:
    """The browser's player of this name, or a new one. Raises `BadInput` for a bad new name."""
    owner = call.owner
    return await call.backend.storage.read(lambda database: PlayerStore(database).find(owner, name))


def feats_of(database: Database, owner: str, name: str) -> Feats:
    """What a player has done that earns prizes."""
    stars, counted = Store(database).stars(name, owner), DailyStore(database, owner, name).counted()
    return _feats(database, owner, name, stars, counted)


async def _player_feats(call: Call, player: Player) -> Feats:
    owner = call.owner
    return await call.backend.storage.read(lambda database: feats_of(database, owner, player.name))


def _feats(db: Database, owner: str, name: str, stars: dict[int, int], days: set[date]) -> Feats:
    run = RunStore(db, owner).best(name, puzzles.RULES)
    return Feats(sum(stars.values()), daily.streak(days).best, run)


ROUTES = [
    Route("GET", "/page/players", players),
    Route("POST", "/page/players", choose),
    Route("POST", "/page/players/remove", remove),
    Route("POST", "/page/players/wardrobe", outfits),
]

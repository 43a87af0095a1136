"""A browser's players."""

from pigpig.engine import BadInput
from pigpig.messages import _
from pigpig.presenter import menus, wardrobe
from pigpig.presenter.room_json import Json
from pigpig.record.names import new_name
from pigpig.service import limits
from pigpig.service.calls import Call, route
from pigpig.store import Database, Store
from pigpig.store.dailies import DailyStore
from pigpig.store.players import Player, PlayerStore
from pigpig.store.renaming import rename
from pigpig.store.runs import RunStore
from pigpig.table import daily, ladder, puzzles
from pigpig.wardrobe import Feats


@route("GET /page/players")
async def players(call: Call) -> Json:
    """Each player with their pig and ladder, the one last chosen first."""
    owner = call.owner

    def described(database: Database, player: Player) -> Json:
        stars = Store(database).stars(player.name, owner)
        counted = DailyStore(database, owner, player.name).counted()
        last = max(counted, default=None)
        return menus.player(*player, stars) | {
            "prizes": wardrobe.prizes(feats_of(database, owner, player.name)),
            "daily": last and {"date": last.isoformat(), "streak": daily.streak(counted, last).now},
        }

    call.jobs.prepare(ladder.RULES)
    known = await call.read(lambda db: PlayerStore(db).all(owner)) or [Player(ladder.USUAL_NAME)]
    return {"players": await call.read(lambda db: [described(db, player) for player in known])}


@route("POST /page/players")
async def choose(call: Call, name: str, pig: int | None = None) -> Json:
    """Add a player, switch to one, or change their pig."""
    owner, player = call.owner, await named(call, name)
    if pig is not None:
        feats = await call.read(lambda db: feats_of(db, owner, player.name))
        wardrobe.check_wearable(pig, player.pig, feats)
    known = await call.read(lambda db: PlayerStore(db).all(owner))
    if player not in known and len(known) >= limits.PLAYERS_PER_BROWSER:
        raise BadInput(
            _("One browser can have {most} players. Remove one.", most=limits.PLAYERS_PER_BROWSER)
        )
    chosen = player if pig is None else player._replace(pig=pig)
    await call.write(lambda db: PlayerStore(db).choose(owner, chosen))
    return await players(call)


@route("POST /page/players/remove")
async def remove(call: Call, name: str) -> Json:
    """Forget a player who has never played alone."""
    owner, player = call.owner, await named(call, name)
    if player.has_games:
        raise BadInput(_("{name} has games, and so stays.", name=player.name))
    await call.write(lambda db: PlayerStore(db).remove(owner, player))
    return await players(call)


@route("POST /page/players/rename")
async def renamed(call: Call, name: str, to: str) -> Json:
    """Give a player another name, with all that is theirs, and switch to them."""
    owner, player, to = call.owner, await named(call, name), new_name(to)
    rooms: list[str] = []

    def change(database: Database) -> None:
        PlayerStore(database).choose(owner, player)
        rooms[:] = rename(database, owner, player.name, to)

    await call.write(change)
    for code in rooms:
        await call.rooms.reload(code)
    return await players(call)


@route("POST /page/players/wardrobe")
async def outfits(call: Call, name: str) -> Json:
    """What a player's pig can wear, and how to earn the rest."""
    player = await named(call, name)
    feats = await call.read(lambda db: feats_of(db, call.owner, player.name))
    return wardrobe.wardrobe(player.pig, feats)


async def named(call: Call, name: str) -> Player:
    """The browser's player of this name, or a new one. Raises `BadInput` for a bad new name."""
    return await call.read(lambda db: PlayerStore(db).find(call.owner, name))


def feats_of(database: Database, owner: str, name: str) -> Feats:
    """What a player has done that earns prizes."""
    stars, counted = Store(database).stars(name, owner), DailyStore(database, owner, name).counted()
    run = RunStore(database, owner).best(name, puzzles.RULES)
    return Feats(sum(stars.values()), daily.streak(counted).best, run)

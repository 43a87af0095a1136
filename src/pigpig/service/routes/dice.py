"""Making a die: what it is worth, and keeping it."""

from functools import partial

from pigpig.engine import BadInput, Game
from pigpig.engine.faces import PLAIN, Die, read_die
from pigpig.judging.play import odds_in
from pigpig.messages import _
from pigpig.presenter import maker
from pigpig.presenter.room_json import Json
from pigpig.service.calls import Call, route
from pigpig.service.routes.players import named
from pigpig.store.dice import DiceStore, Kept

KEPT_PER_BROWSER = 100


@route("POST /page/dice")
async def shelf(call: Call, name: str) -> Json:
    """A player's dice, and all else that the maker offers."""
    name = (await named(call, name)).name
    return maker.shelf(name, await call.read(lambda db: DiceStore(db, call.owner).of(name)))


@route("POST /page/dice/keep")
async def keep(call: Call, name: str, faces: list[int | str]) -> Json:
    """Add a die to a player's."""
    owner, kept = call.owner, Kept((await named(call, name)).name, read_die(faces))
    known = await call.read(lambda db: DiceStore(db, owner).all())
    if kept not in known and len(known) >= KEPT_PER_BROWSER:
        raise BadInput(_("One browser can keep {most} dice. Remove one.", most=KEPT_PER_BROWSER))
    await call.write(lambda db: DiceStore(db, owner).add(kept))
    return await shelf(call, name)


@route("POST /page/dice/remove")
async def remove(call: Call, name: str, faces: list[int | str]) -> Json:
    """Take a die from a player's."""
    owner, kept = call.owner, Kept((await named(call, name)).name, read_die(faces))
    await call.write(lambda db: DiceStore(db, owner).delete(kept))
    return await shelf(call, name)


@route("POST /page/dice/read")
async def read(call: Call, faces: list[int | str] | str) -> Json:
    """A die's faces, even as typed, and how often it goes wrong. Nothing is solved."""
    die = read_die(faces)
    return {"faces": die, "risk": maker.risk(die)}


@route("POST /page/dice/worth")
async def worth(call: Call, faces: list[int | str]) -> Json:
    """How often a die beats the plain one."""
    dice = read_die(faces), PLAIN
    chance = await call.jobs.short(maker.YARDSTICK, partial(_chance, dice), dice)
    return {"chance": chance, "text": maker.worth(chance)}


def _chance(dice: tuple[Die, Die]) -> float:
    """That of the first die, if both play perfectly and each starts as often."""
    games = (Game.new(maker.YARDSTICK, seat=seat, dice=dice) for seat in (0, 1))
    return sum(odds_in(game).chances[0] for game in games) / 2

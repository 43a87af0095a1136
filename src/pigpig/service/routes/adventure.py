"""The adventure. Each step names the `seq` that the player saw, and is stored before its answer."""

from functools import partial

from pigpig.engine import BadInput, Move
from pigpig.judging.adventure import games_ahead, games_of, truth_of, worth
from pigpig.judging.verify import verify_dealt
from pigpig.messages import _
from pigpig.presenter import adventure as said
from pigpig.presenter import adventure_json as shown
from pigpig.presenter.room_json import Json
from pigpig.record import Record
from pigpig.record.adventure import OFFERS, Adventure, Traded
from pigpig.record.fields import now
from pigpig.record.format import claim_of
from pigpig.room.refusal import Refused
from pigpig.service.calls import Call, route
from pigpig.service.routes.players import named
from pigpig.store import MovedOn, Store
from pigpig.store.adventures import AdventureStore
from pigpig.table.adventure import dealing, playing
from pigpig.table.adventure.link import follow

_LOOKED_AT = 50  # Of a player's runs.


@route("POST /page/adventures/camp")
async def camp(call: Call, name: str, link: str | None = None) -> Json:
    """The levels and starting dice, and the player's latest runs."""
    name = (await named(call, name)).name
    like = None if link is None else follow(link, name)
    runs = await call.read(lambda db: AdventureStore(db, call.owner).latest(name, _LOOKED_AT, like))
    wins = await call.read(lambda db: AdventureStore(db, call.owner).wins(name))
    return shown.camp(runs, wins, like)


@route("POST /page/adventures", 201)
async def begin(
    call: Call, name: str, level: int = 1, starter: str = "plain", link: str | None = None
) -> Json:
    """Set out, on a run of one's own or on the one that a link fixes."""
    name = (await named(call, name)).name
    wins = await call.read(lambda db: AdventureStore(db, call.owner).wins(name))
    setup = dealing.fair_outset(name, level, starter, wins) if link is None else follow(link, name)
    if not call.service.new_runs.take(call.address):
        raise Refused(429, "too_many", _("Too many new runs. Wait a little and try again."))
    run = dealing.dealt(Adventure(await call.read(lambda db: Store(db).new_id()), now(), setup))
    await call.write(lambda db: AdventureStore(db, call.owner).save(run, None))
    return {"id": run.id}


@route("GET /page/adventures/{id}")
async def look(call: Call) -> Json:
    """The run as it stands."""
    run = await _run(call)
    return await _saved(call, run, run)


@route("POST /page/adventures/{id}/trade")
async def trade(call: Call, seq: int, choice: int | None = None) -> Json:
    """Take one of the offers, or with none keep the die."""
    run = await _run(call, seq)
    if choice not in (None, *range(OFFERS)):
        raise BadInput(_("That cannot be done at this point of the adventure."))
    return await _saved(call, run, run.after(Traded("trade", choice)))


@route("POST /page/adventures/{id}/move")
async def move(call: Call, seq: int, move: Move | None = None) -> Json:
    """Roll or hold; or with neither, let the monster have its turn."""
    run = await _run(call, seq)
    if move:
        after = playing.moved(run, move)
    else:
        game = run.going and run.going.game
        rules = game.rules if game and run.fights[-1].offer.habit.holds is None else None
        work = partial(playing.monster_moved, run)
        after = await call.jobs.short(rules, work, game.dice if game else ())
    return await _saved(call, run, after, after.tries[-1] if after.tries[-1].over else None)


@route("POST /page/adventures/{id}/delete")
async def give_up(call: Call) -> Json:
    """Give up an unfinished run."""
    if not (run := await _run(call)).over:
        await call.write(lambda db: Store(db).delete(run.id))
    return {}


@route("GET /page/adventures/{id}/end")
async def end(call: Call) -> Json:
    """How a run ended, with its lines to paste."""
    run = await _finished(call)
    wins = await call.read(lambda db: AdventureStore(db, call.owner).wins(run.setup.name, run.id))
    return shown.ending(run, said.prize(run, wins))


@route("GET /page/adventures/{id}/truth")
async def truth(call: Call) -> Json:
    """What each offer was worth. Most of it was solved during the run."""
    run = await _finished(call)
    for rules, dice in (game for f in run.fights for game in games_of(f.offer, f.had)):
        await call.jobs.short(rules, partial(worth, rules, dice), dice)
    checked = await call.jobs.short(None, partial(verify_dealt, claim_of(run)))
    return await call.jobs.short(None, lambda: shown.truth(truth_of(run), checked))


async def _run(call: Call, seq: int | None = None) -> Adventure:
    run = await call.read(lambda db: AdventureStore(db, call.owner).find(call.path["id"]))
    if run is None:
        raise Refused(404, "no_game", _("This browser has no such game."))
    if seq not in (None, len(run.events)):
        raise _stale()
    return run


async def _finished(call: Call) -> Adventure:
    if not (run := await _run(call)).over:
        raise Refused(409, "not_over", _("Game {id} is not over.", id=run.id))
    return run


async def _saved(call: Call, was: Adventure, run: Adventure, ended: Record | None = None) -> Json:
    """Store a step and any offer that is then due, and set the solver going."""
    run = dealing.dealt(run)
    if run is not was:
        try:
            await call.write(lambda db: AdventureStore(db, call.owner).save(run, len(was.events)))
        except MovedOn:
            raise _stale() from None
    for game in () if run.over else games_ahead(run):
        call.jobs.prepare(*game)
    return shown.standing(run, (await named(call, run.setup.name)).pig, ended)


def _stale() -> Refused:
    return Refused(409, "stale", _("This game was changed elsewhere. Look again."))

"""A player's progress. The chart comes at once from what is stored; reviews fill it in."""

from contextlib import suppress
from functools import partial

from pigpig.analysis.findings import Finished
from pigpig.engine import BadInput
from pigpig.judging.results import findings_of
from pigpig.presenter import progress as said
from pigpig.presenter.room_json import Json
from pigpig.record.format import claim_of
from pigpig.room import limits
from pigpig.service.calls import Call, route
from pigpig.service.routes.players import named
from pigpig.store import Store
from pigpig.store.progress import ProgressStore

BATCH = 8  # Games reviewed for one call.


@route("POST /page/progress")
async def chart(call: Call, name: str) -> Json:
    """The latest games, reviewed or not."""
    games = await _games(call, name)
    return _described(games, bool(_unreviewed(games)))


@route("POST /page/progress/review")
async def review(call: Call, name: str) -> Json:
    """The same, once a few more games are reviewed. The page asks again while there is `more`."""
    owner, waiting = call.owner, _unreviewed(await _games(call, name))
    batch = [game for game in waiting if game.goal == waiting[0].goal][:BATCH]
    records = await call.read(lambda db: [Store(db).load(game.id) for game in batch])
    games = [(record.setup.rules, record.setup.own_dice) for record in records]
    alike = [n for n, game in enumerate(games) if game == games[0]]
    more = False
    if alike:
        with suppress(BadInput):  # Too large to solve here, and so are all the rest.
            largest = max((records[n].setup for n in alike), key=lambda setup: len(setup.seats))
            key = ("findings", *((batch[n].id, batch[n].events) for n in alike))
            work = partial(findings_of, [claim_of(records[n]) for n in alike])
            seats = await call.jobs.long(largest, key, work)
            found = [(batch[n], each) for n, each in zip(alike, seats, strict=True)]
            await call.write(lambda db: ProgressStore(db, owner).keep(found))
            more = len(waiting) > len(alike)
    return _described(await _games(call, name), more)


async def _games(call: Call, name: str) -> list[Finished]:
    name = (await named(call, name)).name
    return await call.read(lambda db: ProgressStore(db, call.owner).games(name, said.CHARTED))


def _unreviewed(games: list[Finished]) -> list[Finished]:
    """The quickest to solve come first."""
    small = (
        g for g in games if g.goal <= limits.SOLVED_GOAL and g.events <= limits.REVIEWED_EVENTS
    )
    return sorted((game for game in small if game.finding is None), key=lambda game: game.goal)


def _described(games: list[Finished], more: bool) -> Json:
    return {
        "games": [
            {
                "id": game.id,
                "won": game.won,
                "lost": game.finding and game.finding.lost,
                "luck": game.finding and game.finding.luck,
                "average": average,
                "text": said.line(game),
            }
            for game, average in zip(games, said.averages(games), strict=True)
        ],
        "headline": [] if more else said.headline(games),
        "lines": [] if more else said.summary(games),
        "about": said.about(games),
        "more": more,
    }

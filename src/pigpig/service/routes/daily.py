"""The daily game. The page sends the date, since it is the player's own."""

from dataclasses import dataclass
from datetime import date

from pigpig.presenter import daily as said
from pigpig.presenter import words
from pigpig.presenter.room_json import Json, look_of
from pigpig.record.setup import read_date
from pigpig.room.refusal import Refused
from pigpig.service.calls import Call, Route
from pigpig.service.routes.games import open_game
from pigpig.service.routes.players import named
from pigpig.store import Database, Store
from pigpig.store.dailies import DailyStore, Try
from pigpig.store.players import Player
from pigpig.table import daily


@dataclass
class Today:
    name: str
    date: str


async def card(call: Call) -> Json:
    """Today's twist, the streak, and how far the player has got."""
    _, game, tries, counted = await _standing(call)
    call.backend.jobs.prepare(game.rules)
    return {
        "name": game.twist.name,
        "phrase": game.twist.phrase,
        "rolls": [{"faces": f, "effect": said.effect(game.rules, f)} for f in game.twist.shown],
        "look": look_of(game.monster.bot.spec),
        "match": said.match(game),
        "how": words.explain(game.rules),
        "dice": {"sides": game.rules.sides, "coin": game.rules.coin, "bust": game.rules.bust},
        "streak": daily.streak(counted, game.day).now,
        "streak_text": said.streak(counted, game.day),
        "prizes": said.prizes(counted, game.day),
        "going": any(not each.over for each in tries),
        "done": tries[0].id if tries and tries[0].over else None,
    }


async def start(call: Call) -> Json:
    """Begin today's game, or go on with it. Only the first try counts."""
    player, game, tries, _ = await _standing(call)
    call.backend.jobs.prepare(game.rules)
    if code := next((each.room for each in tries if each.room and not each.over), None):
        return {"code": code, "token": call.token}
    return await open_game(call, game.setup(player.name, counts=not tries), [player.pig, None])


async def result(call: Call) -> Json:
    """How today's first try went, and a line to share."""
    _, game, tries, counted = await _standing(call)
    if not (tries and tries[0].over):
        raise Refused(409, "not_over", "Today's game is not over yet.")
    record = await call.backend.storage.read(lambda database: Store(database).load(tries[0].id))

    def work() -> Json:
        lines, share = said.how_it_went(record), said.share(record, counted)
        headline = words.wins(record.setup, record.game)
        return {"won": record.game.winner == 0, "lines": [headline, *lines], "share": share}

    return await call.backend.jobs.short(game.rules, work)


async def _standing(call: Call) -> tuple[Player, daily.Day, list[Try], set[date]]:
    owner, body = call.owner, call.body(Today)
    day, player = read_date(body.date), await named(call, body.name)

    def read(database: Database) -> tuple[list[Try], set[date]]:
        store = DailyStore(database, owner, player.name)
        return store.tries(day), store.counted()

    return player, daily.game_of(day), *await call.backend.storage.read(read)


ROUTES = [
    Route("POST", "/page/daily", card),
    Route("POST", "/page/daily/start", start, 201),
    Route("POST", "/page/daily/result", result),
]

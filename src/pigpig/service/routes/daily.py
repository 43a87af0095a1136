"""The daily game. The page sends the date, since it is the player's own."""

import datetime

from pigpig.judging import results
from pigpig.judging.play import given_away
from pigpig.messages import _
from pigpig.presenter import daily as said
from pigpig.presenter import words
from pigpig.presenter.room_json import Json, look_of
from pigpig.record.setup import read_date
from pigpig.room.refusal import Refused
from pigpig.service.calls import Call, route
from pigpig.service.routes.games import open_game
from pigpig.service.routes.players import named
from pigpig.store import Store
from pigpig.store.dailies import DailyStore, Try
from pigpig.store.players import Player
from pigpig.table import daily


@route("POST /page/daily")
async def card(call: Call, name: str, date: str) -> Json:
    """Today's twist, the streak, and how far the player has got."""
    game, tries, counted = (await _standing(call, name, date))[1:]
    call.jobs.prepare(game.rules)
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


@route("POST /page/daily/start", 201)
async def start(call: Call, name: str, date: str) -> Json:
    """Begin today's game, or go on with it. Only the first try counts."""
    player, game, tries, _counted = await _standing(call, name, date)
    call.jobs.prepare(game.rules)
    if code := next((each.room for each in tries if each.room and not each.over), None):
        return {"code": code, "token": call.token}
    setup = game.next_try(player.name, len(tries), today=game.day)
    return await open_game(call, setup, [player.pig, None])


@route("POST /page/daily/result")
async def result(call: Call, name: str, date: str) -> Json:
    """How today's first try went, and a line to share."""
    game, tries, counted = (await _standing(call, name, date))[1:]
    if not (tries and tries[0].over):
        raise Refused(409, "not_over", _("Today's game is not over yet."))
    record = await call.read(lambda db: Store(db).load(tries[0].id))

    def work() -> Json:
        lines, share = results.lines(record), said.share(record, given_away(record), counted)
        headline = words.wins(record.setup, record.game)
        return {"won": record.game.winner == 0, "lines": [headline, *lines], "share": share}

    return await call.jobs.short(game.rules, work)


async def _standing(
    call: Call, name: str, date: str
) -> tuple[Player, daily.Day, list[Try], set[datetime.date]]:
    day, player = read_date(date), await named(call, name)
    tries = await call.read(lambda db: DailyStore(db, call.owner, player.name).tries(day))
    counted = await call.read(lambda db: DailyStore(db, call.owner, player.name).counted())
    return player, daily.game_of(day), tries, counted

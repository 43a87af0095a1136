"""The page's own routes, under /page. They change with the page, and are not for scripts."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from fastapi import Request, Response
from pydantic import Field
from starlette.routing import Route

from pigpig.bots import Perfect, builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from pigpig.engine.rules import MAX_GOAL
from pigpig.presenter import story, words
from pigpig.presenter.coach import advice
from pigpig.record import Dice, Record, Setup
from pigpig.record.format import export, read_claim
from pigpig.record.names import clean_name
from pigpig.record.verify import verify
from pigpig.store import Store
from pigpig.table import ladder, seat_players
from pigpig.web import actions, keys
from pigpig.web.calls import (
    Body,
    RulesBody,
    address_of,
    body_of,
    hall_of,
    key_in,
    room_in,
    seated_in,
)
from pigpig.web.live import LiveRoom
from pigpig.web.maths import reviewable
from pigpig.web.refusals import Refused, answer
from pigpig.web.site import Site, qr_drawing
from pigpig.web.view import look_of


class Named(Body):
    name: str


class Challenge(Named):
    level: int | None = Field(None, ge=1, le=len(MONSTERS))


class Player(Body):
    name: str = ""
    bot: str | None = None
    head_start: int = 0


class Choice(RulesBody):
    fair: bool = False


class NewGame(Choice):
    players: list[Player] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)


class Seen(Body):
    seq: int


class Who(Body):
    id: int


class Where(Body):
    seat: int


class Again(Body):
    how: Literal["rematch", "swap", "lobby"]


class Nothing(Body):
    pass


async def catalogue(request: Request) -> Response:
    """The presets, the bots and the limits that the page's forms offer."""
    return answer(
        {
            "presets": [
                {"name": name, "blurb": words.blurb(rules)}
                | {"goal": rules.goal, "dice": rules.dice, "coin": rules.coin}
                for name, rules in PRESETS.items()
            ],
            "bots": [
                {"bot": spec, "name": builtin_bot(spec).name, "title": title, "look": look_of(spec)}
                | {"perfect": isinstance(builtin_bot(spec), Perfect)}
                for spec, title in words.BOTS.items()
            ],
            "players": [MIN_PLAYERS, MAX_PLAYERS],
            "max_goal": MAX_GOAL,
            "how": words.explain(ladder.RULES),
        }
    )


async def standing(request: Request) -> Response:
    """One name's ladder, in the browser that asks."""
    rungs = await _rungs(request, (await body_of(request, Named)).name)
    hall_of(request).services.maths.prepare(ladder.RULES)
    return answer(
        {
            "next": ladder.next_level(rungs),
            "rungs": [
                rung.json() | {"title": rung.monster.title, "look": look_of(rung.monster.bot.spec)}
                for rung in rungs
            ],
        }
    )


async def challenge(request: Request) -> Response:
    """Start a game on the ladder; with no level, against the highest monster that is open."""
    body = await body_of(request, Challenge)
    rungs = await _rungs(request, body.name)
    level = body.level or ladder.next_level(rungs)
    ladder.check_unlocked(rungs, level)
    return await _open(request, ladder.challenge(body.name, level), fair=False)


async def pass_and_play(request: Request) -> Response:
    """Start a game on one device."""
    body = await body_of(request, NewGame)
    seats = seat_players([p.name if p.bot is None else builtin_bot(p.bot) for p in body.players])
    if all(seat.bot for seat in seats):
        raise Refused(400, "bad_input", "Only bots are playing. Add a person.")
    head_starts = tuple(player.head_start for player in body.players)
    return await _open(request, Setup(body.chosen(), seats, Dice.fair(), head_starts), body.fair)


async def hint(request: Request) -> Response:
    """The better move, and the chance after each."""
    live, key = await seated_in(request)
    seq = (await body_of(request, Seen)).seq
    odds = await actions.hint(live, key, seq)
    return answer({"best": odds.best, "exact": odds.exact, "text": advice(odds), "seq": seq + 1})


async def how_to_play(request: Request) -> Response:
    """The room's rules, in a child's words."""
    live, _ = await room_in(request)
    return answer({"how": words.explain(live.room.rules)})


async def invitation(request: Request) -> Response:
    """The link that joins the room, and its QR code."""
    live, _ = await room_in(request)
    site: Site = request.app.state.site
    home, reachable = site.home(request.scope["scheme"], request.headers.get("host", ""))
    link = f"{home}/#{live.room.code}"
    return answer({"link": link, "reachable": reachable, "qr": qr_drawing(link)})


async def result(request: Request) -> Response:
    """What a finished game earned."""
    live, _ = await room_in(request)
    record = actions.finished(live)
    if record.stars and not record.helped:
        await live.maths.solved(record.setup.rules)
    return answer(
        {
            "stars": record.stars,
            "lines": await asyncio.to_thread(words.ladder_result, record),
            "ending": words.ending(record.setup.names[0]) if ladder.crowned(record) else [],
            "reviewable": reviewable(record),
        }
    )


async def review(request: Request) -> Response:
    """A finished game's review."""
    live, _ = await room_in(request)
    return answer(await live.maths.review(actions.finished(live)))


async def dice(request: Request) -> Response:
    """A finished game's dice, checked against its fingerprint, with the record to keep."""
    live, _ = await room_in(request)
    return answer(await asyncio.to_thread(_checked, actions.finished(live)))


def _checked(record: Record) -> dict[str, object]:
    exported = export(record)
    verdict = verify(read_claim(exported))
    return {
        "ok": verdict.ok,
        "verdict": verdict.message,
        "tallies": [t._asdict() | {"text": story.bust_count(t)} for t in story.tallies(record)],
        "can_swap": record.setup.can_swap,
        "record": exported,
    }


def _owner(request: Request) -> str:
    key = key_in(request)
    if key is None:
        raise Refused(401, "no_token", "Send the browser's token as: Authorization: Bearer TOKEN")
    return f"browser:{key}"


async def _rungs(request: Request, name: str) -> list[ladder.Rung]:
    owner, name = _owner(request), clean_name(name)
    saver = hall_of(request).services.saver
    return await saver.read(lambda database: ladder.rungs(Store(database), name, owner))


async def _open(request: Request, setup: Setup, fair: bool) -> Response:
    token = keys.new_token()
    live = await hall_of(request).open_game(
        address_of(request), _owner(request), keys.key_of(token), setup, fair
    )
    return answer({"code": live.room.code, "token": token}, 201)


def _command(
    name: str, shape: type[Body], act: Callable[[LiveRoom, str | None, Any], Awaitable[None]]
) -> Route:
    """A route by which a seated player changes the room, and gets it back."""

    async def command(request: Request) -> Response:
        live, key = await seated_in(request)
        await act(live, key, await body_of(request, shape))
        return answer(live.json)

    return Route(f"/page/rooms/{{code}}/{name}", command, methods=["POST"])


ROUTES = [
    Route("/page/catalogue", catalogue),
    Route("/page/ladder", standing, methods=["POST"]),
    Route("/page/challenges", challenge, methods=["POST"]),
    Route("/page/games", pass_and_play, methods=["POST"]),
    Route("/page/rooms/{code}/hint", hint, methods=["POST"]),
    Route("/page/rooms/{code}/how", how_to_play),
    Route("/page/rooms/{code}/invitation", invitation),
    Route("/page/rooms/{code}/result", result),
    Route("/page/rooms/{code}/review", review),
    Route("/page/rooms/{code}/dice", dice),
    _command("rules", Choice, lambda live, key, b: actions.choose(live, key, b.chosen(), b.fair)),
    _command("remove", Who, lambda live, key, body: actions.remove(live, key, body.id)),
    _command("undo", Seen, lambda live, key, body: actions.undo(live, key, body.seq)),
    _command("hand-over", Where, lambda live, key, body: actions.hand_over(live, key, body.seat)),
    _command("take-back", Nothing, lambda live, key, body: actions.take_back(live, key)),
    _command("leave", Nothing, lambda live, key, body: actions.leave(live, key)),
    _command("again", Again, lambda live, key, body: actions.again(live, key, body.how)),
]

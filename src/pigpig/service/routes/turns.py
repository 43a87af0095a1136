"""What the page does in a room of turns, beyond the public routes."""

from functools import partial

from pigpig.judging.play import odds_in
from pigpig.presenter import coach, words
from pigpig.presenter.room_json import Json
from pigpig.room import seats
from pigpig.room.turns import Turns
from pigpig.service.calls import Call, route
from pigpig.service.kinds.turns import LiveTurns
from pigpig.service.routes import rooms


@route("POST /page/rooms/{code}/hint")
async def hint(call: Call, seq: int) -> Json:
    """The better move, and the chance after each. Play goes on while it is worked out."""
    live = await call.own_room(LiveTurns)
    game = live.state.at_turn(call.key, seq).record.game
    odds = await call.jobs.short(game.rules, partial(odds_in, game), game.dice)
    seq = (await live.change(Turns.take_hint, call.key, seq)).seq
    simple = coach.simple_advice(odds, game)
    text = coach.advice(odds, game.forced, words.verb(game.rules_of(game.seat)))
    return {"best": odds.best, "exact": odds.exact, "seq": seq, "simple": simple, "text": text}


@route("GET /page/rooms/{code}/how")
async def how_to_play(call: Call) -> Json:
    """The room's rules, in a child's words, for the die in hand."""
    state = (await call.room(LiveTurns)).state
    if state.record is None:
        return {"how": words.explain(state.room.rules)}
    return {"how": words.explain_game(state.record.setup, state.record.game)}


command = partial(rooms.command, LiveTurns, "/page/rooms/{code}")
command("remove", seats.remove)
command("rename", seats.rename_self)
command("leave", seats.leave)
command("rules", Turns.set_rules)
command("die", Turns.set_die)
command("enter", Turns.enter)
command("undo", Turns.undo)
command("hand-over", Turns.hand_over)
command("take-back", Turns.take_back)
command("abandon", Turns.abandon)
command("again", Turns.again)

"""One real game for the pupil's bot, against a monster or the pupil. It is not saved."""

from pigpig.bots.bot import question_in
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import Move
from pigpig.lab.workshop import RULES
from pigpig.lab.workshop.orders import Orders, of_bot
from pigpig.presenter.turns import TurnsView
from pigpig.record import Dice, Seat, Setup
from pigpig.room.turns import Turns

OWN = Seat("My monster", "bot.py")


def game(source: str, level: int | None, first: int) -> Orders[None]:
    """With no `level`, a person plays in seat 0. Raises `Broke`."""
    monster = MONSTERS[level - 1] if level else None
    seats = (OWN, Seat(monster.name, monster.bot.spec)) if monster else (Seat("Player"), OWN)
    pigs = (1, 0) if monster else (0, 1)  # The pupil's monster keeps its colour.
    setup = Setup(RULES, seats, Dice.fair(), first=first)
    state = Turns.on_one_device(setup, pigs).begun("")
    view = TurnsView(state)
    yield from of_bot("load", source)
    yield {"room": view.of()}
    while not (table := state.table).record.over:
        now, move = table.position, "roll"
        if seats[now.seat].bot is None:
            move = yield {"choose": {"can_hold": now.game.can_hold}}
        elif monster and seats[now.seat] != OWN:
            move = table.choice_of(monster.bot)
        elif now.game.turn:
            asked = [question_in(now.game, now.rolls)]
            (rolls,) = yield from of_bot("ask", asked, False, show_print=True)
            move = "roll" if rolls else "hold"
            yield {"thought": f"`view.turn` is {now.game.turn}, and it returns `{rolls}`."}
        chosen: Move = "roll" if move == "roll" else "hold"
        view = view.after(state := state.after(table.play(chosen)))
        yield {"room": view.of()}

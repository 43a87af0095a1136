"""A room of turns as JSON data. Everyone is shown the same."""

from collections import deque
from typing import Self

from pigpig.bots.monsters import MONSTERS
from pigpig.bots.monsters.voice import Remark, Voice
from pigpig.engine import PRESETS, Rules
from pigpig.engine.faces import ENDING
from pigpig.engine.rules import rules_of
from pigpig.messages import Text, _
from pigpig.presenter import words
from pigpig.presenter.room_json import Json, View, house_of, look_of, pigs_of
from pigpig.presenter.verdict import cheer
from pigpig.record import Record, Setup, Step, stakes
from pigpig.record.room import Key, TurnOptions
from pigpig.room.limits import solvable
from pigpig.room.turns import Turns, needs_solver
from pigpig.table import Table, ladder

LATEST_EVENTS = 24
_REOPENED = {
    "left": _("Someone has left, so the next game starts from here."),
    "came": _("Someone new has come, so the next game starts from here."),
}


class TurnsView(View[Turns]):
    """It takes in each move, rather than telling the latest events afresh."""

    def __init__(self, state: Turns) -> None:
        super().__init__(state)
        room, record, seats = state.room, state.record, state.seats
        pigs = pigs_of([member.pig for member in room.members])
        daily = record and record.setup.daily
        own = state.own_dice
        dice = [rules_of(room.rules, own, seat).faces for seat in range(len(seats))]
        self._public = {
            "code": room.code,
            "players": [seat.name for seat in seats],
            "rules": room.rules.name,
            "goal": room.rules.goal,
            "fingerprint": record.setup.dice.fingerprint if record else None,
        }
        self._page: Json = {
            "game": room.game,
            "shared": room.shared,
            "level": record.setup.level if record else None,
            "levels": len(MONSTERS),
            "title": words.title(record.setup, words.label) if record else None,
            "swapped": record is not None and record.setup.dice.source == "swapped",
            "label": words.label("daily" if daily else room.rules.name),
            "real": state.real,
            "dice": room.rules.dice,
            "sides": room.rules.sides,
            "bust": room.rules.bust,
            "coin": room.rules.coin,
            "verb": words.button(room.rules),
            "full": len(seats) == state.SEATS,
            "fair": room.options.fair,
            "note": _evenness(room.options, record.setup) if record else None,
            "hints": solvable(room.rules, own),
            "seats": [
                {"id": member.id, "look": look_of(member.bot), "bot": member.bot, "pig": pig}
                | {"estimate": len(seats) > 2 and needs_solver(member)}
                | {"head_start": member.head_start}
                | ({"die": die, "own_die": bool(member.die)} if die else {})
                for member, pig, die in zip(room.members, pigs, dice, strict=True)
            ],
        }
        if record is None:
            self._page |= _about(room.rules) | {"why": _REOPENED.get(room.options.reopened or "")}
        else:
            self._page["latecomers"] = [member.id for member in room.latecomers]
        self._events: deque[Json] = deque(maxlen=LATEST_EVENTS)
        self._seq = room.changes
        if record:
            opening = Record.replay(record.id, record.started, record.setup, ())
            self._voice = Voice(opening, on_stage=True)
            if not opening.position.roll_off:
                text = words.starts(record.setup, opening.game)
                self._note(opening.start_json(), text, opening.game.seat)
            for step in record.steps():
                self._add(record, step)

    def after(self, state: Turns) -> Self:
        if state.record and state.steps and state.record is not self.state.record:
            for step in state.steps:
                self._add(state.record, step)
            self.state = state
        return super().after(state)

    def of(self, key: Key = None, *, whole: bool = True) -> Json:
        state = self.state
        page: Json = {**self._page, "away": state.attendance.away, "slow": state.attendance.slow}
        page["host_idle"] = state.attendance.host_idle
        room: Json = {**self._public, "seq": state.seq, "status": state.status}
        room["host"] = state.seat_of(state.attendance.host)
        if state.record is None:
            scores = [0] * len(state.room.members)
            room.update(scores=scores, turn=0, seat=None, winner=None)
        else:
            table, game = state.table, state.record.game
            undoable = table.undoable()
            room.update(scores=game.scores, turn=game.turn, seat=game.seat, winner=game.winner)
            page["can_hold"] = game.can_hold and not table.position.roll_off
            page["pad"] = _pad(state, table) if state.real else None
            page["tension"] = stakes.tension(game)
            page["hint_costs"] = ladder.hint_costs(table)
            page["undo"] = undoable.seat if undoable else None
            page["stand_ins"] = list(table.stand_ins)
            page["remark"] = self._voice.remark and _remark(self._voice.remark)
        room.update(page=page, events=list(self._events))
        return room

    def _add(self, record: Record, step: Step) -> None:
        self._seq += 1
        events = record.step_json(step)
        if events[0].get("outcome") in ENDING:
            events[0]["lost"] = step.lost
        if tension := stakes.tension(step.after.game):
            events[0]["tension"] = tension
        if (swing := stakes.swing(step)) >= stakes.BIG:
            events[0]["swing"] = {"size": swing, "points": stakes.banked_by(step) - step.lost}
            events[0]["swing"]["cheer"] = cheer(step)
        if words.ties(step):
            events[0]["tie"] = True
        events[0]["spoken"] = words.spoken(step)
        if remark := self._voice.hear(step):
            events[-1]["remark"] = _remark(remark)
        for event, text in zip(events, words.narrate(step), strict=True):
            self._note(event, text, step.after.seat)

    def _note(self, event: Json, text: Text, next_seat: int) -> None:
        event.update(seq=self._seq, text=text, next=next_seat)
        self._events.append(event)


def _about(rules: Rules) -> Json:
    """What a lobby shows of its rules."""
    if rules.name in PRESETS:
        return {"house": None, "about": [words.blurb(rules)]}
    return {"house": house_of(rules), "about": words.explain(rules)}


def _evenness(options: TurnOptions, setup: Setup) -> Text | None:
    """How even any fair starts leave the game."""
    if not options.chances:
        return options.note
    fair = setup.fair_starts, options.chances, options.exact
    return words.ON_TOP if any(setup.head_starts) else words.fairness(*fair, setup.rules.goal)


def _pad(state: Turns, table: Table) -> Json:
    """The score pad: whose dice it wants, and what it says to whoever rolls them."""
    position, roll_off = table.position, table.position.roll_off
    name, prompt, faces = position.setup.names[position.seat], None, None
    flip = _("Flip for {name}", name=name) if position.rules.coin else None
    if roll_off:
        rolled = dict(zip(roll_off.seats, roll_off.faces, strict=False))
        faces = [rolled.get(seat) for seat in range(len(position.turns))]
        prompt = flip or _("Roll one die for {name}", name=name)
    elif state.bot_rolls:
        prompt = flip or _("Roll for {name}", name=name)
    elif table.bot_to_move:
        prompt = _("{name} is thinking…", name=name)
    return {"seat": position.seat, "dice": state.dice_wanted, "prompt": prompt, "roll_off": faces}


def _remark(remark: Remark) -> Json:
    return {"seat": remark.seat, "mood": remark.mood, "text": remark.text, "act": remark.act}

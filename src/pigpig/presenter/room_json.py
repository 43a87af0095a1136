"""A room as JSON data: the documented fields, and under `page` what only the page needs."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from pigpig.bots.monsters import MONSTERS, monster_of
from pigpig.bots.monsters.voice import Remark, Voice
from pigpig.engine import MAX_PLAYERS, PRESETS, BadInput, Rules
from pigpig.engine.house import rules_to_data
from pigpig.presenter import words
from pigpig.presenter.limits import solvable
from pigpig.presenter.state import State, needs_solver, seats_of
from pigpig.record import Record, Step
from pigpig.record.room import PIGS
from pigpig.table import Table, ladder
from pigpig.table.wardrobe import OUTFITS

LATEST_EVENTS = 24

Json = dict[str, Any]


class RoomJson:
    """Describes one game of a room, or its lobby, with no token, key or secret.

    It keeps what a move cannot change, and the latest events with their sentences.
    """

    def __init__(self, state: State) -> None:
        room, record = state.room, state.table.record if state.table else None
        seats = record.setup.seats if record else seats_of(room.members)
        pigs = pigs_of([member.pig for member in room.members])
        daily = record and record.setup.daily
        self._public = {
            "code": room.code,
            "players": [seat.name for seat in seats],
            "rules": room.rules.name,
            "goal": room.rules.goal,
            "fingerprint": record.setup.dice.fingerprint if record else None,
        }
        self._page = {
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
            "verb": words.verb(room.rules).title(),
            "full": len(seats) == MAX_PLAYERS,
            "fair": room.fair,
            "note": room.note,
            "hints": solvable(room.rules),
            "seats": [
                {"id": member.id, "look": look_of(member.bot), "bot": member.bot, "pig": pig}
                | {"estimate": len(seats) > 2 and needs_solver(member)}
                | {"head_start": member.head_start}
                for member, pig in zip(room.members, pigs, strict=True)
            ],
        }
        if record is None:
            self._page |= _choices(room.rules)
        self._events: deque[Json] = deque(maxlen=LATEST_EVENTS)
        self._seq = room.changes
        if record:
            opening = Record.replay(record.id, record.started, record.setup, ())
            self._voice = Voice(opening)
            if not opening.position.roll_off:
                text = words.starts(record.setup, opening.game)
                self._note(opening.start_json(), text, opening.game.seat)
            for step in record.steps():
                self.add(record, step)

    def add(self, record: Record, step: Step) -> None:
        """Take in the game's next step."""
        self._seq += 1
        events = record.step_json(step)
        if events[0].get("outcome") in ("bust", "wipe"):
            events[0]["lost"] = step.lost
        if words.ties(step):
            events[0]["tie"] = True
        events[0]["spoken"] = words.spoken(step)
        if remark := self._voice.hear(step):
            events[-1]["remark"] = _remark(remark)
        for event, text in zip(events, words.narrate(step), strict=True):
            self._note(event, text, step.after.seat)

    def of(self, state: State) -> Json:
        """The room as it stands."""
        page: Json = {**self._page, "away": state.attendance.away, "slow": state.attendance.slow}
        page["host_idle"] = state.attendance.host_idle
        room: Json = {**self._public, "seq": state.seq, "host": state.attendance.host}
        if (table := state.table) is None:
            scores = [0] * len(state.room.members)
            room.update(status="waiting", scores=scores, turn=0, seat=None, winner=None)
        else:
            game, undoable = table.record.game, table.undoable()
            room["status"] = "playing" if game.winner is None else "over"
            room.update(scores=game.scores, turn=game.turn, seat=game.seat, winner=game.winner)
            page["can_hold"] = game.can_hold and not table.position.roll_off
            page["pad"] = _pad(state, table) if state.real else None
            page["hint_costs"] = ladder.hint_costs(table)
            page["undo"] = undoable.seat if undoable else None
            page["stand_ins"] = list(table.stand_ins)
            page["remark"] = self._voice.remark and _remark(self._voice.remark)
        room.update(page=page, events=list(self._events))
        return room

    def _note(self, event: Json, text: str, next_seat: int) -> None:
        event.update(seq=self._seq, text=text, next=next_seat)
        self._events.append(event)


def look_of(bot: str | None) -> str:
    """The drawing that stands for a seat."""
    monster = monster_of(bot)
    return monster.name.lower() if monster else "robot" if bot else "pig"


def pigs_of(chosen: Sequence[int | None]) -> list[int]:
    """A different pig for each seat: the one chosen, or else the seat's own or the first spare."""
    pigs = {
        seat: pig for seat, pig in enumerate(chosen) if pig is not None and pig not in chosen[:seat]
    }
    for seat in range(len(chosen)):
        spare = (pig for pig in (seat, *range(PIGS)) if pig not in pigs.values())
        pigs.setdefault(seat, next(spare, seat) % PIGS)
    return [pigs[seat] for seat in range(len(chosen))]


def check_pig(pig: int | None) -> int | None:
    """The choice of pig, if any. Raises `BadInput` if there is no such pig."""
    if pig is not None and pig not in OUTFITS:
        raise BadInput("There is no such pig. Choose one from My pig.")
    return pig


def house_of(rules: Rules) -> Json:
    """The rules as the page's form for house rules holds them."""
    data = {"doubles_force_roll": False} | rules_to_data(rules)
    return {key: value for key, value in data.items() if key != "goal"}


def _choices(rules: Rules) -> Json:
    """What a lobby shows of its rules."""
    if rules.name in PRESETS:
        return {"house": None, "about": [words.blurb(rules)]}
    return {"house": house_of(rules), "about": words.explain(rules)}


def _pad(state: State, table: Table) -> Json:
    """The score pad: whose dice it wants, and what it says to whoever rolls them."""
    position, roll_off = table.position, table.position.roll_off
    name, prompt, faces = position.setup.names[position.seat], None, None
    verb = words.verb(position.setup.rules).title()
    if roll_off:
        rolled = dict(zip(roll_off.seats, roll_off.faces, strict=False))
        faces = [rolled.get(seat) for seat in range(len(position.turns))]
        prompt = f"{verb}{'' if position.setup.rules.coin else ' one die'} for {name}"
    elif table.bot_to_move:
        prompt = f"{verb} for {name}" if state.bot_rolls else f"{name} is thinking…"
    return {"seat": position.seat, "dice": state.dice_wanted, "prompt": prompt, "roll_off": faces}


def _remark(remark: Remark) -> Json:
    return {"seat": remark.seat, "mood": remark.mood, "text": remark.text}

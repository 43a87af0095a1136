"""A room as JSON: the documented fields, and under `page` what only the page needs."""

from collections import deque
from typing import Any, NamedTuple

from pydantic_core import to_json

from pigpig.bots import Perfect, builtin_bot
from pigpig.bots.monsters import MONSTERS, monster_of
from pigpig.bots.monsters.voice import Remark, Voice
from pigpig.engine import MAX_PLAYERS
from pigpig.presenter import words
from pigpig.record import Record, Seat, Step
from pigpig.store.rooms import Member, Room
from pigpig.table import Table, seat_players
from pigpig.web.maths import solvable

LATEST_EVENTS = 24

Json = dict[str, Any]


class Company(NamedTuple):
    """The host's seat, and the seats that may be handed to a bot."""

    host: int | None
    away: tuple[int, ...]


class Log:
    """A game's latest events, with their sentences and what the monsters made of them."""

    def __init__(self, room: Room, record: Record) -> None:
        self.events: deque[bytes] = deque(maxlen=LATEST_EVENTS)
        opening = Record.replay(record.id, record.started, record.setup, ())
        self._voice = Voice(opening)
        self._seq = room.changes
        if not opening.position.roll_off:
            text = words.starts(record.setup, opening.game)
            self._note(opening.start_json(), text, opening.game.seat)
        for step in record.steps():
            self.add(record, step)

    @property
    def remark(self) -> Json | None:
        """A monster's latest remark."""
        return _remark(self._voice.remark) if self._voice.remark else None

    def add(self, record: Record, step: Step) -> None:
        """Take in the next step."""
        self._seq += 1
        events = record.step_json(step)
        if events[0].get("outcome") in ("bust", "wipe"):
            events[0]["lost"] = step.lost
        if remark := self._voice.hear(step):
            events[-1]["remark"] = _remark(remark)
        for event, text in zip(events, words.narrate(step), strict=True):
            self._note(event, text, step.after.seat)

    def _note(self, event: Json, text: str, next_seat: int) -> None:
        event.update(seq=self._seq, text=text, next=next_seat)
        self.events.append(to_json(event))


def seats_of(members: tuple[Member, ...]) -> tuple[Seat, ...]:
    """The seats for these members, with bots of one name numbered."""
    return seat_players([builtin_bot(m.bot) if m.bot else m.name for m in members])


def look_of(bot: str | None) -> str:
    """The drawing that stands for a seat."""
    monster = monster_of(bot)
    return monster.name.lower() if monster else "robot" if bot else "pig"


class View:
    """Writes a room as JSON, with no token, key or secret in it.

    What a move cannot change is encoded once, and each event too.
    """

    def __init__(self, room: Room, record: Record | None) -> None:
        seats = record.setup.seats if record else seats_of(room.members)
        self._players = len(seats)
        public = {
            "code": room.code,
            "players": [seat.name for seat in seats],
            "rules": room.rules.name,
            "goal": room.rules.goal,
            "fingerprint": record.setup.dice.fingerprint if record else None,
        }
        page = {
            "game": room.game,
            "shared": room.shared,
            "level": record.setup.level if record else None,
            "levels": len(MONSTERS),
            "title": words.title(record.setup) if record else None,
            "swapped": record is not None and record.setup.dice.source == "swapped",
            "dice": room.rules.dice,
            "coin": room.rules.coin,
            "full": len(seats) == MAX_PLAYERS,
            "fair": room.fair,
            "note": room.note,
            "hints": solvable(room.rules),
            "seats": [
                {"id": member.id, "look": look_of(member.bot), "bot": member.bot}
                | {"estimate": len(seats) > 2 and is_perfect(member)}
                for member in room.members
            ],
        }
        self._public, self._page = _fields(public), _fields(page)

    def json(self, seq: int, company: Company, game: tuple[Table, Log] | None) -> bytes:
        """The room as it stands."""
        public: Json = {"seq": seq, "host": company.host}
        page: Json = {"away": company.away}
        events = b""
        if game is None:
            scores = [0] * self._players
            public.update(status="waiting", scores=scores, turn=0, seat=None, winner=None)
        else:
            table, log = game
            now, undoable = table.record.game, table.undoable()
            public["status"] = "playing" if now.winner is None else "over"
            public.update(scores=now.scores, turn=now.turn, seat=now.seat, winner=now.winner)
            page["can_hold"] = now.can_hold
            page["undo"] = undoable.seat if undoable else None
            page["stand_ins"] = [seat for seat, bot in table.stand_ins.items() if bot]
            page["remark"] = log.remark
            events = b",".join(log.events)
        parts = (self._public, _fields(public), self._page, _fields(page), events)
        return b'{%b,%b,"page":{%b,%b},"events":[%b]}' % parts


def is_perfect(member: Member) -> bool:
    """Whether a seat is played by the solver."""
    return member.bot is not None and isinstance(builtin_bot(member.bot), Perfect)


def _fields(data: object) -> bytes:
    return to_json(data)[1:-1]


def _remark(remark: Remark) -> Json:
    return {"seat": remark.seat, "mood": remark.mood, "text": remark.text}

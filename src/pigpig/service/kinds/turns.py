"""Turns, in use: bots move by themselves, and the solver finds fair starts and stars."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pigpig.analysis.fair import check_fair, whoever_starts
from pigpig.bots import builtin_bot
from pigpig.engine import Move
from pigpig.judging.play import with_stars
from pigpig.presenter.turns import TurnsView
from pigpig.record.room import Key, Room, TurnOptions
from pigpig.room.state import Attendance
from pigpig.room.turns import Turns, needs_solver
from pigpig.service import limits
from pigpig.service.encoding import Broadcast
from pigpig.service.live import Live
from pigpig.store import Database, Store
from pigpig.table import ladder

# Seconds that a bot waits, so that people can follow.
BOT_PAUSE = {
    "gain": 0.95,
    "turn": 1.6,
    "undo": 3.0,  # While a person may still take back their hold.
    "roll_off": 0.45,
    "unwatched": 0.02,
}


@dataclass
class NewMove:
    move: Move
    seq: int


class LiveTurns(Live[Turns, TurnsView]):
    """One message serves every reply and socket, until the next change."""

    VIEW, GAMES, MOVE = TurnsView, Store, NewMove
    _shown: Broadcast | None = None
    _events: Sequence[Broadcast] = ()

    @staticmethod
    def load(database: Database, room: Room[TurnOptions]) -> Turns:
        return Turns.resumed(room, Store(database).load(room.game)) if room.game else Turns(room)

    async def move(self, key: Key, body: NewMove) -> None:
        await self.change(Turns.move, key, body.seq, body.move, attend=False)

    def shown(self, key: Key, *, whole: bool = False) -> Broadcast:
        if self._shown is None:
            room, sent = self.view.of(), {id(event.data): event for event in self._events}
            self._events = [sent.get(id(event)) or Broadcast(event) for event in room["events"]]
            self._shown = Broadcast(room, self._events)
        return self._shown

    def publish(self, state: Turns) -> None:
        self._shown = None
        super().publish(state)

    def due(self) -> float | None:
        state = self.state
        waits = not state.record or state.attendance.deserted or state.bot_rolls
        if waits:
            return None
        if state.table.position.roll_off and not state.real:  # The terminal left it unfinished.
            return self.published
        return self.published + self._pause() if state.table.bot_to_move else None

    async def go_on(self) -> None:
        state, jobs = self.state, self.backend.jobs
        if state.table.position.roll_off:
            await self.change(Turns.move_for_bot, state.seq, "roll", attend=False)
            return
        bot = builtin_bot(state.table.bot_to_move or "")
        choose = partial(state.table.choice_of, bot)
        game = state.table.record.game
        thinks = bot.needs_solver and game.turn and game.can_hold  # Else it can only roll.
        move = await jobs.short(game.rules, choose, game.dice) if thinks else choose()
        await self.change(Turns.move_for_bot, state.seq, move, attend=False)

    def attendance(self, state: Turns) -> Attendance:
        room, members, idle = state.room, state.room.members, time.monotonic() - self.changed
        played_for = [members[seat] for seat in state.stand_ins if members[seat].browser]
        host = self.presence.host(room, played_for)
        if not room.shared:
            return Attendance(host)
        away = tuple(seat for seat, member in enumerate(members) if self.presence.away(member))
        people = {seat for seat, member in enumerate(members) if member.key and not member.left}
        deserted = people.issubset(away) and room.on_page
        if state.going:
            mover = state.going.position.seat
            slow = mover if idle > limits.DAWDLE_TIME and mover in people else None
            return Attendance(host, away, False, deserted, slow)
        patience = limits.HOST_IDLE_AFTER_GAME if state.record else limits.HOST_IDLE_IN_LOBBY
        return Attendance(host, away, idle > patience and room.on_page, deserted)

    async def completed(self, state: Turns) -> Turns:
        room, record, setup, jobs = state.room, state.record, state.next_game, self.backend.jobs
        if setup and room.options.fair and not setup.fair_starts:
            game = setup.rules, len(setup.seats), setup.own_dice
            check_fair(*game)
            fair = await jobs.long(setup, game, partial(whoever_starts, *game))
            options = room.options._replace(chances=fair.chances, exact=fair.exact)
            room, setup = room._replace(options=options), replace(setup, fair_starts=fair.points)
            state = replace(state, room=room, next_game=setup)
        if setup and (ladder.counts(setup) or any(map(needs_solver, room.members))):
            jobs.prepare(setup.rules, setup.own_dice)
        if record and record is not self.state.record and ladder.awaits_stars(record):
            rules = room.rules if record.game.winner == 0 else None
            starred = await jobs.short(rules, partial(with_stars, state.table))
            state = replace(state, record=starred.record)
        return state

    def _pause(self) -> float:
        room, table = self.state.room, self.state.table
        position = table.position
        if room.shared and not room.on_page and not self.presence.listeners:
            return BOT_PAUSE["unwatched"]
        if (event := table.undoable()) and event.kind == "undo":
            return BOT_PAUSE["undo"]
        if position.last and position.last.kind == "roll_off":
            return BOT_PAUSE["turn"] + BOT_PAUSE["roll_off"] * min(position.faces_used + 1, 8)
        return BOT_PAUSE["gain" if position.game.turn else "turn"]

"""A room in use. Each change is made under its lock, then saved, and only then shown."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pigpig.bots import builtin_bot
from pigpig.engine import PigError
from pigpig.presenter import actions, results, words
from pigpig.presenter.refusal import Refused
from pigpig.presenter.room_json import Json, RoomJson
from pigpig.presenter.state import State, needs_solver
from pigpig.record import Record, Setup
from pigpig.service.backend import Backend
from pigpig.service.encoding import Broadcast
from pigpig.service.keys import owner_of
from pigpig.service.presence import Presence
from pigpig.service.refusals import no_room, refusal
from pigpig.store import Database, MovedOn, Store
from pigpig.store.rooms import RoomStore
from pigpig.table import ladder

# Seconds that a bot waits, so that people can follow.
BOT_PAUSE = {
    "gain": 0.95,
    "turn": 1.6,
    "undo": 3.0,  # While a person may still take back their hold.
    "roll_off": 0.45,
    "unwatched": 0.02,
    "retry": 2.0,
}

RECONNECT = 1012  # The close code that tells a socket to come straight back.


class LiveRoom:
    """`state` and `json` show only what is stored."""

    def __init__(self, backend: Backend, state: State) -> None:
        self._storage, self._jobs = backend
        self.presence = Presence()
        self.used = self._changed = time.monotonic()
        self.closed = False
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._room_json = RoomJson(state)
        self._publish(self._attended(state))

    @property
    def busy(self) -> bool:
        """Whether anyone is listening, or anything is under way."""
        return bool(self.presence.listeners or self._bots or self._lock.locked())

    def seat_key(self, key: str | None) -> str | None:
        """The key of the seat that this key holds: its own, or one that its browser has here."""
        room = self.state.room
        if key is None or any(member.key == key for member in room.members):
            return key
        owner = owner_of(key)
        return next(
            (m.key for m in room.members if m.key and owner in (m.browser, room.owner)), None
        )

    def described(self) -> Json:
        """The room as JSON data."""
        return self._room_json.of(self.state)

    async def change(self, action: Callable[..., State], *given: object) -> State:
        """Do `action(state, *given)`. If anything raises, the room stays as it was."""
        async with self._lock:
            if self.closed:
                raise no_room()
            before = self._attended(self.state)
            after = action(before, *given)
            if after.next_game:
                after = await self._begun(after, after.next_game)
            elif after.table and after.steps and ladder.awaits_stars(after.table.record):
                starred = partial(ladder.with_stars, after.table)
                rules = after.room.rules if after.table.record.game.winner == 0 else None
                after = after._replace(table=await self._jobs.short(rules, starred))
            if after is not before:
                await self._save(before, after)
                self._show(after)
            return after

    def check_attendance(self) -> None:
        """Tell everyone if someone has come or gone."""
        if not self._lock.locked() and (state := self._attended(self.state)) is not self.state:
            self._publish(state)
            self.wake_bots()

    def wake_bots(self) -> None:
        """Let bots move, if one is next."""
        if self._bots is None and self._bot_to_move():
            self._bots = asyncio.create_task(self._move_bots())

    def close(self, code: int) -> None:
        """Take the room out of use, closing its sockets with this code."""
        self.closed = True
        self.presence.post(code)
        if self._bots:
            self._bots.cancel()

    async def retire(self, code: int) -> None:
        """As `close`, once any change under way is done."""
        async with self._lock:
            self.close(code)

    async def _begun(self, state: State, setup: Setup) -> State:
        rules, players, note = setup.rules, len(setup.seats), state.room.note
        if state.room.fair and not setup.fair_starts:
            work = partial(results.fair_starts, rules, players)
            points, note = await self._jobs.long(setup, (rules, players), work)
            setup = replace(setup, fair_starts=points)
            note = words.ON_TOP if any(setup.head_starts) else note
        if ladder.counts(setup) or any(map(needs_solver, state.room.members)):
            self._jobs.prepare(rules)
        id = await self._storage.read(lambda database: Store(database).new_id())
        return state.begun(Record.new(id, setup), note)

    async def _save(self, before: State, after: State) -> None:
        def save(database: Database) -> None:
            if after.table and after.table is not before.table:
                saved = len(after.table.record.events) - len(after.steps) if after.steps else None
                Store(database).save(after.table.record, saved, after.room.owner)
            if after.room is not before.room:
                RoomStore(database).save(after.room)
            if before.table and not after.table and not before.table.record.over:
                Store(database).delete(before.table.record.id)

        try:
            await self._storage.write(save)
        except MovedOn:
            self.close(RECONNECT)  # The next request loads it afresh.
            raise Refused(409, "stale", "This game was changed elsewhere. Look again.") from None

    def _show(self, state: State) -> None:
        if state.table and state.steps:
            for step in state.steps:
                self._room_json.add(state.table.record, step)
        else:
            self._room_json = RoomJson(state)
        self.used = self._changed = time.monotonic()
        self._publish(self._attended(state))
        self.wake_bots()

    def _publish(self, state: State) -> None:
        self.state = state._replace(steps=())
        self.json = Broadcast(self.described())
        self.presence.post(self.json)

    def _attended(self, state: State) -> State:
        now = self.presence.attendance(state, self._changed)
        return state if now == state.attendance else state._replace(attendance=now)

    def _bot_to_move(self) -> str | None:
        state = self.state
        waits = self.closed or state.attendance.deserted or state.bot_rolls
        return state.table.bot_to_move if state.table and not waits else None

    def _pause(self) -> float:
        room, table = self.state.room, self.state.playing()
        position = table.position
        if room.shared and not room.on_page and not self.presence.listeners:
            return BOT_PAUSE["unwatched"]
        if (event := table.undoable()) and event.kind == "undo":
            return BOT_PAUSE["undo"]
        if position.last and position.last.kind == "roll_off":
            return BOT_PAUSE["turn"] + BOT_PAUSE["roll_off"] * min(position.faces_used + 1, 8)
        return BOT_PAUSE["gain" if position.game.turn else "turn"]

    async def _move_bots(self) -> None:
        try:
            while spec := self._bot_to_move():
                state, bot = self.state, builtin_bot(spec)
                await asyncio.sleep(self._pause())
                choose, rules = partial(state.playing().choice_of, bot), state.room.rules
                try:
                    move = await self._jobs.short(rules, choose) if bot.needs_solver else choose()
                    await self.change(actions.move_for_bot, state.seq, move)
                except (Refused, PigError) as error:
                    if refusal(error).error == "too_long":
                        return
                    await asyncio.sleep(BOT_PAUSE["retry"])
        finally:
            self._bots = None

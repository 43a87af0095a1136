"""A room in use. Each change is made under its lock, then saved, and only then shown."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from pigpig.engine import PigError
from pigpig.messages import _
from pigpig.presenter.room_json import View
from pigpig.record.room import Key, Room
from pigpig.room.refusal import Refused
from pigpig.room.state import AnyState, Attendance
from pigpig.service.backend import Backend
from pigpig.service.encoding import Broadcast
from pigpig.service.keys import seat_key
from pigpig.service.presence import Presence
from pigpig.service.refusals import no_room, refusal
from pigpig.store import Database, MovedOn, Store
from pigpig.store.rooms import RoomStore

RECONNECT = 1012  # The close code that tells a socket to come straight back.
RETRY = 2.0  # Seconds, after what was due could not be done.

AnyView = TypeVar("AnyView", bound=View[Any])


class Live(ABC, Generic[AnyState, AnyView]):
    """A kind of game fills in what is abstract here. `state` holds only what is stored."""

    VIEW: type[AnyView]
    GAMES: ClassVar[Any]  # The store of its games, whose `save` is as `Store`'s.
    MOVE: ClassVar[type]  # The body of a move.

    def __init__(self, backend: Backend, state: AnyState) -> None:
        self.backend, self.presence, self.closed = backend, Presence(), False
        self.used = self.changed = self.published = time.monotonic()
        self.state = self._attended(state)
        self.view = self.VIEW(self.state)
        self.lock, self._news = asyncio.Lock(), asyncio.Event()
        self.saving: set[asyncio.Task[None]] = set()  # Outside the lock. A change waits for them.
        self._timer: asyncio.Task[None] | None = None

    @staticmethod
    @abstractmethod
    def load(database: Database, room: Room[Any]) -> AnyState:
        """A stored room's state."""

    @abstractmethod
    async def move(self, key: Key, body: Any) -> None:
        """Make the move that a `MOVE` asks for."""

    @abstractmethod
    def shown(self, key: Key, *, whole: bool = False) -> Broadcast:
        """The room now, as `View.of` has it."""

    @abstractmethod
    def due(self) -> float | None:
        """When the game will go on by itself, on the monotonic clock; None if it will not."""

    @abstractmethod
    async def go_on(self) -> None:
        """Do what is due."""

    def attendance(self, state: AnyState) -> Attendance:
        """As much of who is here as this kind depends on. All are told whenever it changes."""
        return Attendance(self.presence.host(state.room))

    async def completed(self, state: AnyState) -> AnyState:
        """What an action returned, with whatever takes time to work out."""
        return state

    @property
    def busy(self) -> bool:
        """Whether anyone is listening, or anything is under way."""
        return bool(self.presence.listeners or self._timer or self.saving or self.lock.locked())

    def seat_key(self, key: Key) -> Key:
        """Whom this key stands for here, if anyone."""
        return seat_key(self.state.room, key)

    async def change(
        self, action: Callable[..., AnyState], *given: object, attend: bool = True
    ) -> AnyState:
        """Do `action(state, *given)`. If anything raises, the room stays as it was.

        A move does not depend on who is here, so it need not `attend` to that, which is slow.
        """
        async with self.lock:
            if self.saving:
                await asyncio.wait(self.saving)
            self.check_not_closed()
            before = self._attended(self.state) if attend else self.state
            after = await self.completed(action(before, *given))
            if after.next_game:
                after = after.begun(await self.backend.storage.read(lambda db: Store(db).new_id()))
            if after is not before:
                await self.write(partial(self.save, before, after))
                self.used = self.changed = time.monotonic()
                missed = after.attendance.away or after.attendance.slow is not None
                self.publish(self._attended(after) if attend or missed else after)
            return after

    def check_not_closed(self) -> None:
        """Refuse, if the room is out of use."""
        if self.closed:
            raise no_room()

    def save(self, before: AnyState, after: AnyState, database: Database) -> None:
        """Store a change."""
        rooms, room, was = RoomStore(database), after.room, before.room
        if room is not was and was.changes:
            rooms.check_stored(room.code)
        if after.record and (after.record is not before.record or room.owner != was.owner):
            saved = len(before.record.events) if before.record and room.game == was.game else None
            self.GAMES(database).save(after.record, saved, room.owner)
        if room is not was:
            rooms.save(room, was if was.changes else None)
        if not after.record and before.going:
            Store(database).delete(before.going.id)

    async def write(self, change: Callable[[Database], None]) -> None:
        """Store all of a change, or raise."""
        try:
            await self.backend.storage.write(change)
        except MovedOn:
            self.close(RECONNECT)  # The next request loads it afresh.
            raise Refused(409, "stale", _("This game was changed elsewhere. Look again.")) from None

    def publish(self, state: AnyState) -> None:
        """Show everyone a state that is stored."""
        self.state, self.view, self.published = state, self.view.after(state), time.monotonic()
        self.post()
        self.wake()

    def post(self, wanted: Callable[[Key], bool] | None = None) -> None:
        """Send the room to every listener, or to those who are wanted."""
        messages: dict[Hashable, Broadcast] = {}
        for listener, key in () if self.closed else self.presence.listeners.items():
            if wanted is None or wanted(key):
                if (audience := self.view.audience(key)) not in messages:
                    messages[audience] = self.shown(key)
                listener(messages[audience])

    def check_attendance(self) -> None:
        """Tell everyone if someone has come or gone."""
        if not self.lock.locked() and (state := self._attended(self.state)) is not self.state:
            self.publish(state)

    def wake(self) -> None:
        """Look afresh at what is due."""
        self._news.set()
        if self._timer is None and not self.closed and self.due() is not None:
            self._timer = asyncio.create_task(self._keep_time())

    def close(self, code: int) -> None:
        """Take the room out of use, closing its sockets with this code."""
        self.closed = True
        for listener in self.presence.listeners:
            listener(code)
        if self._timer:
            self._timer.cancel()

    def _attended(self, state: AnyState) -> AnyState:
        now = self.attendance(state)
        return state if now == state.attendance else replace(state, attendance=now)

    async def _keep_time(self) -> None:
        try:
            while (due := self.due()) is not None:
                self._news.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), due - time.monotonic())
                try:
                    if not self._news.is_set():
                        await self.go_on()
                except (Refused, PigError) as error:
                    if refusal(error).error == "too_long":
                        return
                    await asyncio.sleep(RETRY)
        finally:
            self._timer = None


AnyLive = Live[Any, Any]

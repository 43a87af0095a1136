"""All together, in use: choices are saved side by side, and a timer may move the game on."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from pigpig.presenter.together.views import TogetherView
from pigpig.record.room import Choice, Key, Room, TogetherOptions
from pigpig.room.together import AllTogether
from pigpig.service.backend import Backend
from pigpig.service.encoding import Broadcast
from pigpig.service.live import Live
from pigpig.store import CannotWrite, Damaged, Database
from pigpig.store.rooms import RoomStore
from pigpig.store.together import TogetherStore

# Seconds that the timer adds in a room on the page, so that people can follow.
PAUSE = {
    "roll": 1.8,  # While the page shows who stayed, and the dice land.
    "glance": 0.9,  # After the last choice, or a roll that leaves none.
    "round": 4.5,  # While it shows the leaders.
}
BATCH = 0.2  # Seconds between reports of `chosen` to the screens.
LULL = 1.0  # Seconds without a choice, before scripts with a seat hear of it too.
SCREENS = 5  # More watchers than this also wait for a lull.


@dataclass
class NewChoice:
    move: Literal["stay", "hold", "roll"]
    roll: int


class LiveTogether(Live[AllTogether, TogetherView]):
    """A choice is saved but not broadcast: screens hear in batches who has chosen."""

    VIEW, GAMES, MOVE = TogetherView, TogetherStore, NewChoice

    def __init__(self, backend: Backend, state: AllTogether) -> None:
        super().__init__(backend, state)
        self._rolled = self._chosen = self.changed
        self._batch: asyncio.TimerHandle | None = None
        self._untold = False
        self._stalled = False  # Whether the last write failed, so that nobody could choose.

    @staticmethod
    def load(database: Database, room: Room[TogetherOptions]) -> AllTogether:
        state = AllTogether(room, TogetherStore(database).find(room.game) if room.game else None)
        stored = RoomStore(database).choices(room.code, room.options.roll)
        return replace(state, choices={n: stored[n] for n in state.choosers if n in stored})

    async def move(self, key: Key, body: NewChoice) -> None:
        if body.move == "roll":
            await self.change(partial(AllTogether.go_on, rest=False), key, body.roll)
        else:
            await self.choose(key, body.roll, body.move)

    async def choose(self, key: Key, roll: int, choice: Choice, tapped: int | None = None) -> None:
        """Store a choice: outside the lock, so that many share one wait for the disk."""
        async with self.lock:
            self.check_not_closed()
            saving = asyncio.create_task(self._keep(self.state.chooser(key, roll, tapped), choice))
            self.saving.add(saving)
            saving.add_done_callback(self.saving.discard)
        await asyncio.shield(saving)

    def shown(self, key: Key, *, whole: bool = False) -> Broadcast:
        room, options = self.view.of(key, whole=whole), self.state.room.options
        if "page" in room:  # `left` is the seconds for choosing, if a timer runs.
            runs = options.seconds is not None and not options.paused and self.state.choosers
            ends = self._rolled + PAUSE["roll"] + (options.seconds or 0)
            room["page"]["left"] = round(ends - time.monotonic(), 2) if runs else None
        return Broadcast(room)

    def save(self, before: AllTogether, after: AllTogether, database: Database) -> None:
        super().save(before, after, database)
        if after.choices and (roll := after.room.options.roll) != before.room.options.roll:
            RoomStore(database).save_choices(after.room.code, roll, after.choices)

    def publish(self, state: AllTogether) -> None:
        def pace(room: Room[TogetherOptions]) -> object:
            return room.game, room.options.roll, room.options.paused, room.options.seconds

        if pace(state.room) != pace(self.state.room):
            self._rolled = self.changed
        if self._batch:
            self._batch.cancel()
        self._batch, self._untold = None, False
        super().publish(state)

    def check_attendance(self) -> None:
        """And in a lull, tell those who wait for one who has chosen."""
        super().check_attendance()
        if self._untold and time.monotonic() - self._chosen > LULL:
            self._untold = False
            self.post(self._can_wait)

    def due(self) -> float | None:
        state, options = self.state, self.state.room.options
        if options.paused or options.seconds is None or not state.going:
            return None
        pause = PAUSE if state.room.on_page else dict.fromkeys(PAUSE, 0.0)
        landed = self._rolled + pause["roll"]
        if not state.going.game.turn and state.going.game.round:
            return landed + pause["round"]
        time_up = landed + options.seconds
        if all(seat in state.choices for seat in state.choosers):
            return min(time_up, max(landed, self._chosen) + pause["glance"])
        return time_up

    async def go_on(self) -> None:
        if self._stalled:  # Find out whether choices can be saved again.
            await self.write(lambda db: RoomStore(db).touch(self.state.room.code))
        else:
            await self.change(self._if_due)

    async def write(self, change: Callable[[Database], None]) -> None:
        """The timer stands still from a write that fails, and starts afresh with one that works."""
        try:
            await super().write(change)
        except (CannotWrite, Damaged):
            self._stalled = True
            raise
        if self._stalled:
            self._stalled, self._rolled = False, time.monotonic()
            if self.due() is not None:
                self.post()

    def _if_due(self, state: AllTogether) -> AllTogether:
        """While the change waited its turn, a choice may have failed or the host gone on."""
        due = self.due()
        late = not self._stalled and due is not None and due <= time.monotonic()
        return state.time_up(state.room.options.roll) if late else state

    async def _keep(self, seat: int, choice: Choice) -> None:
        code, roll = self.state.room.code, self.state.room.options.roll
        await self.write(lambda db: RoomStore(db).save_choices(code, roll, {seat: choice}))
        first = seat not in self.state.choices
        self.state = replace(self.state, choices={**self.state.choices, seat: choice})
        self.view = self.view.after(self.state)
        # On devices a change of mind is secret, and must not hold the room up.
        if first or not self.state.room.shared:
            self._chosen, self._untold = time.monotonic(), True
            self._batch = self._batch or asyncio.get_running_loop().call_later(BATCH, self._report)
            self.wake()

    def _report(self) -> None:
        """Tell the screens who has chosen. Phones do not show it, so they are not told."""
        self._batch = None
        self.post(lambda key: not (self.view.is_phone(key) or self._can_wait(key)))

    def _can_wait(self, key: Key) -> bool:
        """Whether a listener is one of many, who hear who has chosen only in a lull."""
        if key is None:
            return self.presence.sockets[None] > SCREENS
        return self.view.is_script(key) and key != self.state.attendance.host

"""An all-together room in use. Each change and each choice is saved, and only then shown."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from pigpig.engine import PigError
from pigpig.presenter.checks import Key
from pigpig.presenter.refusal import Refused
from pigpig.presenter.room_json import Json
from pigpig.presenter.together import playing
from pigpig.presenter.together.state import State
from pigpig.presenter.together.views import Views
from pigpig.record.together.room import Choice
from pigpig.service.backend import Backend
from pigpig.service.encoding import Broadcast
from pigpig.service.keys import owner_of
from pigpig.service.live import RECONNECT
from pigpig.service.presence import Listener, Presence
from pigpig.service.refusals import no_room, refusal
from pigpig.store import Database, MovedOn
from pigpig.store.together import TogetherStore
from pigpig.store.together_rooms import TogetherRoomStore

# Seconds that the timer adds in a room on the page, so that people can follow.
PAUSE = {
    "roll": 1.8,  # While the page shows who stayed, and the dice land.
    "glance": 0.9,  # After the last choice, or a roll that leaves none.
    "round": 4.5,  # While it shows the leaders.
}
RETRY = 2.0  # Seconds, like the next two.
BATCH = 0.2  # Between reports of `chosen` to the screens.
LULL = 1.0  # Without a choice, before scripts with a seat hear of it too.
SCREENS = 5  # More watchers than this also wait for a lull.


class LiveTogether:
    """`state` shows only what is stored. `Rooms` and the feed treat this as a `LiveRoom`."""

    def __init__(self, backend: Backend, state: State, *, stored: bool = True) -> None:
        self._storage = backend.storage
        self.presence = Presence()
        self.used = self._rolled = self._chosen = time.monotonic()
        self.closed = False
        self.state, self._views, self._stored = state, Views(state), stored
        self._lock = asyncio.Lock()
        self._saving: set[asyncio.Task[None]] = set()
        self._timer: asyncio.Task[None] | None = None
        self._news = asyncio.Event()
        self._batch: asyncio.TimerHandle | None = None
        self._untold = False

    @property
    def busy(self) -> bool:
        """Whether anyone is listening, or anything is under way."""
        return bool(self.presence.listeners or self._timer or self._saving or self._lock.locked())

    @property
    def json(self) -> Broadcast:
        """The room as a watcher sees it."""
        return Broadcast(self.described(None))

    def seat_key(self, key: Key) -> Key:
        """The key of the player or host that this key stands for: its own, or its browser's."""
        people = self.state.room.host, *self.state.room.members
        if key is None or any(member.key == key for member in people):
            return key
        owner = owner_of(key)
        return next((member.key for member in people if member.browser == owner), None)

    def described(self, key: Key) -> Json:
        """The whole room as JSON data, for this key's holder."""
        return self._views.whole(key, self.state.choices, self._left())

    def shown(self, key: Key) -> Json:
        """As `described`; but for a player's phone, only what that shows."""
        if self._views.is_phone(key):
            return self._views.brief(key, self.state.choices, self._left())
        return self.described(key)

    def greet(self, listener: Listener, key: Key) -> None:
        """Send a page that has just said who it is its own view."""
        if self._views.on_page(key):
            listener(Broadcast(self.shown(key)))

    async def change(self, action: Callable[..., State], *given: object) -> State:
        """Do `action(state, *given)`. If anything raises, the room stays as it was."""
        async with self._lock:
            if self._saving:
                await asyncio.wait(self._saving)
            before = self._current()
            after = action(before, *given)
            if after is not before:
                await self._write(lambda database: self._save(database, before, after))
                self._stored = True
                self._show(after)
            return after

    async def choose(self, action: Callable[..., tuple[int, Choice]], *given: object) -> None:
        """Store the choice that `action(state, *given)` allows.

        The lock is not held while it is saved, so a room's choices share one wait for the disk.
        """
        async with self._lock:
            saving = asyncio.create_task(self._keep(*action(self._current(), *given)))
            self._saving.add(saving)
            saving.add_done_callback(self._saving.discard)
        await asyncio.shield(saving)

    def check_attendance(self) -> None:
        """Tell everyone if the host has changed, and in a lull who has chosen."""
        if not self._lock.locked() and (stand_in := self._stand_in()) != self.state.stand_in:
            self._show(self.state._replace(stand_in=stand_in))
        if self._untold and time.monotonic() - self._chosen > LULL:
            self._untold = False
            self._post(self._can_wait)

    def wake(self) -> None:
        """Let the timer run, if there is one."""
        self._news.set()
        if self._timer is None and self._due() is not None:
            self._timer = asyncio.create_task(self._keep_time())

    def close(self, code: int) -> None:
        """Take the room out of use, closing its sockets with this code."""
        self.closed = True
        self.presence.post(code)
        for waiting in (self._timer, self._batch):
            if waiting:
                waiting.cancel()

    async def retire(self, code: int) -> None:
        """As `close`, once any change under way is done."""
        async with self._lock:
            self.close(code)

    def _current(self) -> State:
        if self.closed:
            raise no_room()
        if (stand_in := self._stand_in()) != self.state.stand_in:
            self._show(self.state._replace(stand_in=stand_in))
        return self.state

    def _stand_in(self) -> Key:
        """While a host who plays is away, the first player who is here."""
        room, presence = self.state.room, self.presence
        if self.state.seat_of(room.host.key) is None or not presence.away(room.host):
            return None
        here = (m for m in room.members if m.key and (m.browser or presence.sockets[m.key]))
        return next((member.key for member in here if not presence.away(member)), None)

    async def _write(self, change: Callable[[Database], None]) -> None:
        try:
            await self._storage.write(change)
        except MovedOn:
            self.close(RECONNECT)  # The next request loads it afresh.
            raise Refused(409, "stale", "This game was changed elsewhere. Look again.") from None

    def _save(self, database: Database, before: State, after: State) -> None:
        rooms, room, record = TogetherRoomStore(database), after.room, after.record
        if self._stored:
            rooms.check_stored(room.code)
        if record and (record is not before.record or room.owner != before.room.owner):
            saved = len(before.record.events) if before.record else None
            same = room.game == before.room.game
            TogetherStore(database).save(record, saved if same else None, room.owner)
        rooms.save(room, before.room if self._stored else None)
        if room.roll != before.room.roll:
            rooms.save_choices(room.code, room.roll, after.choices)

    async def _keep(self, seat: int, choice: Choice) -> None:
        room = self.state.room

        def save(database: Database) -> None:
            TogetherRoomStore(database).check_stored(room.code)
            TogetherRoomStore(database).save_choices(room.code, room.roll, {seat: choice})

        await self._write(save)
        first = seat not in self.state.choices
        self.state = self.state._replace(choices={**self.state.choices, seat: choice})
        if first:  # A change of mind is secret, and must not hold the room up.
            self._chosen, self._untold = time.monotonic(), True
            self._batch = self._batch or asyncio.get_running_loop().call_later(BATCH, self._report)
            self.wake()

    def _show(self, state: State) -> None:
        def pace(state: State) -> object:
            return state.room.game, state.room.roll, state.room.paused, state.room.options.seconds

        self.used = time.monotonic()
        if pace(state) != pace(self.state):
            self._rolled = self.used
        self.state, self._views, self._untold = state, Views(state), False
        if self._batch:
            self._batch.cancel()
            self._batch = None
        self._post(lambda key: True)
        self.wake()

    def _report(self) -> None:
        """Tell the screens who has chosen. Phones do not show it, so they are not told."""
        self._batch = None
        self._post(lambda key: not (self._views.is_phone(key) or self._can_wait(key)))

    def _can_wait(self, key: Key) -> bool:
        """Whether a listener is one of many, who hear who has chosen only in a lull."""
        if key is None:
            return self.presence.sockets[None] > SCREENS
        return self._views.is_script(key) and key != self.state.host_key

    def _post(self, wanted: Callable[[Key], bool]) -> None:
        messages: dict[Key, Broadcast] = {}
        for listener, key in self.presence.listeners.items():
            if wanted(key):
                alike = "script" if self._views.is_script(key) else key
                if alike not in messages:
                    messages[alike] = Broadcast(self.shown(key))
                listener(messages[alike])

    def _left(self) -> float | None:
        """The seconds left for choosing, if a timer runs."""
        room = self.state.room
        if room.options.seconds is None or room.paused or not self.state.choosers:
            return None
        return round(self._rolled + PAUSE["roll"] + room.options.seconds - time.monotonic(), 2)

    def _due(self) -> float | None:
        """When the timer will go on, if it runs."""
        state, room = self.state, self.state.room
        if self.closed or room.paused or room.options.seconds is None or not state.going:
            return None
        pause = PAUSE if room.on_page else dict.fromkeys(PAUSE, 0.0)
        landed = self._rolled + pause["roll"]
        if not state.going.game.turn and state.going.game.round:
            return landed + pause["round"]
        time_up = landed + room.options.seconds
        if all(seat in state.choices for seat in state.choosers):
            return min(time_up, max(landed, self._chosen) + pause["glance"])
        return time_up

    async def _keep_time(self) -> None:
        try:
            while (due := self._due()) is not None:
                self._news.clear()
                if (wait := due - time.monotonic()) > 0:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._news.wait(), wait)
                    continue
                try:
                    await self.change(playing.time_up, self.state.room.roll)
                except (Refused, PigError) as error:
                    if refusal(error).error == "too_long":
                        return
                    await asyncio.sleep(RETRY)
        finally:
            self._timer = None

"""All the rooms: opening them, finding them, and clearing idle ones away."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from pigpig.engine import PigError, Rules
from pigpig.presenter.lobby import within_limits
from pigpig.presenter.refusal import Refused
from pigpig.presenter.state import State
from pigpig.presenter.together.state import State as TogetherState
from pigpig.record import Setup
from pigpig.record.room import Member, Room
from pigpig.record.together.room import TogetherRoom
from pigpig.service import keys, limits
from pigpig.service.backend import Backend
from pigpig.service.live import RECONNECT, LiveRoom
from pigpig.service.refusals import log, no_room
from pigpig.service.together import LiveTogether
from pigpig.store import Database, Store
from pigpig.store.rooms import RoomStore
from pigpig.store.together import TogetherStore
from pigpig.store.together_rooms import TogetherRoomStore
from pigpig.table import Table

GONE = 4404  # The close code for a room that is no more.
TICK = 0.5  # Seconds between looks at who has come and gone.

Live = LiveRoom | LiveTogether


class Rooms:
    """Knows every code, and keeps in memory only the rooms in use."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._epoch = time.time() - time.monotonic()
        self._live: dict[str, Live] = {}
        self._codes: dict[bool, set[str]] = {}  # By whether they are shared.
        self._loading: dict[str, asyncio.Task[Live]] = {}
        self._guesses = limits.Allowance(limits.WRONG_CODES_AN_HOUR)
        self._openings = {
            True: limits.Allowance(limits.SHARED_ROOMS_AN_HOUR),
            False: limits.Allowance(limits.PRIVATE_ROOMS_AN_HOUR),
        }

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep the rooms for as long as the block lasts."""
        for shared in (True, False):
            self._codes[shared] = await self.backend.storage.read(partial(_codes, shared))
        tidying = asyncio.create_task(self._keep_tidy())
        try:
            yield
        finally:
            tidying.cancel()
            for live in self._live.values():
                live.close(RECONNECT)

    def guessing(self, address: str) -> bool:
        """Whether this address has tried too many wrong codes."""
        return self._guesses.spent(address)

    async def find(self, code: str, address: str, key: str | None) -> LiveRoom:
        """As `find_any`, but refusing an all-together room."""
        return ordinary(await self.find_any(code, address, key))

    async def find_any(self, code: str, address: str, key: str | None) -> Live:
        """The room with this code, in any letter case.

        An address that has tried too many wrong codes finds only rooms where it has a seat.
        """
        code = code.strip().upper()
        live = self._live.get(code)
        if live is None or live.closed:
            known = any(code in codes for codes in self._codes.values())
            live = await self._load(code) if known else None
        if len(code) == keys.CODE_LENGTH:
            if self.guessing(address) and not (live and live.seat_key(key)):
                raise Refused(429, "too_many", "Too many wrong codes. Wait a little and try again.")
            if live is None:
                self._guesses.take(address)
        if live is None:
            raise no_room()
        live.used = time.monotonic()
        return live

    async def open_room(self, address: str, rules: Rules, host: Member) -> LiveRoom:
        """A new shared room, waiting for players."""
        async with self._opening(address, shared=True) as code:
            room = Room(code, True, f"room:{code}", rules, (host,))
            live = LiveRoom(self.backend, State(room))
            await live.change(State.changed, room)
            self._live[code] = live
        return live

    async def open_game(self, address: str, room: Room, setup: Setup) -> LiveRoom:
        """Give a room on one device its code, and begin its game."""
        async with self._opening(address, shared=False) as code:
            live = LiveRoom(self.backend, State(within_limits(room._replace(code=code))))
            await live.change(State.beginning, setup)
            self._live[code] = live
        return live

    async def open_together(
        self, address: str, room: TogetherRoom, first: Callable[[TogetherState], TogetherState]
    ) -> LiveTogether:
        """Give an all-together room its code, and store it with its `first` change."""
        async with self._opening(address, shared=room.shared) as code:
            room = room._replace(code=code, owner=room.owner or f"room:{code}")
            live = LiveTogether(self.backend, TogetherState(room), stored=False)
            await live.change(first)
            self._live[code] = live
        return live

    async def delete(self, code: str) -> None:
        """Forget a room, and its game unless that is finished."""
        await self.backend.storage.write(partial(_delete, code))
        for codes in self._codes.values():
            codes.discard(code)
        if code in self._live:
            await self._live.pop(code).retire(GONE)

    @asynccontextmanager
    async def _opening(self, address: str, *, shared: bool) -> AsyncIterator[str]:
        codes = self._codes[shared]
        if len(codes) >= (limits.SHARED_ROOMS if shared else limits.PRIVATE_ROOMS):
            raise Refused(503, "busy", "The server is full. Try again later.")
        if not self._openings[shared].take(address):
            raise Refused(429, "too_many", "Too many new games. Wait a little and try again.")
        while (code := keys.new_code() if shared else keys.new_private_code()) in codes:
            pass
        codes.add(code)
        try:
            yield code
        except BaseException:
            codes.discard(code)
            raise

    async def _load(self, code: str) -> Live:
        def read(database: Database) -> Live:
            room = RoomStore(database).load(code)
            if room is None:
                return LiveTogether(self.backend, _together(code, database))
            table = Table.of(Store(database).load(room.game)) if room.game else None
            return LiveRoom(self.backend, State(room, table))

        async def load() -> Live:
            try:
                live = await self.backend.storage.read(read)
            finally:
                del self._loading[code]
            self._live[code] = live
            if isinstance(live, LiveRoom):
                live.wake_bots()
            else:
                live.wake()
            return live

        if code not in self._loading:
            self._loading[code] = asyncio.create_task(load())
        return await asyncio.shield(self._loading[code])

    async def _keep_tidy(self) -> None:
        swept = time.monotonic()  # Not at once: open pages get time to come back after a restart.
        while True:
            for live in self._live.values():
                if live.state.room.shared:
                    live.check_attendance()
            if time.monotonic() - swept > limits.SWEEP_EVERY:
                swept = time.monotonic()
                try:
                    await self._sweep()
                except PigError as error:
                    log.error("%s", error)
            await asyncio.sleep(TICK)

    async def _sweep(self) -> None:
        for code, live in list(self._live.items()):
            if not live.busy and time.monotonic() - live.used > limits.IDLE_IN_MEMORY:
                self._live.pop(code).close(RECONNECT)
        # Neither clock alone will do: the wall's can jump, and the other knows no date.
        now = min(time.time(), self._epoch + time.monotonic())
        for code in await self.backend.storage.read(partial(_expired, now)):
            if code not in self._live:
                await self.delete(code)


def ordinary(live: Live) -> LiveRoom:
    """The room. Raises `Refused` if it is an all-together one."""
    if isinstance(live, LiveTogether):
        raise Refused(409, "together", "That cannot be done in an all-together room.")
    return live


def _together(code: str, database: Database) -> TogetherState:
    rooms = TogetherRoomStore(database)
    if (room := rooms.load(code)) is None:
        raise no_room()
    record = TogetherStore(database).find(room.game) if room.game else None
    state = TogetherState(room, record)
    choices = rooms.choices(room).items()
    return state._replace(choices={seat: move for seat, move in choices if seat in state.choosers})


def _expired(now: float, database: Database) -> list[str]:
    rooms = RoomStore(database)
    ages = limits.IDLE_SHARED, limits.IDLE_OVER, limits.IDLE_PRIVATE
    idle = rooms.idle(*(now - age for age in ages))
    each, in_all = limits.UNFINISHED_PER_BROWSER, limits.UNFINISHED_IN_ALL
    return idle + rooms.surplus(each=each, in_all=in_all, before=now - limits.IDLE_PRIVATE)


def _codes(shared: bool, database: Database) -> set[str]:
    return RoomStore(database).codes(shared=shared)


def _delete(code: str, database: Database) -> None:
    RoomStore(database).delete(code)

"""All the rooms: opening them, finding them, and clearing idle ones away."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from pigpig.engine import PigError
from pigpig.messages import _
from pigpig.record.room import CODE_LENGTH, Key, Room
from pigpig.room.refusal import Refused
from pigpig.room.state import State
from pigpig.service import keys, limits
from pigpig.service.backend import Backend
from pigpig.service.kinds import KINDS
from pigpig.service.live import RECONNECT, AnyLive
from pigpig.service.refusals import log, no_room
from pigpig.store import Database
from pigpig.store.rooms import RoomStore

GONE = 4404  # The close code for a room that is no more.
TICK = 0.5  # Seconds between looks at who has come and gone.
_AT_ONCE = 25  # Rooms looked at before moves get a turn.


class Rooms:
    """Keeps in memory only the rooms in use, and the codes that shared rooms have."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._epoch = time.time() - time.monotonic()
        self._live: dict[str, AnyLive] = {}
        self._codes: set[str] = set()
        self._recoding = asyncio.Lock()
        self._loading: dict[str, asyncio.Task[AnyLive | None]] = {}
        self._guesses = limits.Allowance(limits.WRONG_CODES_AN_HOUR)
        self._earned = limits.Allowance(limits.EARNED_CODES_AN_HOUR)
        self._openings = {
            True: limits.Allowance(limits.SHARED_ROOMS_AN_HOUR),
            False: limits.Allowance(limits.PRIVATE_ROOMS_AN_HOUR),
        }

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep the rooms for as long as the block lasts."""
        self._codes = await self.backend.storage.read(lambda database: RoomStore(database).codes())
        tidying = asyncio.create_task(self._keep_tidy())
        try:
            yield
        finally:
            tidying.cancel()
            for live in self._live.values():
                live.close(RECONNECT)

    async def needs_token(self, code: str, address: str) -> bool:
        """Whether `find` would refuse this address, yet might not if it came with a seat's key."""
        code = code.strip().upper()
        if self._guesses.spent(address):
            return True
        return _is_code(code) and code not in self._codes and bool(await self._formerly(code))

    async def find(self, code: str, address: str, key: Key) -> AnyLive:
        """The room with this code, in any letter case; or the key's own, which gave it up.

        An address that has tried too many wrong codes finds only rooms where it has a seat.
        """
        code = code.strip().upper()
        if _is_code(code):
            live = await self._guessed(code, address, key)
        else:
            live = await self._at(code) if code.isascii() else None
        if live is None:
            raise no_room()
        live.used = time.monotonic()
        return live

    def joined(self, address: str) -> None:
        """Someone new has a seat, which earns their address a wrong code back."""
        if self._guesses.owes(address) and self._earned.take(address):
            self._guesses.give_back(address)

    async def open(self, address: str, state: State[Any, Any], owner: str | None) -> str:
        """Store a new room, begin any game that it calls for, and return its code."""
        shared = state.room.shared
        if len(self._live) >= limits.ROOMS_IN_MEMORY:
            raise _full()
        if not self._openings[shared].take(address):
            raise Refused(429, "too_many", _("Too many new games. Wait a little and try again."))
        state, code = state.checked(), keys.new_private_code()
        if shared:
            async with self._recoding:
                self._codes.add(code := self._free_code(keys.new_code()))
        try:
            room = state.room._replace(code=code, owner=owner or f"room:{code}")
            live = KINDS[room.kind](self.backend, replace(state, room=room))
            await live.change(lambda state: state if state.next_game else state.changed())
        except BaseException:
            self._codes.discard(code)
            raise
        self._live[code] = live
        return code

    async def delete(self, code: str) -> None:
        """Forget a room, and its game unless that is finished. Only its people may ask for it."""
        await self.backend.storage.write(lambda database: RoomStore(database).delete(code))
        await self._drop(code, GONE)

    async def reload(self, code: str) -> None:
        """Have a private room read afresh, since what is stored of it has changed."""
        await self._drop(code, RECONNECT)

    async def _guessed(self, code: str, address: str, key: Key) -> AnyLive | None:
        worth_a_look = code in self._codes and (key or not self._guesses.spent(address))
        live = await self._at(code) if worth_a_look else None
        if live and live.seat_key(key):
            return live
        if key and (own := await self._reopened(code, key, taken=live is not None)):
            return own
        if self._guesses.spent(address):
            raise Refused(429, "too_many", _("Too many wrong codes. Wait a little and try again."))
        if live is None:
            self._guesses.take(address)
        return live

    async def _reopened(self, code: str, key: str, *, taken: bool) -> AnyLive | None:
        """The key's own room that gave up this code. It gets that back, or else a new one."""
        async with self._recoding:
            for room in await self._formerly(code):
                if not (seat := keys.seat_key(room, key)):
                    continue
                if room.resting:
                    new = self._free_code(code)
                    await self.backend.storage.write(partial(_reopen, room.code, new))
                    self._codes.add(new)
                    return await self._at(new)
                if seat == key or not taken:  # A browser must be able to join the code's new room.
                    return await self._at(room.code)
        return None

    async def _formerly(self, code: str) -> list[Room[Any]]:
        return await self.backend.storage.read(lambda database: RoomStore(database).formerly(code))

    def _free_code(self, code: str) -> str:
        if len(self._codes) >= limits.SHARED_ROOMS:
            raise _full()
        while code in self._codes:
            code = keys.new_code()
        return code

    async def _at(self, code: str) -> AnyLive | None:
        if (live := self._live.get(code)) and not live.closed:
            return live

        def read(database: Database) -> AnyLive | None:
            if (room := RoomStore(database).load(code)) is None or room.resting:
                return None
            return KINDS[room.kind](self.backend, KINDS[room.kind].load(database, room))

        async def load() -> AnyLive | None:
            try:
                live = await self.backend.storage.read(read)
            finally:
                del self._loading[code]
            if live:
                self._live[code] = live
                live.wake()
            return live

        if code not in self._loading:
            self._loading[code] = asyncio.create_task(load())
        return await asyncio.shield(self._loading[code])

    async def _drop(self, code: str, closing: int) -> None:
        self._codes.discard(code)
        if live := self._live.pop(code, None):
            async with live.lock:  # Once any change under way is done.
                live.close(closing)

    async def _keep_tidy(self) -> None:
        swept = time.monotonic()  # Not at once: open pages get time to come back after a restart.
        while True:
            for count, live in enumerate(list(self._live.values()), 1):
                if live.state.room.shared:
                    live.check_attendance()
                if count % _AT_ONCE == 0:
                    await asyncio.sleep(0)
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
            async with self._recoding:
                if code not in self._live and code not in self._loading:
                    await self.backend.storage.write(partial(_clear, code))
                    await self._drop(code, RECONNECT)


def _is_code(text: str) -> bool:
    """Whether it is short enough to be guessed."""
    return len(text) == CODE_LENGTH and text.isascii()


def _full() -> Refused:
    return Refused(503, "busy", _("The server is full. Try again later."))


def _expired(now: float, database: Database) -> list[str]:
    ages = limits.IDLE_SHARED, limits.IDLE_OVER, limits.IDLE_PRIVATE
    return RoomStore(database).idle(*(now - age for age in ages))


def _clear(code: str, database: Database) -> None:
    RoomStore(database).clear(code, code + keys.new_private_code())


def _reopen(resting: str, code: str, database: Database) -> None:
    RoomStore(database).move(resting, code)
    RoomStore(database).touch(code)

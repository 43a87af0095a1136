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
from pigpig.record.room import Key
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


class Rooms:
    """Knows every code, and keeps in memory only the rooms in use."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._epoch = time.time() - time.monotonic()
        self._live: dict[str, AnyLive] = {}
        self._codes: dict[bool, set[str]] = {}  # By whether they are shared.
        self._loading: dict[str, asyncio.Task[AnyLive]] = {}
        self._guesses = limits.Allowance(limits.WRONG_CODES_AN_HOUR)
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

    def guessing(self, address: str) -> bool:
        """Whether this address has tried too many wrong codes."""
        return self._guesses.spent(address)

    async def find(self, code: str, address: str, key: Key) -> AnyLive:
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
                raise Refused(
                    429, "too_many", _("Too many wrong codes. Wait a little and try again.")
                )
            if live is None:
                self._guesses.take(address)
        if live is None:
            raise no_room()
        live.used = time.monotonic()
        return live

    async def open(self, address: str, state: State[Any, Any], owner: str | None) -> str:
        """Store a new room, begin any game that it calls for, and return its code."""
        shared = state.room.shared
        codes = self._codes[shared]
        if len(codes) >= (limits.SHARED_ROOMS if shared else limits.PRIVATE_ROOMS):
            raise Refused(503, "busy", _("The server is full. Try again later."))
        if not self._openings[shared].take(address):
            raise Refused(429, "too_many", _("Too many new games. Wait a little and try again."))
        while (code := keys.new_code() if shared else keys.new_private_code()) in codes:
            pass
        room = state.room._replace(code=code, owner=owner or f"room:{code}")
        live = KINDS[room.kind](self.backend, replace(state, room=room).checked())
        codes.add(code)
        try:
            await live.change(lambda state: state if state.next_game else state.changed())
        except BaseException:
            codes.discard(code)
            raise
        self._live[code] = live
        return code

    async def delete(self, code: str) -> None:
        """Forget a room, and its game unless that is finished."""
        await self.backend.storage.write(lambda database: RoomStore(database).delete(code))
        for codes in self._codes.values():
            codes.discard(code)
        if code in self._live:
            async with (live := self._live.pop(code)).lock:  # Once any change under way is done.
                live.close(GONE)

    async def _load(self, code: str) -> AnyLive:
        def read(database: Database) -> AnyLive:
            if (room := RoomStore(database).load(code)) is None:
                raise no_room()
            return KINDS[room.kind](self.backend, KINDS[room.kind].load(database, room))

        async def load() -> AnyLive:
            try:
                live = await self.backend.storage.read(read)
            finally:
                del self._loading[code]
            self._live[code] = live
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


def _expired(now: float, database: Database) -> list[str]:
    rooms = RoomStore(database)
    ages = limits.IDLE_SHARED, limits.IDLE_OVER, limits.IDLE_PRIVATE
    idle = rooms.idle(*(now - age for age in ages))
    each, in_all = limits.UNFINISHED_PER_BROWSER, limits.UNFINISHED_IN_ALL
    return idle + rooms.surplus(each=each, in_all=in_all, before=now - limits.IDLE_PRIVATE)

"""The database: an SQLite file in memory, whose changed pages go to the browser's store."""

import asyncio
import struct
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pigpig.app.device import Device
from pigpig.messages import _
from pigpig.store import Database, MovedOn

T = TypeVar("T")

# The write-ahead log's layout: https://www.sqlite.org/fileformat.html#the_write_ahead_log
_LOG_HEADER, _FRAME_HEADER = 32, 24


class DeviceStorage:
    """The app's `Storage`. Each tab has a copy, and only an up-to-date copy may write.

    If the browser's store is full or forbidden, a change is kept in memory and goes with the next.
    """

    def __init__(self, device: Device) -> None:
        self._device, self._database = device, Database()
        self._log = Path(f"{self._database.path}-wal")
        self._lock = asyncio.Lock()
        self._unstored: set[int] = set()
        self._opened, self._page_size = False, 0
        self.openings = 0
        """How often the copy has been replaced. What was read before the last may be stale."""

    async def catch_up(self) -> None:
        """Take up whatever another tab has stored."""
        async with self._lock:
            if not self._opened or await self._device.overtaken():
                await self._open()

    async def read(self, query: Callable[[Database], T]) -> T:
        await asyncio.sleep(0)  # Or a call that reads and reads would hold up every other.
        async with self._lock:
            return query(self._database)

    async def write(self, change: Callable[[Database], object]) -> None:
        async with self._lock:
            with self._database.writing():
                change(self._database)
            self._empty_log()
            if not self._unstored:
                return
            path = str(self._database.path)
            outcome = await self._device.store(path, sorted(self._unstored), self._page_size)
            if outcome == "stored":
                self._unstored.clear()
            elif outcome == "overtaken":
                await self._open()
                raise MovedOn(_("Another tab changed the games first. Try again."))

    async def _open(self) -> None:
        path = self._database.path
        self._database.close()
        self._unstored.clear()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        await self._device.restore(str(path))
        self._opened, self.openings = True, self.openings + 1
        with self._database.writing() as connection:
            connection.execute("PRAGMA wal_autocheckpoint = 0")  # Only `_empty_log` may.
            (self._page_size,) = connection.execute("PRAGMA page_size").fetchone()

    def _empty_log(self) -> None:
        """Move the log into the file, noting which pages that changes."""
        log = self._log.read_bytes()
        for frame in range(_LOG_HEADER, len(log), _FRAME_HEADER + self._page_size):
            self._unstored.add(struct.unpack_from(">I", log, frame)[0] - 1)
        self._database.read("PRAGMA wal_checkpoint(TRUNCATE)")
        # A change that was rolled back can leave frames for pages past the end.
        pages = self._database.path.stat().st_size // self._page_size
        self._unstored = {page for page in self._unstored if page < pages}

"""What the app's Python asks of the browser. `page/app/worker.js` supplies it."""

from collections.abc import Awaitable
from typing import Literal, Protocol


class Buffer(Protocol):
    """A JavaScript array of bytes."""

    def to_bytes(self) -> bytes:
        """A copy."""


class Device(Protocol):
    """Files here are in memory. These methods copy them to and from the browser's own store."""

    def overtaken(self) -> Awaitable[bool]:
        """Whether the stored database is another than the one last restored or stored here."""

    def restore(self, path: str) -> Awaitable[None]:
        """Write the stored database to this file, if there is one that can be read."""

    def store(
        self, path: str, pages: list[int], page_size: int
    ) -> Awaitable[Literal["stored", "overtaken", "failed"]]:
        """Store these pages of the file, counted from 0: all of them, or none."""

    def restore_table(self, path: str) -> Awaitable[bool]:
        """Write the stored table of this name to the file. False if there is none."""

    def store_table(self, path: str) -> Awaitable[None]:
        """Store a table, if there is room."""

    def catalogue(self, tag: str) -> Awaitable[str | None]:
        """A `Language` as JSON, which the build made. None if it cannot be had."""

    def elsewhere(self, number: int, topic: int, job: bytes) -> Awaitable[Buffer | None]:
        """What `jobs.run` makes of this in a worker of its own. None if that worker failed."""

    def stop_job(self, number: int) -> None:
        """End that job's worker."""

    def waiting(self, number: int, topic: int | None) -> None:
        """Say that a wait has begun for the job on this topic; with none, that it is over."""

    def post(self, feed: int, message: str | int) -> None:
        """Send a feed the room as JSON, or the code with which it closes."""

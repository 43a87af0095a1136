"""The database, kept off the event loop. Moves made together share one wait for the disk."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from pigpig.store import CannotWrite, Database, MovedOn
from pigpig.store.database import LOCK_WAIT
from pigpig.store.imports import clear, leftovers

_T = TypeVar("_T")
_Job = tuple[Callable[[Database], object], asyncio.Future[None]]


class FileStorage:
    """The server's `Storage`: one connection writes in batches, and another reads."""

    def __init__(self) -> None:
        self._writer, self._reader = Database(), Database()
        self._committing, self._reading = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._jobs: list[_Job] = []
        self._task: asyncio.Task[None] | None = None
        self._writer.check_writable()
        while ids := leftovers(self._writer):
            clear(ids, self._writer)
        self._writer.stop_waiting()

    async def read(self, query: Callable[[Database], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._reading, query, self._reader)

    async def write(self, change: Callable[[Database], object]) -> None:
        done = asyncio.get_running_loop().create_future()
        self._jobs.append((change, done))
        if self._task is None:
            self._task = asyncio.create_task(self._work())
        await done

    async def aclose(self) -> None:
        """Finish what was asked, and close the file."""
        if self._task:
            await self._task
        self._reading.shutdown()
        self._committing.shutdown()
        self._reader.close()
        self._writer.close()

    async def _work(self) -> None:
        while self._jobs:
            jobs, self._jobs = self._jobs, []
            errors: list[Exception | None]
            try:
                errors = await self._commit(jobs)
            except Exception as error:
                errors = [error] * len(jobs)
            for (_, done), failure in zip(jobs, errors, strict=True):
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)
        self._task = None

    async def _commit(self, jobs: list[_Job]) -> list[Exception | None]:
        # The statements touch memory only, and on another thread each would queue for the
        # interpreter's lock. So only the commit, which waits for the disk, goes there.
        with ExitStack() as transaction:
            await self._begin(transaction)
            errors = [self._attempt(change) for change, _ in jobs]
            commit = transaction.pop_all().close
        await asyncio.get_running_loop().run_in_executor(self._committing, commit)
        return errors

    async def _begin(self, transaction: ExitStack) -> None:
        deadline = time.monotonic() + LOCK_WAIT
        while True:
            try:
                transaction.enter_context(self._writer.writing())
                return
            except CannotWrite:  # A game at the terminal may be saving a move.
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(0.005)

    def _attempt(self, change: Callable[[Database], object]) -> Exception | None:
        try:
            change(self._writer)
        except MovedOn as error:  # It wrote nothing. Any other error fails the whole batch.
            return error
        return None

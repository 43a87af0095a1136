"""Slow work runs in a worker of its own, so that play goes on. A moment's work runs here."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from itertools import count
from typing import Any, TypeVar

from pigpig.analysis import is_solved, solve
from pigpig.analysis.progress import Progress
from pigpig.app.device import Device
from pigpig.app.tables import put, table_file
from pigpig.engine import PigError, Rules
from pigpig.messages import _
from pigpig.record import Setup
from pigpig.room.limits import check_solvable, largest_goal, solvable
from pigpig.room.refusal import Refused

T = TypeVar("T")

_AT_ONCE = 3  # Each worker is a whole Python in memory.
_REMEMBERED = 8
_FEW_PLAYERS = 3  # Work on a table this small takes less time than starting a worker.


class DeviceJobs:
    """The app's `Jobs`."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._jobs: dict[Hashable, asyncio.Task[Any]] = {}
        self._workers = asyncio.Semaphore(_AT_ONCE)
        self._numbers = count()
        self._long_solve: asyncio.Task[None] | None = None

    def prepare(self, rules: Rules) -> None:
        if solvable(rules) and not is_solved(rules):
            self._solving(rules)

    async def short(self, rules: Rules | None, work: Callable[[], T]) -> T:
        if rules and not is_solved(rules):
            check_solvable(rules)
            await self._wait_for(table_file(rules), self._until_solved(rules))
        return work()

    async def long(self, game: Setup, key: Hashable, work: Callable[[], T]) -> T:
        if key is not None and len(game.seats) <= _FEW_PLAYERS:
            return await self.short(game.rules, work)
        table = await self.short(game.rules, table_file(game.rules).read_bytes)
        job = partial(_with_table, game.rules, table, work)
        if key is None:
            return await self._elsewhere(key, job)
        shared: asyncio.Task[T] = self._job(key, partial(self._elsewhere, key, job))
        return await self._wait_for(key, asyncio.shield(shared))

    def _job(self, key: Hashable, begin: Callable[[], Any]) -> asyncio.Task[Any]:
        job = self._jobs.get(key)
        if job is None or job.cancelling() or (job.done() and job.exception()):
            for old in [key for key, task in self._jobs.items() if task.done()][:-_REMEMBERED]:
                del self._jobs[old]
            job = self._jobs[key] = asyncio.create_task(begin())
        return job

    async def _wait_for(self, key: Hashable, job: Awaitable[T]) -> T:
        self._device.waiting(number := next(self._numbers), hash(key))
        try:
            return await job
        finally:
            self._device.waiting(number, None)

    def _solving(self, rules: Rules) -> asyncio.Task[None]:
        """A solve that takes minutes stops the last such one, which the player has left."""
        job = self._job(table_file(rules), partial(self._solve, rules))
        if 2 * rules.goal > largest_goal(rules) and job is not self._long_solve:
            if self._long_solve:
                self._long_solve.cancel()
            self._long_solve = job
        return job

    async def _until_solved(self, rules: Rules) -> None:
        """A solve that was stopped begins again once the later ones are done."""
        while True:
            await asyncio.wait([job := self._solving(rules)])
            if not job.cancelled():
                return job.result()
            while self._long_solve and not self._long_solve.done():
                await asyncio.wait([self._long_solve])

    async def _solve(self, rules: Rules) -> None:
        path = table_file(rules)
        if not await self._device.restore_table(str(path)):
            put(path, await self._elsewhere(path, partial(_solved, rules)))
            await self._device.store_table(str(path))

    async def _elsewhere(self, key: Hashable, job: Callable[[Progress], T]) -> T:
        async with self._workers:
            number = next(self._numbers)
            try:
                answer = await self._device.elsewhere(number, hash(key), pickle.dumps(job))
            except asyncio.CancelledError:
                self._device.stop_job(number)
                raise
        if answer is None:
            raise Refused(503, "busy", _("This device could not work that out. Try again."))
        outcome: T | PigError = pickle.loads(answer.to_bytes())
        if isinstance(outcome, PigError):
            raise outcome
        return outcome


def run(job: bytes, progress: Progress) -> bytes:
    """Do a job in its own worker."""
    try:
        return pickle.dumps(pickle.loads(job)(progress))
    except PigError as error:
        return pickle.dumps(error)


def _solved(rules: Rules, progress: Progress) -> bytes:
    solve(rules, progress=progress)
    return table_file(rules).read_bytes()


def _with_table(rules: Rules, table: bytes, work: Callable[[], T], progress: Progress) -> T:
    put(table_file(rules), table)
    return work()

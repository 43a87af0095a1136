"""Slow work runs in a worker of its own, so that play goes on. A moment's work runs here."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from itertools import count
from typing import Any, TypeVar

from pigpig.analysis import is_solved, solve_for
from pigpig.analysis.progress import Progress
from pigpig.analysis.solver import table_paths
from pigpig.app.device import Device
from pigpig.app.tables import put
from pigpig.engine import OwnDice, PigError, Rules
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

    def prepare(self, rules: Rules, dice: OwnDice = ()) -> None:
        if solvable(rules, dice) and not is_solved(rules, dice):
            self._solving(rules, dice)

    async def short(self, rules: Rules | None, work: Callable[[], T], dice: OwnDice = ()) -> T:
        if rules and not is_solved(rules, dice):
            check_solvable(rules, dice)
            await self._wait_for(tuple(table_paths(rules, dice)), self._until_solved(rules, dice))
        return work()

    async def long(self, game: Setup, key: Hashable, work: Callable[[], T]) -> T:
        rules, dice = game.rules, game.own_dice
        if key is not None and len(game.seats) <= _FEW_PLAYERS:
            return await self.short(rules, work, dice)
        tables = await self.short(rules, partial(_tables, rules, dice), dice)
        job = partial(_with_tables, rules, dice, tables, work)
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

    def _solving(self, rules: Rules, dice: OwnDice) -> asyncio.Task[None]:
        """A solve that takes minutes stops the last such one, which the player has left."""
        job = self._job(tuple(table_paths(rules, dice)), partial(self._solve, rules, dice))
        if 2 * rules.goal > largest_goal(rules, dice) and job is not self._long_solve:
            if self._long_solve:
                self._long_solve.cancel()
            self._long_solve = job
        return job

    async def _until_solved(self, rules: Rules, dice: OwnDice) -> None:
        """A solve that was stopped begins again once the later ones are done."""
        while True:
            await asyncio.wait([job := self._solving(rules, dice)])
            if not job.cancelled():
                return job.result()
            while self._long_solve and not self._long_solve.done():
                await asyncio.wait([self._long_solve])

    async def _solve(self, rules: Rules, dice: OwnDice) -> None:
        paths = tuple(table_paths(rules, dice))
        if not all([await self._device.restore_table(str(path)) for path in paths]):
            tables = await self._elsewhere(paths, partial(_solved, rules, dice))
            for path, table in zip(paths, tables, strict=True):
                put(path, table)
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


def _tables(rules: Rules, dice: OwnDice) -> list[bytes]:
    return [path.read_bytes() for path in table_paths(rules, dice)]


def _solved(rules: Rules, dice: OwnDice, progress: Progress) -> list[bytes]:
    solve_for(rules, dice, progress)
    return _tables(rules, dice)


def _with_tables(
    rules: Rules, dice: OwnDice, tables: list[bytes], work: Callable[[], T], progress: Progress
) -> T:
    for path, table in zip(table_paths(rules, dice), tables, strict=True):
        put(path, table)
    return work()

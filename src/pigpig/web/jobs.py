"""Slow work runs in other processes and a moment's work on a thread, so neither slows a table."""

import asyncio
import os
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, partial
from threading import Thread
from typing import Any, TypeVar

import psutil
from anyio import BrokenWorkerProcess, CapacityLimiter, fail_after, to_process

from pigpig.analysis import solve_for
from pigpig.engine import BadInput, OwnDice, Rules
from pigpig.messages import _
from pigpig.record import Setup
from pigpig.room.limits import check_solvable
from pigpig.room.refusal import Refused
from pigpig.service import limits

T = TypeVar("T")

_REMEMBERED = 128
_USUAL_GOAL = 100
_USUAL_PLAYERS = 4

# Each kind of job queues apart, so that no review delays a move, and no large game a usual one.
_QUEUES = ("solving", "solving a large game", "judging", "judging a large game")


class ProcessJobs:
    """The server's `Jobs`."""

    def __init__(self) -> None:
        os.environ["PYTHONSAFEPATH"] = "1"  # Or a random.py in this folder would break a worker.
        self._jobs: dict[Hashable, asyncio.Task[Any]] = {}  # The one last asked for is last.
        self._queues = {queue: asyncio.Semaphore(limits.JOBS_AT_ONCE) for queue in _QUEUES}
        self._processes = CapacityLimiter(len(self._queues) * limits.JOBS_AT_ONCE)

    def prepare(self, rules: Rules, dice: OwnDice = ()) -> None:
        with suppress(BadInput, Refused):
            self._solving(rules, dice)

    async def short(self, rules: Rules | None, work: Callable[[], T], dice: OwnDice = ()) -> T:
        if rules:
            await asyncio.shield(self._solving(rules, dice))
        return await asyncio.to_thread(work)

    async def long(self, game: Setup, key: Hashable, work: Callable[[], T]) -> T:
        await asyncio.shield(self._solving(game.rules, game.own_dice))
        large = game.rules.goal > _USUAL_GOAL or len(game.seats) > _USUAL_PLAYERS
        queue = "judging" + " a large game" * large
        if key is None:
            return await self._run(queue, work)
        return await asyncio.shield(self._job(key, queue, work))

    async def aclose(self) -> None:
        """Stop every job."""
        for job in self._jobs.values():
            job.cancel()
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)

    def _solving(self, rules: Rules, dice: OwnDice) -> asyncio.Task[None]:
        check_solvable(rules, dice)
        queue = "solving" + " a large game" * (rules.goal > _USUAL_GOAL or len(set(dice)) > 2)
        return self._job((rules, dice), queue, partial(_solve_into_cache, rules, dice))

    def _job(self, key: Hashable, queue: str, work: Callable[[], T]) -> asyncio.Task[T]:
        job = self._jobs.pop(key, None)
        if job is None or (job.done() and job.exception()):
            done = [other for other, task in self._jobs.items() if task.done()]
            if len(self._jobs) - len(done) >= limits.JOBS_WAITING:
                raise _busy()
            for old in done[:-_REMEMBERED]:
                del self._jobs[old]
            job = asyncio.create_task(self._run(queue, work))
        self._jobs[key] = job
        return job

    async def _run(self, queue: str, work: Callable[[], T]) -> T:
        async with self._queues[queue]:
            with suppress(TimeoutError, BrokenWorkerProcess), fail_after(limits.JOB_TIME):
                return await to_process.run_sync(
                    _in_worker, os.getpid(), work, cancellable=True, limiter=self._processes
                )
        raise _busy()


def _in_worker(server: int, work: Callable[[], T]) -> T:
    _end_with(server)
    return work()


@cache
def _end_with(server: int) -> None:
    """End this worker as soon as the server has gone, even if that was killed."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(server)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.25)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _solve_into_cache(rules: Rules, dice: OwnDice) -> None:
    solve_for(rules, dice)


def _busy() -> Refused:
    return Refused(503, "busy", _("The server cannot work that out just now. Try again soon."))

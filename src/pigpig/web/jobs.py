"""Slow work runs in other processes and a moment's work on a thread, so neither slows a table."""

import asyncio
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, fail_after, to_process

from pigpig.analysis import solve
from pigpig.engine import BadInput, Rules
from pigpig.presenter.limits import check_solvable
from pigpig.presenter.refusal import Refused
from pigpig.service import limits

T = TypeVar("T")

_REMEMBERED = 128
_USUAL_GOAL = 100  # Larger games queue apart, so that they hold up no ordinary one.


class ProcessJobs:
    """The server's `Jobs`."""

    def __init__(self) -> None:
        os.environ["PYTHONSAFEPATH"] = "1"  # Or a random.py in this folder would break a worker.
        self._jobs: dict[Hashable, asyncio.Task[Any]] = {}  # The one last asked for is last.
        self._queues = {large: asyncio.Semaphore(limits.JOBS_AT_ONCE) for large in (False, True)}
        self._processes = CapacityLimiter(len(self._queues) * limits.JOBS_AT_ONCE)

    def prepare(self, rules: Rules) -> None:
        with suppress(BadInput, Refused):
            self._solving(rules)

    async def short(self, rules: Rules | None, work: Callable[[], T]) -> T:
        if rules:
            await asyncio.shield(self._solving(rules))
        return await asyncio.to_thread(work)

    async def long(self, rules: Rules, key: Hashable, work: Callable[[], T]) -> T:
        await asyncio.shield(self._solving(rules))
        return await asyncio.shield(self._job(key, False, work))

    async def aclose(self) -> None:
        """Stop every job."""
        for job in self._jobs.values():
            job.cancel()
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)

    def _solving(self, rules: Rules) -> asyncio.Task[None]:
        check_solvable(rules)
        return self._job(rules, rules.goal > _USUAL_GOAL, partial(_solve_into_cache, rules))

    def _job(self, key: Hashable, large: bool, work: Callable[[], T]) -> asyncio.Task[T]:
        job = self._jobs.pop(key, None)
        if job is None or (job.done() and job.exception()):
            done = [other for other, task in self._jobs.items() if task.done()]
            if len(self._jobs) - len(done) >= limits.JOBS_WAITING:
                raise _busy()
            for old in done[:-_REMEMBERED]:
                del self._jobs[old]
            job = asyncio.create_task(self._run(large, work))
        self._jobs[key] = job
        return job

    async def _run(self, large: bool, work: Callable[[], T]) -> T:
        async with self._queues[large]:
            with suppress(TimeoutError, BrokenWorkerProcess), fail_after(limits.JOB_TIME):
                return await to_process.run_sync(work, cancellable=True, limiter=self._processes)
        raise _busy()


def _solve_into_cache(rules: Rules) -> None:
    solve(rules)


def _busy() -> Refused:
    return Refused(503, "busy", "The server cannot work that out just now. Try again soon.")

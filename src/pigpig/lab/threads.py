"""Shares work out among threads. The work itself runs in kernels and in other processes."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from pigpig.analysis.progress import Progress

_Item = TypeVar("_Item")


def each(
    work: Callable[[_Item, Progress], None], items: Sequence[_Item], jobs: int, progress: Progress
) -> None:
    """Do the work on `jobs` threads. It gets a function to call that raises once we are stopped."""
    queue, done, stop = iter(items), [0] * jobs, Event()

    def alive(fraction: float) -> None:
        if stop.is_set():
            raise CancelledError

    def worker(number: int, alive: Progress) -> None:
        for item in queue:
            alive(0)
            work(item, alive)
            done[number] += 1

    def report(fraction: float = 0) -> None:
        progress(sum(done) / max(1, len(items)))

    if jobs == 1:  # On this thread, Ctrl-C can stop even a function that never returns.
        return worker(0, report)
    with ThreadPoolExecutor(jobs) as pool:
        try:
            running = {pool.submit(worker, number, alive) for number in range(jobs)}
            while running:
                ended, running = wait(running, timeout=0.1)
                for job in ended:
                    job.result()
                report()
        finally:
            stop.set()
    return None

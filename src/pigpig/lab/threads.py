"""Shares work out among threads. The work itself runs in kernels and in other processes."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from pigpig.analysis.progress import Progress

_Item = TypeVar("_Item")
QUEUED = 1_000  # A future takes a kilobyte, and a tournament can have half a million pairs.


def each(
    work: Callable[[_Item, Progress], None], items: Sequence[_Item], jobs: int, progress: Progress
) -> None:
    """Do the work on `jobs` threads. The progress that it is given raises once we are stopped."""
    stop = Event()

    def check(fraction: float) -> None:
        if stop.is_set():
            raise CancelledError

    with ThreadPoolExecutor(jobs) as pool:
        # On this thread, Ctrl-C can stop even a function that never returns.
        share = map if jobs == 1 else pool.map
        try:
            for start in range(0, len(items), QUEUED):
                results = share(lambda item: work(item, check), items[start : start + QUEUED])
                for done, _ in enumerate(results, start + 1):
                    progress(done / len(items))
        finally:
            stop.set()

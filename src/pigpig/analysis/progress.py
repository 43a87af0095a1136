"""Reporting how far a long job has got."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the fraction done. An exception raised in it stops the work."""


def quietly(done: float) -> None:
    """Progress that nobody watches."""


def part(progress: Progress, start: float, size: float) -> Progress:
    """Progress for one stretch of a longer job."""
    return lambda fraction: progress(start + size * fraction)

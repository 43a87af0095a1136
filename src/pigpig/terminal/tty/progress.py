"""A progress bar for work that takes longer than a moment."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pigpig.messages import Text
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.output import warn


@contextmanager
def progress_bar(label: Text) -> Iterator[Callable[[float], None]]:
    """Yield a function to call with the fraction done. Work that is over at once shows nothing.

    The bar goes to stderr. Where that is no terminal, it is one plain line.
    """
    from threading import Event, Thread

    finished = Event()
    done = 0.0

    def report(fraction: float) -> None:
        nonlocal done
        done = fraction

    def show() -> None:
        if finished.wait(0.5):
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        console = Console(stderr=True)
        if not sys.stderr.isatty() or console.is_dumb_terminal:
            warn(f"{translate(label)}...")
            return
        with Progress(console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(escape(translate(label)), total=None)
            while not finished.wait(0.1):
                bar.update(task, completed=done, total=1 if done else None)

    thread = Thread(target=show, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        finished.set()
        thread.join()

"""Temporary folders for students' code, which are gone after SIGHUP and SIGTERM too."""

import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock, current_thread, main_thread
from weakref import WeakSet

FILLING = RLock()
"""Held by any thread but the main one that writes to a folder, so that none comes back."""

_FATAL = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
_open: WeakSet["Scratch"] = WeakSet()


class Scratch:
    """A private folder at `path`. `stop` ends whatever process may be writing to it."""

    def __init__(self) -> None:
        self.stop: Callable[[], None] = lambda: None
        with FILLING:
            _swap_handlers(signal.SIG_DFL, _on_signal)
            self._folder = TemporaryDirectory(prefix="pigpig-", ignore_cleanup_errors=True)
            self.path = Path(self._folder.name).resolve()
            _open.add(self)

    def close(self) -> None:
        """Delete it, with all that it holds."""
        with FILLING:
            self.stop()
            with suppress(RecursionError):  # A bot can nest folders without end.
                self._folder.cleanup()
            _open.discard(self)
            if not _open:
                _swap_handlers(_on_signal, signal.SIG_DFL)


def _swap_handlers(old: object, new: Callable[[int, object], None] | signal.Handlers) -> None:
    """A program with a handler of its own ends in its own way, and the folders go as it exits."""
    if current_thread() is main_thread():
        for number in _FATAL:
            if signal.getsignal(number) is old:
                signal.signal(number, new)


def _on_signal(number: int, frame: object) -> None:
    with FILLING:
        for scratch in [*_open]:
            scratch.close()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

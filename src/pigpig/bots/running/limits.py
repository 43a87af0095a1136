"""The limits on a bot's time and memory, kept from inside its own process.

They catch accidents. A bot that means to can lift them, though not the ceilings or the wall.
"""

import faulthandler
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Thread, main_thread
from typing import NoReturn

from pigpig.bots.code.asking import SECONDS_AN_ANSWER, TOO_SLOW, Asker, Fault, too_long

PATIENCE = 4  # Limits are on processor time. The clock may run this much longer, on a busy machine.
MEMORY = 300_000_000
HEADROOM = 150_000_000  # With no memory at all, Python cannot even say where it was.
CEILING = 2_000_000_000
TICK = 0.1


class Watchdog(Thread):
    """Ends the process when the bot overruns, or when nobody is listening any more.

    `reply` raises `OSError` if our parent has gone. `dump_to` is the pipe that gets the stack if
    Python itself crashes or hangs. A `hurried` bot must also keep up an average pace.
    """

    def __init__(
        self, asker: Asker, seconds: float, hurried: bool, reply: Callable[..., None], dump_to: int
    ) -> None:
        super().__init__(daemon=True)
        self._asker, self._seconds, self._hurried = asker, seconds, hurried
        self._reply, self._dump_to = reply, dump_to
        self._resident = _memory_gauge()
        self.busy = True
        self.allow_memory(0)
        faulthandler.enable(dump_to)
        self._arm()

    def fail(self, fault: Fault, kind: str = "fault") -> NoReturn:
        """Report the fault, and end the process."""
        with suppress(OSError):
            self._reply(kind, fault)
        _leave()

    def allow_memory(self, extra: int) -> None:
        """Let the process use this much beyond the bot's own share."""
        self._memory = MEMORY + extra
        if sys.platform == "linux":
            import resource

            with suppress(ValueError):  # A stricter limit is in force already.
                ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
                resource.setrlimit(resource.RLIMIT_DATA, (self._memory + HEADROOM, ceiling))

    def run(self) -> None:
        try:
            self._watch()
        except (MemoryError, RuntimeError):
            self._stop("it uses too much memory")
        finally:
            _leave()

    def _watch(self) -> None:
        answers, this_answer, in_all, clock = 0, 0.0, 0.0, time.process_time()
        while True:
            time.sleep(TICK)
            self._arm()
            before, clock = clock, time.process_time()
            if not self.busy:
                continue
            self._reply("busy", self._asker.done)
            spent = max(clock - before, TICK / PATIENCE)
            this_answer = spent + (this_answer if answers == self._asker.answers else 0)
            answers, in_all = self._asker.answers, in_all + spent
            if self._resident() > self._memory:
                raise MemoryError
            if this_answer > self._seconds:
                self._stop(too_long(self._seconds))
            if self._hurried and in_all > 2 * self._seconds + answers * SECONDS_AN_ANSWER:
                self._stop(TOO_SLOW)

    def _arm(self) -> None:
        """A sum like 9**9**9 stops every Python thread, this one too, but not faulthandler's."""
        wait = max(2.0, self._seconds) * PATIENCE
        faulthandler.dump_traceback_later(wait, exit=True, file=self._dump_to)

    def _stop(self, reason: str) -> NoReturn:
        self.allow_memory(2 * self._memory)
        frame = sys._current_frames()[main_thread().ident or 0]
        fault = self._asker.blame(traceback.extract_stack(frame), reason)
        self.fail(fault, "fault" if type(self._asker) is Asker else "needs trust")


def set_ceilings(file: int) -> None:
    """Limits that the system keeps: on memory, on the size of a file, and no core dump."""
    if sys.platform != "win32":
        import resource

        ceilings = {resource.RLIMIT_FSIZE: file, resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":
            ceilings[resource.RLIMIT_DATA] = CEILING
        for what, most in ceilings.items():
            with suppress(ValueError):  # A stricter limit is in force already.
                now = resource.getrlimit(what)[0]
                resource.setrlimit(what, (now if 0 <= now < most else most, most))


def _memory_gauge() -> Callable[[], int]:
    if sys.platform == "linux":  # Opened now, since the wall shuts out /proc.
        pages = os.open("/proc/self/statm", os.O_RDONLY)
        return lambda: int(os.pread(pages, 200, 0).split()[1]) * os.sysconf("SC_PAGE_SIZE")
    import psutil

    process = psutil.Process()
    return lambda: process.memory_info().rss


def _leave() -> NoReturn:
    """End this process at once, with any that the bot started."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)

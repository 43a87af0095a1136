"""The keyboard, a key at a time, on POSIX systems and on Windows."""

import codecs
import os
import re
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

_NAMES = {
    "\r": "enter",
    "\n": "enter",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x1b": "escape",
    "\x04": "end",
    **{f"\x1b{prefix}A": "up" for prefix in "[O"},
    **{f"\x1b{prefix}B": "down" for prefix in "[O"},
}
# Whole escape sequences, so that the H in the Home key's is never taken for a hold.
_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)


class _Keys:
    """Keys in the order typed: a character, or a name such as `enter`. `end` is end of input."""

    def __init__(self) -> None:
        self._typed: deque[str] = deque()

    def waiting(self, seconds: float) -> bool:
        """Wait up to this long for a key, and leave it to be read."""
        if not self._typed:
            for key in _KEY.findall(self._receive(seconds)):
                self._typed.append(_NAMES.get(key.removesuffix("\n") or key, key))
        return bool(self._typed)

    def take(self) -> str:
        """The next key, once `waiting` has said that there is one."""
        return self._typed.popleft()

    def _receive(self, seconds: float) -> str:
        raise NotImplementedError


if sys.platform == "win32":
    import ctypes
    import msvcrt

    _ARROWS = {"H": "\x1b[A", "P": "\x1b[B"}
    _SECOND_HALVES = "GHIKMOPQRSstuvw" + "".join(map(chr, range(0x84, 0xA4)))

    def escapes_work() -> bool:
        """Ask the console to obey escape sequences, and say whether it will."""
        kernel = ctypes.windll.kernel32
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        mode = ctypes.c_ulong()
        virtual_terminal = 0x0001 | 0x0004  # Processed output, and terminal sequences.
        known = kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(handle, mode.value | virtual_terminal))

    class Console(_Keys):
        """The Windows console, which keeps typed keys until they are read."""

        def open(self, on_enter: Callable[[], None], on_leave: Callable[[], None]) -> None:
            self._on_leave = on_leave
            on_enter()

        def close(self) -> None:
            self._on_leave()

        def write(self, text: str) -> None:
            with suppress(OSError):
                sys.stdout.write(text)
                sys.stdout.flush()

        def _receive(self, seconds: float) -> str:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if time.monotonic() >= deadline:
                    return ""
                time.sleep(0.01)
            text = ""
            while msvcrt.kbhit():
                char = msvcrt.getwch()
                if char == "\x03":
                    raise KeyboardInterrupt
                # An arrow or the like comes in two halves, and kbhit() does not see the second.
                # The letter à is also a first half, so it has to wait for the key after it.
                if char in "\0\xe0":
                    second = msvcrt.getwch()
                    typed = char == "\xe0" and second not in _SECOND_HALVES
                    char = char + second if typed else _ARROWS.get(second, "")
                text += char
            return codecs.decode(text.encode("utf-16", "surrogatepass"), "utf-16", "replace")

else:
    import select
    import signal
    import termios
    import tty

    def escapes_work() -> bool:
        """Whether the terminal obeys escape sequences."""
        return os.environ.get("TERM", "") not in ("", "dumb", "unknown")

    class Console(_Keys):
        """A terminal that stays in cbreak mode while open, so that no key is lost between reads.

        It is restored on the way out, on a fatal signal, and for as long as Ctrl-Z lasts.
        """

        def open(self, on_enter: Callable[[], None], on_leave: Callable[[], None]) -> None:
            self._on_enter, self._on_leave = on_enter, on_leave
            self._input = sys.stdin.fileno()
            self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")
            self._usual = termios.tcgetattr(self._input)
            self._handlers = {signal.SIGTSTP: signal.signal(signal.SIGTSTP, self._suspend)}
            for fatal in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                self._handlers[fatal] = signal.signal(fatal, lambda n, frame: sys.exit(128 + n))
            self._enter()

        def close(self) -> None:
            self._leave()
            for number, handler in self._handlers.items():
                signal.signal(number, handler)

        def write(self, text: str) -> None:
            data = text.encode(sys.stdout.encoding, "replace")
            with suppress(OSError):  # The terminal is gone, and the next read will say so.
                while data:
                    data = data[os.write(sys.stdout.fileno(), data) :]

        def _enter(self) -> None:
            tty.setcbreak(self._input, termios.TCSANOW)
            self._on_enter()

        def _leave(self) -> None:
            self._on_leave()
            with suppress(termios.error):
                termios.tcsetattr(self._input, termios.TCSAFLUSH, self._usual)

        def _suspend(self, number: int, frame: object) -> None:
            self._leave()
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, self._suspend)
            self._enter()

        def _receive(self, seconds: float) -> str:
            if not select.select([self._input], [], [], seconds)[0]:
                return ""
            try:
                data = os.read(self._input, 1024)
                if data.endswith((b"\x1b", b"\x1b[", b"\x1bO")):  # Perhaps half an arrow key.
                    time.sleep(0.03)
                    if select.select([self._input], [], [], 0)[0]:
                        data += os.read(self._input, 1024)
            except OSError:
                data = b""
            return self._decoder.decode(data) if data else "\x04"

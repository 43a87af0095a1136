"""The real program on a real pty, seen through a terminal emulator."""

import os
import sys
import time

import pexpect
import pyte


class Terminal:
    def __init__(self, *args, size=(80, 24), env=None, program=None):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        usual = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        self.child = pexpect.spawn(
            program or sys.executable,
            [*([] if program else ["-m", "pigpig"]), *map(str, args)],
            dimensions=size[::-1],
            env={**usual, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **(env or {})},
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def read(self, seconds=0.05):
        """Take in what arrives, in whole frames. False once the program has gone."""
        try:
            while True:
                data = self.child.read_nonblocking(65536, seconds)
                self.raw += data
                self._stream.feed(data)
                if self.raw.count(b"\x1b[?2026h") == self.raw.count(b"\x1b[?2026l"):
                    return True
                seconds = 5
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False

    def wait_until(self, condition, seconds=45):
        deadline = time.monotonic() + seconds
        while not condition():
            alive = self.read()
            assert condition() or (alive and time.monotonic() < deadline), self.text
        return self.text

    def see(self, *texts):
        return self.wait_until(lambda: all(text in self.text for text in texts))

    def press(self, keys, *then):
        self.child.send(keys)
        return self.see(*then)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.screen.reset()
        self.child.setwinsize(height, width)

    def finish(self):
        """Wait for the program to end, and give its exit status."""
        self.wait_until(lambda: not self.read())
        self.child.close()
        assert b"Traceback" not in self.raw, self.raw[-2000:]
        return self.child.exitstatus

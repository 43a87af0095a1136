"""A bot's own process, seen from outside. `child.py` is the other end."""

import os
import pickle
import re
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pigpig.analysis.progress import Progress
from pigpig.bots.code.asking import CRASHES, SECONDS, Asker, BotFailed, too_long
from pigpig.bots.code.signature import Signature
from pigpig.bots.running.replies import receive
from pigpig.bots.running.scratch import Scratch
from pigpig.bots.running.wall import CHILD, Wall, open_environment
from pigpig.engine import BadInput, PigError


class NeedsTrust(BotFailed):
    """The wall cannot run this bot, which may well be sound."""

    def __str__(self) -> str:
        return f"{super().__str__()}. To run it unconfined, add --trust"


class Place(NamedTuple):
    """Where the bot's file is as it runs. Behind a `wall`, that is a copy in a `scratch` folder."""

    path: Path
    wall: Wall | None = None
    scratch: Scratch | None = None


class BotProcess:
    """A loaded bot. Every method raises `BotFailed` if the bot does, and the process is then gone.

    The process keeps its own limits, so nothing here waits for ever, and it ends itself if we
    die. `progress` is called while the bot is busy; an exception raised in it stops the work.
    Without it the bot is in a real game, and need not keep up the lab's pace.
    """

    def __init__(
        self,
        place: Place,
        shown: str,
        source: str,
        wanted: Signature,
        seed: int,
        progress: Progress | None,
    ) -> None:
        self._path, wall, scratch = place
        self._shown, self._progress, self._scratch = shown, progress, scratch
        self._seconds = _time_limit()
        self._lost = "needs trust" if wall and wall.kind == "monty" else "fault"
        try:
            self._child = subprocess.Popen(
                wall.command() if wall else CHILD,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # Until the wall is up, no library may be looked for among the bot's files.
                cwd=self._path.anchor if wall else self._path.parent,
                env=wall.environment() if wall else open_environment(),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise PigError(f"Cannot start a process for {shown}: {error.strerror}.") from None
        self.close = weakref.finalize(self, _end, self._child, scratch)
        if scratch:
            scratch.stop = partial(_kill, self._child)
        hurried = progress is not None
        self._send(str(self._path), source, wanted, seed, self._seconds, hurried, wall)
        try:
            self._answer(None, None)
        except BotFailed:  # None of the bot's code has run yet, so it is not to blame.
            fix = " behind the wall. To run it with your own permissions, add --trust" * bool(wall)
            raise PigError(f"Cannot start a process for {shown}{fix}.") from None
        self._answer(None, None)

    def run(self, work: Callable[[Asker, Any], Any], argument: Any) -> Any:
        """`work(asker, argument)`, worked out in the process."""
        self._send(work, argument)
        return self._answer(work, argument)

    def _send(self, *request: object) -> None:
        assert self._child.stdin
        with suppress(OSError):  # If it has died, what it left to be read says why.
            pickle.dump(request, self._child.stdin)
            self._child.stdin.flush()

    def _answer(self, work: object, argument: object) -> Any:
        try:
            while (reply := self._receive(work, argument))[0] == "busy":
                if self._progress:
                    self._progress(reply[1])
            if reply[0] != "done":
                line, reason = reply[1]
                if self._scratch:  # Its name differs from run to run, and means nothing to anyone.
                    reason = reason.replace(f"{self._scratch.path}{os.sep}", "")
                if reply[0] == "fault":
                    raise BotFailed(self._shown, line, reason)
                # Worded so that a notebook does not take it for a cell's error, and go on without.
                raise NeedsTrust(self._shown, line, f"it cannot be run confined here ({reason})")
        except BaseException:
            self.close()
            raise
        return reply[1]

    def _receive(self, work: object, argument: object) -> tuple[str, Any]:
        assert self._child.stdout and self._child.stderr
        try:
            return receive(self._child.stdout, work, argument)
        except ValueError:
            _kill(self._child)
        dump = self._child.stderr.read().decode(errors="replace")
        # faulthandler writes file names in ASCII, with escapes, and the innermost frame first.
        name = re.escape(self._path.name.encode("ascii", "backslashreplace").decode())
        line = re.search(f'File ".*[/\\\\]{name}", line ([0-9]{{1,7}})', dump)
        stuck = dump.startswith("Timeout")
        reason = too_long(self._seconds) if stuck else CRASHES
        return self._lost, (int(line[1]) if line else None, reason)


def _time_limit() -> float:
    given = os.environ.get("PIGPIG_BOT_SECONDS") or SECONDS
    with suppress(ValueError):
        if 0.1 <= float(given) <= 3600:
            return float(given)
    raise BadInput(f"PIGPIG_BOT_SECONDS must be a number from 0.1 to 3600, not {given!r:.40}.")


def _kill(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        elif child.returncode is None:
            os.killpg(child.pid, signal.SIGKILL)


def _end(child: "subprocess.Popen[bytes]", scratch: Scratch | None) -> None:
    _kill(child)
    with suppress(OSError), child:  # Closes the pipes, and waits.
        pass
    child.wait()
    if scratch:
        scratch.close()

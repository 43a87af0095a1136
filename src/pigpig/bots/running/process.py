"""A bot's own process, seen from outside. `child.py` is the other end."""

import os
import pickle
import re
import signal
import subprocess
import sys
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from pigpig.analysis.progress import Progress
from pigpig.bots.code.asking import CRASHES, SECONDS, BotFailed, too_long
from pigpig.bots.code.signature import Signature
from pigpig.engine import BadInput, PigError

_ONE_CORE = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class BotProcess:
    """A loaded bot. Every method raises `BotFailed` if the bot does, and the process is then gone.

    The process keeps its own limits, so nothing here waits for ever, and it ends itself if we
    die. `progress` is called while the bot is busy; an exception raised in it stops the work.
    Without it the bot is in a real game, and need not keep up the lab's pace.
    """

    def __init__(
        self,
        path: Path,
        shown: str,
        source: str,
        wanted: Signature,
        seed: int,
        progress: Progress | None,
    ) -> None:
        self._path, self._shown, self._progress = path, shown, progress
        self._seconds = _time_limit()
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-B", "-m", "pigpig.bots.running.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=path.parent,
                env={**os.environ, **_ONE_CORE, "PYTHONHASHSEED": "0", "PYTHONPATH": _our_path()},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise PigError(f"Cannot start a process for {shown}: {error.strerror}.") from None
        self.close = weakref.finalize(self, _end, self._child)
        self.run(str(path), source, wanted, seed, self._seconds, progress is not None)

    def run(self, *message: Any) -> Any:
        """`run(work, argument)` gives `work(asker, argument)`, worked out in the process."""
        assert self._child.stdin and self._child.stdout
        try:
            with suppress(OSError):  # If it has died, what it left to be read says why.
                pickle.dump(message, self._child.stdin)
                self._child.stdin.flush()
            while (reply := self._receive())[0] == "busy":
                if self._progress:
                    self._progress(reply[1])
            if reply[0] == "fault":
                raise BotFailed(self._shown, *reply[1:])
        except BaseException:
            self.close()
            raise
        return reply[1]

    def _receive(self) -> Any:
        assert self._child.stdout and self._child.stderr
        try:
            return pickle.load(self._child.stdout)
        except (EOFError, pickle.UnpicklingError):
            _kill(self._child)
        dump = self._child.stderr.read().decode(errors="replace")
        # faulthandler writes file names in ASCII, with escapes, and the innermost frame first.
        name = re.escape(self._path.name.encode("ascii", "backslashreplace").decode())
        line = re.search(f'File ".*[/\\\\]{name}", line ([0-9]+)', dump)
        stuck = dump.startswith("Timeout")
        reason = too_long(self._seconds) if stuck else CRASHES
        return "fault", int(line[1]) if line else None, reason


def _time_limit() -> float:
    given = os.environ.get("PIGPIG_BOT_SECONDS") or SECONDS
    with suppress(ValueError):
        if 0.1 <= float(given) <= 3600:
            return float(given)
    raise BadInput(f"PIGPIG_BOT_SECONDS must be a number from 0.1 to 3600, not {given!r:.40}.")


def _our_path() -> str:
    """PYTHONPATH for a process in another folder, which must find this very package."""
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    folders = [str(Path(folder).absolute()) for folder in given if folder]
    home = Path(__file__).parents[3]
    # An installed package is found anyway, and its neighbours must not hide the standard library.
    return os.pathsep.join(folders if home.name.endswith("-packages") else [str(home), *folders])


def _kill(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        elif child.returncode is None:
            os.killpg(child.pid, signal.SIGKILL)


def _end(child: "subprocess.Popen[bytes]") -> None:
    _kill(child)
    with suppress(OSError), child:  # Closes the pipes, and waits.
        pass
    child.wait()

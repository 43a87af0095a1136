"""What confines a bot on this system, and what of Python it may read."""

import os
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pigpig.bots.running import linux, macos

Kind = Literal["landlock", "seatbelt", "monty"]

CHILD = (sys.executable, "-P", "-B", "-m", "pigpig.bots.running.child")
_PACKAGE = Path(__file__).parents[2]
_SETTLED = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_SETTLED["PYTHONHASHSEED"] = "0"
_TO_START = ("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


class Wall(NamedTuple):
    """A bot may read what is `readable`, and do as it likes in `scratch`."""

    kind: Kind
    scratch: str
    readable: tuple[str, ...]

    def command(self) -> list[str]:
        """What starts the bot's process."""
        if self.kind == "seatbelt":
            return macos.confined(CHILD, self.readable, self.scratch)
        return [*CHILD]

    def environment(self) -> dict[str, str]:
        """As little as Python needs in order to start."""
        if self.kind == "monty":  # It shows the bot nothing of the process round it.
            return open_environment()
        needed = {name: os.environ[name] for name in _TO_START if name in os.environ}
        paths = {"PYTHONPATH": _our_path(), "PYTHONUSERBASE": site.getuserbase()}
        return needed | paths | _SETTLED | {"PYTHONUTF8": "1"}

    def close_round_us(self) -> None:
        """Called in the bot's process, before it has a second thread or any of the bot's code."""
        if self.kind == "monty":
            return
        if self.kind == "landlock":
            linux.confine(self.readable, self.scratch)
        os.environ.clear()
        os.environ.update(_SETTLED, HOME=self.scratch, TMPDIR=self.scratch)
        # Or a module out of reach would hide the bot's own copy of it.
        sys.path[:] = [
            each for each in sys.path if os.path.realpath(each).startswith(self.readable)
        ]


def open_environment() -> dict[str, str]:
    """The environment of a bot that is not confined."""
    return {**os.environ, **_SETTLED, "PYTHONPATH": _our_path()}


@cache
def available() -> Kind | None:
    """What this system offers, if anything."""
    if sys.platform == "win32":
        from importlib.util import find_spec

        return "monty" if find_spec("pydantic_monty") else None
    if sys.platform == "darwin":
        trial = Wall("seatbelt", os.devnull, readable())
        return "seatbelt" if macos.works(trial.readable, trial.environment()) else None
    return "landlock" if sys.platform == "linux" and linux.works() else None


def why_none() -> str:
    """What a system with no confinement lacks."""
    return {
        "linux": "that takes Linux 5.13 or later with Landlock on, and libseccomp",
        "darwin": "sandbox-exec cannot start this Python",
        "win32": "pydantic-monty is not installed",
    }.get(sys.platform, "that takes Linux, macOS or Windows")


@cache
def readable() -> tuple[str, ...]:
    """Python and its installed libraries. Any other folder on `sys.path` may hold a class."""
    paths = [_PACKAGE, Path(sysconfig.get_path("stdlib"))]
    paths += [Path(top, lib) for top in (sys.prefix, sys.base_prefix) for lib in ("lib", "lib64")]
    paths += [Path(folder) for folder in sys.path if folder.endswith(("-packages", "lib-dynload"))]
    paths += [folder for folder in _given_path() if any(folder.glob("*.dist-info"))]
    return tuple(sorted({str(path.resolve()) for path in paths if path.exists()}))


def _given_path() -> list[Path]:
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [Path(folder).absolute() for folder in given if folder]


def _our_path() -> str:
    """PYTHONPATH for a process in another folder, which must find this very package."""
    # An installed package is found anyway, and its neighbours must not hide the standard library.
    ours = [] if _PACKAGE.parent.name.endswith("-packages") else [_PACKAGE.parent]
    return os.pathsep.join(map(str, ours + _given_path()))

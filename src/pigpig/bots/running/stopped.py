"""What a bot is told when the wall has stopped it."""

import errno
import traceback
from pathlib import Path

MAX_FILE = 250_000_000
YOURS = ". If the bot is your own, you can add --trust"
_NETWORK = {"socket", "ssl", "urllib", "urllib3", "http", "requests", "asyncio"}
_PROGRAMS = {"subprocess", "multiprocessing", "pty"}


def explain(error: BaseException) -> str | None:
    """The reason, in place of Python's, if this error is the wall's doing."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    modules = [str(frame.f_globals.get("__name__")).partition(".")[0] for frame in frames]
    if isinstance(error, ModuleNotFoundError):
        return (
            f"ModuleNotFoundError: {error!s:.200}. A bot may import installed libraries and its "
            "own or shared modules, but not another bot. Check its spelling, or do without it"
        )
    if isinstance(error, KeyError) and modules[-1:] == ["os"]:
        tried = f"read the setting {error!s:.60}, but a bot sees no environment variables"
    elif not isinstance(error, OSError):
        return None
    elif _NETWORK.intersection(modules):
        tried = "use the network, but a bot plays offline"
    elif _PROGRAMS.intersection(modules):
        tried = "start a program, but a bot runs alone"
    elif error.errno == errno.EFBIG:
        tried = f"write a file of over {MAX_FILE // 10**6} MB"
    elif error.errno not in (errno.EACCES, errno.EPERM, errno.ENOSYS, errno.ENOENT, errno.EXDEV):
        return None
    elif isinstance(error.filename, str | Path):
        name = str(error.filename)[-100:]
        if error.errno == errno.ENOENT:
            return f"FileNotFoundError: {name} is not among the bot's own files{YOURS}"
        tried = f"use {name}, but a bot has only a copy of its own files"
    else:
        tried = "reach outside its own process, but a bot runs alone"
    return f"PermissionError: it tries to {tried}: take that out{YOURS}"

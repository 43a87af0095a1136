"""One server for each data folder: two would each believe their own copy of a room."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from pigpig.engine import PigError
from pigpig.files.folders import data_folder
from pigpig.store import CannotWrite


@contextmanager
def only_server() -> Iterator[Callable[[str], object]]:
    """Hold the folder, and yield a function that notes our address for any server that follows.

    Raises `PigError` if another server has the folder, or it cannot be written.
    """
    folder = data_folder()
    note = folder / "server.address"
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            held.enter_context(FileLock(folder / "server.lock", timeout=0))
            note.write_text("", "utf-8")
        except Timeout:
            address = ""
            with suppress(OSError, ValueError):
                address = note.read_text("utf-8")
            raise PigError(
                f"Pig Pig is already serving these games{f' at {address}' * bool(address)}. "
                "Use that one, or stop it, or set PIGPIG_HOME to another folder."
            ) from None
        except OSError as error:
            raise CannotWrite(
                f"Cannot use {folder}: {error.strerror}. "
                "Set PIGPIG_HOME to a folder that can be written."
            ) from None
        yield lambda address: note.write_text(address, "utf-8")

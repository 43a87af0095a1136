"""The user's folders. `PIGPIG_HOME` overrides both."""

import os
from contextlib import suppress
from pathlib import Path
from stat import S_ISVTX


def data_folder() -> Path:
    """Where saved games live. It may not exist yet."""
    if home := os.environ.get("PIGPIG_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("pigpig", appauthor=False)


def cache_folder() -> Path:
    """Where solved tables live. Anything in it can be deleted and computed again."""
    if home := os.environ.get("PIGPIG_HOME"):
        return Path(home).expanduser() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("pigpig", appauthor=False)


def keep_private(file: Path) -> None:
    """Shut other accounts out of the file and its companions, such as a database's log.

    The folder is closed too if it is all ours: `PIGPIG_HOME` may name one that others need.
    """
    with suppress(OSError):
        inside = list(file.parent.iterdir())
        private = [path for path in inside if path.name.startswith(file.name)]
        others = {path.stem for path in inside if path not in private}
        if others <= {"cache", "languages", "server"} and not file.parent.stat().st_mode & S_ISVTX:
            private.append(file.parent)
        for path in private:
            with suppress(OSError):  # It is someone else's, or the disk has no such modes.
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)

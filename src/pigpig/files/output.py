"""Writing a picture or a report, and finding out before the work whether that will be possible."""

import os
from pathlib import Path

from pigpig.engine import BadInput


def check_writable(path: Path) -> None:
    """Raise `BadInput` if the file plainly cannot be written."""
    if os.path.isdir(path):  # noqa: PTH112
        raise BadInput(f"{path} is a folder. Give the name of a file.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise BadInput(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")


def write(path: Path, content: bytes) -> None:
    """Raises `BadInput`, with the reason."""
    try:
        path.write_bytes(content)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another file.") from None


def make_folder(path: Path) -> None:
    """Make the folder, unless it is there. Raises `BadInput`, with the reason."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"Cannot make the folder {path}: {error.strerror}. Choose another."
        ) from None

"""Solved tables on disk. The cache is only ever a shortcut: no fault in it is an error."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import get_ident

from pigpig.analysis.roll import Roll
from pigpig.files.folders import cache_folder

METHOD = 4
"""The version of the solving method and of the file's layout. Raise it when either changes."""

MAX_CACHE_BYTES, MAX_TABLES = 500_000_000, 500
"""For each number of players. The newest table is kept whatever its size."""


def table_path(roll: Roll, players: int, second: Roll | None = None) -> Path:
    """The file for this game. Two different rolls have one file, whichever of them starts."""
    rolls = sorted(map(tuple, {roll, second or roll}))
    key = sha256(repr((METHOD, sys.byteorder, players, rolls)).encode()).hexdigest()
    return cache_folder() / f"{players}-players-to-{roll.goal}-{key[:24]}.table"


def load(path: Path, count: int) -> "memoryview[float] | None":
    """The file's `count` numbers, or None unless it is exactly as `save` wrote it."""
    try:
        if path.stat().st_size != 8 * count + 4:
            return None
        content = memoryview(path.read_bytes())
    except OSError:
        return None
    return content[:-4].cast("d") if content[-4:] == _checksum(path, content[:-4]) else None


def save(path: Path, numbers: "memoryview[float]") -> None:
    """Write the file whole or not at all, and drop the oldest tables if the cache is too big."""
    draft = path.with_suffix(f".{os.getpid()}-{get_ident()}.table")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(numbers.cast("B"))
                file.write(_checksum(path, numbers.cast("B")))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        for old in _past_the_limit(path):
            old.unlink()


def _past_the_limit(newest: Path) -> Iterator[Path]:
    size, alike = 0, newest.parent.glob(f"{newest.name.partition('-')[0]}-players-to-*.table")
    for count, path in enumerate(sorted(alike, key=lambda path: -path.stat().st_mtime), 1):
        size += path.stat().st_size
        if (size > MAX_CACHE_BYTES or count > MAX_TABLES) and path != newest:
            yield path


def _checksum(path: Path, content: memoryview) -> bytes:
    """It covers the name too, so that one game's table cannot pass for another's."""
    return zlib.crc32(content, zlib.crc32(path.name.encode())).to_bytes(4, "big")

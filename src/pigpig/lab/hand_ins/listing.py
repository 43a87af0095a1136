"""The files in a zip or a folder, and in any zips inside it. Nothing in them is trusted."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from time import localtime
from typing import NamedTuple

from pigpig.engine import BadInput
from pigpig.files.harmless import one_line
from pigpig.lab.hand_ins.layouts import named

MAX_BYTES = 250_000_000  # Packed, and again unpacked.
MAX_FILES = 50_000
MAX_DEPTH = 2  # Zips within the zip or folder that was given.
INDEX_BYTES = 2_000_000  # As much of the end of a zip as is read to say why it is too large.

# What systems and editors leave behind. Hidden files are passed over too.
_CLUTTER = {"__macosx", "__pycache__", "venv", "site-packages", "thumbs.db", "desktop.ini"}
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
_CODE_PAGES = ["utf_8", "cp437", "cp850", "cp866", "cp932", "cp949", "gb18030"]


class Entry(NamedTuple):
    """A file, or with no `read` a folder. `saved` is its date and time."""

    parts: tuple[str, ...]
    saved: tuple[int, ...] = ()
    read: Callable[[], bytes] | None = None


class Listing:
    """Reads one zip or folder. Raises `BadInput` if it is unreadable or past a limit."""

    def __init__(self, path: Path) -> None:
        self._path, self._bytes, self._files = path, 0, 0
        self._largest = 0, ""

    def entries(self) -> list[Entry]:
        """Everything but the clutter. A zip inside stands for a folder of the same name."""
        try:
            if self._path.is_dir():
                return list(self._opened(self._in_folder(), 0))
            if (size := self._path.stat().st_size) > MAX_BYTES:
                self._look_at_index(size)
            self._check(size, 0)
            return list(self._opened(self._in_zip(self._path.read_bytes(), ()), 0))
        except _DAMAGED as error:
            raise self._unreadable(error) from None

    def _look_at_index(self, size: int) -> None:
        """Find the largest file without reading the whole zip, whose index is at its end."""
        with self._path.open("rb") as file, suppress(*_DAMAGED):
            file.seek(max(0, size - INDEX_BYTES))
            members = zipfile.ZipFile(BytesIO(file.read(INDEX_BYTES))).infolist()
            self._largest = max(zip((m.file_size for m in members), _names(members), strict=True))

    def _opened(self, entries: Sequence[Entry], depth: int) -> Iterator[Entry]:
        for entry in entries:
            inside = None
            if entry.read and depth < MAX_DEPTH and entry.parts[-1].lower().endswith(".zip"):
                try:
                    inside = self._in_zip(entry.read(), entry.parts)
                    inside = [_in_memory(each) for each in inside]
                except _TooMuch:
                    raise
                except _DAMAGED:  # One student's broken zip must not stop the class.
                    inside = None
            yield from self._opened(inside, depth + 1) if inside else [entry]

    def _in_folder(self) -> list[Entry]:
        found = []
        for folder, folders, files in os.walk(self._path):
            folders[:] = [name for name in folders if not _is_clutter(name)]
            self._count(0, len(folders) + len(files))
            for path in (Path(folder, name) for name in folders + files if not _is_clutter(name)):
                parts = _clean(path.relative_to(self._path).parts)
                if path.is_file() and not path.is_symlink():  # It could lead to the marks.
                    self._count_file(path.stat().st_size, parts)
                    saved = localtime(path.stat().st_mtime)[:6]
                    found.append(Entry(parts, saved, partial(self._read, path.read_bytes)))
                else:
                    found.append(Entry(parts))
        return found

    def _in_zip(self, content: bytes, outer: tuple[str, ...]) -> list[Entry]:
        # Each entry has this mark. Counting them is far quicker than opening a zip of millions.
        self._check(0, content.count(b"PK\x01\x02"))
        archive = zipfile.ZipFile(BytesIO(content))
        members, found = archive.infolist(), []
        self._count(0, len(members))
        for member, name in zip(members, _names(members), strict=True):
            parts = _clean([part for part in re.split(r"[/\\]", name) if part.strip(". ")])
            if not parts or any(map(_is_clutter, parts)):
                kept = next((n for n, part in enumerate(parts) if _is_clutter(part)), 0)
                found += [Entry(outer + parts[:kept])] * bool(kept)  # Its owner is still listed.
            elif name.endswith(("/", "\\")):
                found.append(Entry(outer + parts))
            else:
                self._count_file(member.file_size, outer + parts)
                read = partial(self._read, partial(_unpacked, archive, member))
                found.append(Entry(outer + parts, member.date_time, read))
        return found

    def _read(self, read: Callable[[], bytes]) -> bytes:
        try:
            return read()
        except _DAMAGED as error:
            raise self._unreadable(error) from None

    def _count_file(self, size: int, parts: tuple[str, ...]) -> None:
        self._largest = max(self._largest, (size, "/".join(parts)))
        self._count(size, 0)

    def _count(self, size: int, files: int) -> None:
        self._bytes, self._files = self._bytes + size, self._files + files
        self._check(self._bytes, self._files)

    def _check(self, size: int, files: int) -> None:
        if size > MAX_BYTES or files > MAX_FILES:
            limit = f"{MAX_FILES:,} files" if files > MAX_FILES else f"{MAX_BYTES // 10**6} MB"
            fix, (most, name) = "Take out what is not a bot", self._largest
            if most >= 10**6 and files <= MAX_FILES:
                fix += f", such as {one_line(name):.200} ({most // 10**6:,} MB)"
            raise _TooMuch(f"{self._path} holds over {limit}. {fix}.")

    def _unreadable(self, error: Exception) -> BadInput:
        if isinstance(error, BadInput):
            return error
        if isinstance(error, OSError) and error.filename:
            return BadInput(f"Cannot read {error.filename}: {error.strerror}. Check its name.")
        fix = "Unzip it yourself, and give the folder with --hand-ins"
        if not isinstance(error, NotImplementedError):
            error, fix = Exception("it is damaged, or is not a zip"), "Download it again"
        return BadInput(f"Cannot read {self._path}: {error}. {fix}.")


class _TooMuch(BadInput):
    """A limit has been passed."""


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise NotImplementedError("it has a password")
    # With any other method, `zipfile` unpacks without limit, whatever size the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError("it is packed in an unusual way")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _in_memory(entry: Entry) -> Entry:
    return entry._replace(read=partial(bytes, entry.read())) if entry.read else entry


def _names(members: Sequence[zipfile.ZipInfo]) -> list[str]:
    """macOS does not mark its names as UTF-8, and older Windows uses the local code page."""
    from charset_normalizer import from_bytes

    unmarked = {m: m.orig_filename.encode("cp437") for m in members if not m.flag_bits & 0x800}
    best = from_bytes(b"\n".join(unmarked.values()), cp_isolation=_CODE_PAGES).best()
    encoding = best.encoding if best else "utf_8"
    return [
        unmarked[m].decode(encoding, "replace") if m in unmarked else m.filename for m in members
    ]


def _clean(parts: Sequence[str]) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFC", part) for part in parts)


def _is_clutter(name: str) -> bool:
    hidden = name.startswith(".") and not named(name)  # A student's name may start with a dot.
    return hidden or name.startswith(("._", "~$")) or name.lower() in _CLUTTER

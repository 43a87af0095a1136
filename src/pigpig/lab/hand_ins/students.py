"""Unpacks each student's files into a scratch folder, and chooses the bot among them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from pigpig.bots.code.signature import USUAL, Signature
from pigpig.bots.running.file_bot import MAX_BYTES, FileBot
from pigpig.engine import BadInput
from pigpig.files.harmless import file_name, one_line
from pigpig.files.text import read_text
from pigpig.lab.hand_ins.listing import Entry, Listing
from pigpig.lab.hand_ins.notebook import code_in, defines
from pigpig.lab.hand_ins.owners import CODE, by_owner, names_of

MAX_STUDENTS = 1_000
MAX_NAME = 80
_ASIDE = re.compile(r"(?<![a-z])(tests?|old|backup|copy|example|template|starter)(?![a-z])", re.I)


class Student(NamedTuple):
    """With no `bot`, the `note` says what was handed in. With one, it says how it was chosen."""

    name: str
    bot: FileBot | None
    note: str


class _File(NamedTuple):
    shown: str
    path: Path
    saved: tuple[int, ...]
    source: str | None


def students_in(path: Path, scratch: Path, wanted: Signature) -> tuple[list[Student], list[str]]:
    """Everyone in a zip or folder, and the files that are nobody's. Raises `BadInput`."""
    owned, skipped = by_owner(Listing(path).entries())
    if not 0 < len(owned) <= MAX_STUDENTS:
        raise BadInput(
            f"{path} holds {len(owned):,} hand-ins, and a class has 1 to {MAX_STUDENTS:,}. "
            "Is it the right file?"
        )
    owners = sorted(owned)
    return [
        _student(one_line(name)[:MAX_NAME], owned[owner], Path(mkdtemp(dir=scratch)), wanted)
        for owner, name in zip(owners, names_of(owners), strict=True)
    ], skipped


def _student(name: str, entries: Sequence[Entry], folder: Path, wanted: Signature) -> Student:
    functions = f"{wanted.name}|{USUAL.name}"
    files = [_unpack(entry, folder, functions) for entry in sorted(entries, key=lambda e: e[:2])]
    code = [file for file in files if file.source is not None]
    if not code:
        # A zip that could be read has been replaced by its files.
        shut = any(file.shown.lower().endswith(".zip") for file in files)
        why = " (the zip is empty, or cannot be opened)" * shut
        return Student(name, None, f"handed in {_listed(files) or 'nothing'}{why}")

    def merit(file: _File) -> tuple[object, ...]:
        numbers = [int(digits) for digits in re.findall("[0-9]{1,9}", file.shown)]
        has_it = defines(file.source or "", functions), "def " in (file.source or "")
        return has_it[0], not _ASIDE.search(file.shown), has_it[1], file.saved, numbers

    chosen = max(code, key=merit)
    bot = FileBot(str(chosen.path))
    bot.name, bot.file = name, chosen.shown
    others = [file for file in code if file is not chosen]
    notes = [f"took {chosen.shown}, not {_listed(others)}"] * bool(others)
    if any(file.shown == chosen.shown for file in others):
        notes = [f"took the latest {chosen.shown}, of {len(code)} files"]
    return Student(name, bot, "".join(notes))


def _unpack(entry: Entry, folder: Path, functions: str) -> _File:
    """Write the file under the folder, whatever its name. Its source is None unless it is code."""
    assert entry.read
    shown, content = one_line("/".join(entry.parts)), entry.read()
    parts = [file_name(part) for part in entry.parts[-6:]]
    path = folder.joinpath("files", *parts)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
    except OSError:  # A second attempt has the same names as the first.
        path = Path(mkdtemp(dir=folder), parts[-1])
    try:
        path.write_bytes(content)
    except OSError as error:
        raise BadInput(
            f"Cannot unpack {shown}: {error.strerror}. Make room, and try again."
        ) from None
    named_as_code, source = bool(CODE.search(shown)), ""
    if named_as_code or path.suffix.lower() in ("", ".txt"):
        with suppress(BadInput):  # If it is chosen, it forfeits with this reason.
            source = read_text(path, MAX_BYTES * (10 if ".ipynb" in shown.lower() else 1))
    if source.lstrip().startswith("{") and (cells := code_in(source, functions)) is not None:
        path.write_text(source := cells, encoding="utf-8", errors="replace")
    return _File(
        shown, path, entry.saved, source if named_as_code or defines(source, functions) else None
    )


def _listed(files: Sequence[_File]) -> str:
    more = f" and {len(files) - 3} more" if files[3:] else ""
    return ", ".join(file.shown for file in files[:3]) + more

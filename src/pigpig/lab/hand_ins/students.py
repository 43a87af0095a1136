"""Unpacks each student's files into a scratch folder, and chooses the bot among them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from pigpig.bots.code.signature import USUAL, Signature
from pigpig.bots.running.file_bot import MAX_BYTES, FileBot
from pigpig.engine import BadInput
from pigpig.files.harmless import file_name, one_line
from pigpig.files.text import read_text
from pigpig.lab.hand_ins.cells import Cell, cells_in, defines
from pigpig.lab.hand_ins.listing import Entry, Listing
from pigpig.lab.hand_ins.notebook_bot import NotebookBot
from pigpig.lab.hand_ins.owners import CODE, Class, names_of

MAX_STUDENTS = 1_000
MAX_NAME = 80
_ASIDE = re.compile(r"(?<![a-z])(tests?|old|backup|copy|example|template|starter)(?![a-z])", re.I)


class Student(NamedTuple):
    """With no `bot`, the `note` says what was handed in. With one, it says how it was chosen."""

    name: str
    bot: FileBot | None
    note: str


class _File(NamedTuple):
    """A `damaged` file is named as a notebook, and is none."""

    shown: str
    path: Path
    saved: tuple[int, ...]
    source: str | None
    cells: list[Cell] | None
    damaged: bool


def students_in(path: Path, scratch: Path, wanted: Signature) -> tuple[list[Student], list[str]]:
    """Everyone in a zip or folder, and the files that are nobody's. Raises `BadInput`."""
    functions = f"{wanted.name}|{USUAL.name}"
    found = _class_of(Listing(path).entries(), functions)
    if not 0 < len(found.files) <= MAX_STUDENTS:
        raise BadInput(
            f"{path} holds {len(found.files):,} hand-ins, and a class has 1 to {MAX_STUDENTS:,}. "
            "Is it the right file?"
        )
    owners, students = sorted(found.files), []
    for owner, name in zip(owners, names_of(owners), strict=True):
        folder = Path(mkdtemp(dir=scratch))
        # The latest first, so that it is not an earlier attempt's modules that lie beside it.
        entries = sorted(found.files[owner], key=lambda entry: entry.saved, reverse=True)
        files = [_unpack(entry, folder, functions) for entry in entries]
        files.sort(key=lambda file: file.shown)
        name, bot, note = _student(one_line(name)[:MAX_NAME], files, functions)
        if bot:
            bot.home = folder
        for module in found.shared:
            if bot and not (copy := Path(bot.spec).with_name(file_name(module.parts[0]))).exists():
                _write(copy, module)
        notes = filter(None, [note, one_line(found.doubts.get(owner, "")) if bot else ""])
        students.append(Student(name, bot, "; ".join(notes)))
    return students, found.skipped


def _class_of(entries: Sequence[Entry], functions: str) -> Class:
    # Only Python's own words are looked for, which are the same bytes in any encoding but for
    # UTF-16's zeros. In a notebook a line starts after a quote or an escaped newline.
    code = {
        entry.read: entry.read().replace(b"\0", b"")
        for entry in entries
        if entry.read and CODE.search(entry.parts[-1])
    }
    defining = re.compile(rf"def\s+({functions})\b|({functions}) *=[^=]".encode())
    bots = {read for read, text in code.items() if defining.search(text)} or set(code)

    @cache
    def imported() -> set[bytes]:
        lines = (re.findall(rb"(?:import|from) +([\w ,.]+)", code[read]) for read in bots)
        lists = (line.partition(b" import")[0].split(b",") for each in lines for line in each)
        return {word for names in lists for name in names for word in name.split()[:1]}

    found = Class(
        lambda entry: entry.read in bots, lambda name: one_line(name).encode() in imported()
    )
    found.add(entries)
    return found


def _student(name: str, files: Sequence[_File], functions: str) -> Student:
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
    if chosen.cells is not None or chosen.damaged:
        bot = NotebookBot(str(chosen.path), chosen.cells, functions)
    bot.name, bot.file = name, chosen.shown
    others = [file for file in code if file is not chosen]
    notes = [f"took {chosen.shown}, not {_listed(others)}"] * bool(others)
    if any(file.shown == chosen.shown for file in others):
        notes = [f"took the latest {chosen.shown}, of {len(code)} files"]
    return Student(name, bot, "".join(notes))


def _unpack(entry: Entry, folder: Path, functions: str) -> _File:
    """Write the file under the folder, whatever its name. Its source is None unless it is code."""
    shown = one_line("/".join(entry.parts))
    parts = [file_name(part) for part in entry.parts[-6:]]
    path = folder.joinpath("files", *parts)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
    except OSError:  # A second attempt has the same names as the first.
        path = Path(mkdtemp(dir=folder), parts[-1])
    _write(path, entry)
    named_as_code, notebook, source = bool(CODE.search(shown)), ".ipynb" in parts[-1].lower(), ""
    if named_as_code or path.suffix.lower() in ("", ".txt"):
        with suppress(BadInput):  # If it is chosen, it forfeits with this reason.
            source = read_text(path, MAX_BYTES * (10 if notebook else 1))
    is_json = source.lstrip().startswith("{")
    if (cells := cells_in(source, functions) if is_json else None) is not None:
        source = "\n".join(line for cell in cells for line in cell.lines)
    has_bot = defines(source, functions)
    damaged = cells is None and not has_bot and (notebook or (is_json and '"cell' in source))
    code = source if named_as_code or has_bot else None
    return _File(shown, path, entry.saved, code, cells, damaged)


def _write(path: Path, entry: Entry) -> None:
    assert entry.read
    try:
        path.write_bytes(entry.read())
    except OSError as error:
        raise BadInput(
            f"Cannot unpack {path.name}: {error.strerror}. Make room, and try again."
        ) from None


def _listed(files: Sequence[_File]) -> str:
    more = f" and {len(files) - 3} more" if files[3:] else ""
    return ", ".join(file.shown + " (damaged)" * file.damaged for file in files[:3]) + more

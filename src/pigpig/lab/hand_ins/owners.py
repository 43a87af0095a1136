"""Whose each file is: by a learning system's layout, or else by the general rule.

The rule is that each folder or file of a class is one student's. A folder holds a class, or a
set, if it is the only one or has bots under several people's names. Two students are never
merged: files that may be two people's stay apart, with a note.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix
from typing import NamedTuple

from pigpig.lab.hand_ins.layouts import named
from pigpig.lab.hand_ins.listing import Entry

CODE = re.compile(r"\.(pyw?|ipynb)(\s*\(\d+\))?(\.txt|\.py)?$", re.I)
"""How the name of a file of Python ends."""

MAX_DEPTH = 8  # Of the folders round a student's.

_ENDING = re.compile(rf"{CODE.pattern}|\.[a-z][a-z0-9]{{0,4}}$", re.I)
# Words that name a piece of work, or a draft of it, and so no person.
_WORK = re.compile(
    r"(?<![^\W\d_])((my)?(pig|bot)+s?|my|main|strategy|player|solution|untitled|hold|roll|again|"
    r"game|code|src|part|task|v|version|attempt|old|new|final|draft|backup|copy|of|tests?|"
    r"examples?|template|starter)(?![^\W\d_])[ _-]?\d{0,2}(?!\d)|\(\d+\)",
    re.I,
)


class Owner(NamedTuple):
    """A student. `mark` tells apart two who have one name."""

    name: str
    mark: str = ""


@dataclass
class Class:
    """Each student's `files`, with paths from their own folder, and any `doubts` about them.

    `shared` are the modules that belong to no student, and `skipped` all that is nobody's.
    """

    is_bot: Callable[[Entry], bool]
    is_imported: Callable[[str], bool]
    files: dict[Owner, list[Entry]] = field(default_factory=dict)
    doubts: dict[Owner, str] = field(default_factory=dict)
    shared: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(
        self,
        entries: Sequence[Entry],
        path: tuple[str, ...] = (),
        unsure: str = "",
        known: bool = False,
    ) -> None:
        """Share out a folder of students.

        If it may be one student's, `unsure` is its name. A `known` set wraps no class.
        """
        others = self._add_named(entries, "/".join(path))
        folders, loose = _split(others)
        by_system = len(others) < len(entries)
        sets = {name for name in folders if self._is_set(name, folders[name], len(path))}
        sure = self._are_sets(folders)
        only = len(folders) == 1 and not (known or by_system or any(map(self.is_bot, loose)))
        for name, inside in folders.items():
            wraps = only or (sure and any(map(self.is_bot, inside)))
            if (wraps or name in sets) and len(path) < MAX_DEPTH and inside:
                self.add(inside, (*path, name), unsure if wraps else f"{unsure}{name}/", not only)
            else:
                self._give(Owner(name, "/".join(path)), inside, unsure)
        self._add_loose(loose, path, unsure, flat=len(loose) > len(folders) and not by_system)

    def _add_named(self, entries: Sequence[Entry], mark: str) -> list[Entry]:
        """Give out what a learning system has named, and return the rest."""
        found = [(entry, named("/".join(entry.parts))) for entry in entries]
        # A teacher's own numbering, as in pig_2026_001_ann.py, looks like one student on Canvas.
        canvas = [(entry, n) for entry, n in found if n and n.layout == "Canvas"]
        if len({n.id for _, n in canvas}) == 1 < _people(n.file for e, n in canvas if e.read):
            found = [(entry, None if n and n.layout == "Canvas" else n) for entry, n in found]
        titled = [n.name for _, n in found if n and n.layout == "Blackboard"]
        title = commonprefix(titled).rpartition("_")[0] + "_"  # noqa: RUF071
        sent = {n.name for entry, n in found if n and entry.read and not n.unsent}
        for entry, n in found:
            if n and not (n.unsent and n.name in sent):
                name = n.name.removeprefix(title) if n.layout == "Blackboard" else n.name
                owner = Owner(name, n.id or mark)
                parts = tuple(n.file.split("/")) if n.file else entry.parts[-1:]
                self._give(owner, [Entry(parts, (*n.attempt, *entry.saved), entry.read)])
                if n.unsent and entry.read:
                    self.doubts[owner] = "looked in Working files, as nothing was submitted"
        above = {entry.parts[:1] for entry, n in found if n}
        return [entry for entry, n in found if not n and (entry.read or entry.parts not in above)]

    def _add_loose(
        self, loose: Sequence[Entry], path: tuple[str, ...], unsure: str, flat: bool
    ) -> None:
        """Without `flat`, only code makes a student: the rest may be the teacher's."""
        own = []
        for entry in loose:
            module = entry.parts[0].removesuffix(".py")
            if module != entry.parts[0] and not self.is_bot(entry) and self.is_imported(module):
                self.shared.append(entry)
                self.skipped.append("/".join(path + entry.parts) + " (a shared module)")
            else:
                own.append(entry)
        stems = [_stem(entry.parts[0]) for entry in own]
        names, bots = _names_in(stems), defaultdict[str, list[str]](list)
        for entry, stem, name in zip(own, stems, names, strict=True):
            bots[name] += [stem] * self.is_bot(entry)
        for entry, stem, name in sorted(
            zip(own, stems, names, strict=True), key=lambda each: not _is_code(each[0])
        ):
            apart = len({_label(each) for each in bots[name]}) > 1
            owner = Owner(stem if apart else name, "/".join(path))
            if flat or owner in self.files or _is_code(entry):
                self._give(owner, [entry], unsure)
                if apart:
                    self.doubts[owner] = _apart(f"named {name}")
            else:
                self.skipped.append("/".join(path + entry.parts))

    def _give(self, owner: Owner, entries: Sequence[Entry], unsure: str = "") -> None:
        owner = owner._replace(name=unsure + owner.name)
        self.files.setdefault(owner, []).extend(entry for entry in entries if entry.read)
        if unsure:
            self.doubts[owner] = _apart(f"in {unsure[:-1]}")

    def _are_sets(self, folders: dict[str, list[Entry]]) -> bool:
        """Whether their bots all lie in people's folders, and half of them have several such."""
        sizes = []
        for name, inside in folders.items():
            if bots := [entry.parts for entry in inside if self.is_bot(entry)]:
                nested = all(len(parts) > 1 for parts in bots)
                sizes.append(nested * _people((parts[0] for parts in bots), but=name))
        return min(sizes, default=0) > 0 and 2 * sizes.count(1) <= len(sizes)

    def _is_set(self, name: str, entries: Sequence[Entry], depth: int) -> bool:
        """Whether a folder has the bots of several people, at any depth."""
        bots = [entry for entry in entries if self.is_bot(entry)]
        if len(bots) < 2 or depth >= MAX_DEPTH:
            return False
        tops = {entry.parts[0] for entry in bots}
        return _people(tops, but=name) > 1 or any(
            self._is_set(f"{name} {inner}", inside, depth + 1)
            for inner, inside in _split(bots)[0].items()
        )


def names_of(owners: Sequence[Owner]) -> list[str]:
    """Their names, with the mark of each who shares one."""
    shared = Counter(owner.name for owner in owners)
    return [f"{name} ({mark})" if shared[name] > 1 and mark else name for name, mark in owners]


def _split(entries: Sequence[Entry]) -> tuple[dict[str, list[Entry]], list[Entry]]:
    """What each folder holds, with paths from it; and the files that are in none."""
    folders: dict[str, list[Entry]] = {}
    loose = []
    for entry in entries:
        if entry.read and len(entry.parts) == 1:
            loose.append(entry)
        else:
            inside = folders.setdefault(re.sub(r"(?i)(?<=.)\.zip$", "", entry.parts[0]), [])
            inside += [entry._replace(parts=entry.parts[1:])] * (len(entry.parts) > 1)
    return folders, loose


def _is_code(entry: Entry) -> bool:
    return bool(CODE.search(entry.parts[-1]))


def _stem(file: str) -> str:
    """Without its ending, but with the number that a browser gives a second download."""
    return _ENDING.sub(lambda ending: ending[2] or "", file).strip() or file


def _label(stem: str) -> str:
    """What is left of a name that could be a person's."""
    return " ".join(re.findall(r"[^\W_]+", _WORK.sub(" ", stem[:300]))).casefold()


def _people(files: Iterable[str], but: str = "") -> int:
    """How many people these files or folders could be named after, besides one."""
    known = set(_label(but).split())
    return len({frozenset(_label(_stem(file)).split()) - known for file in files} - {frozenset()})


def _names_in(stems: Sequence[str]) -> list[str]:
    """The student in each. In "bot - Ann" or "Ann - bot", the side that has more people."""
    halves = [stem.rsplit(" - ", 1) for stem in stems if " - " in stem]
    if 2 * len(halves) <= len(stems):
        return list(stems)

    def likeness(side: int) -> tuple[bool, int, int, int]:
        names = {half[side] for half in halves}
        people = {name for name in names if _label(name)}
        return len(names) > 1, sum(not name.islower() for name in people), len(people), side

    side = max((0, 1), key=likeness)
    return [stem.rsplit(" - ", 1)[side] if " - " in stem else stem for stem in stems]


def _apart(where: str) -> str:
    return f"kept this apart from the other bots {where}, which may or may not be one student's"

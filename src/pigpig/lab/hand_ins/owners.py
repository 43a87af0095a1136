"""Whose each file is, by the ways in which learning systems and teachers lay a class out."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from pigpig.lab.hand_ins.listing import Entry

CODE = re.compile(r"\.(pyw?|ipynb)(\s*\(\d+\))?(\.txt|\.py)?$", re.I)
"""How the name of a file of Python ends."""

_ENDING = re.compile(rf"{CODE.pattern}|\.[a-z][a-z0-9]{{0,4}}$", re.I)
_SYSTEMS = {
    "Moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r".+_(?P<name>[^_]+)_attempt_(?P<when>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)?",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<when>\w+ \d+, \d{4} \d+ [AP]M)"
    r"( - (?P<file>.+))?",
    "Canvas": r"(?P<name>\D+?)_((?i:late)_)?(?P<id>\d{3,})_(\d{3,}_(?P<file>.+)|(text|link)\.html)",
}
_TIMES = ("%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p")
_DRAFT = re.compile(r"\b(v|version|attempt|old|new|final|draft|backup|copy|src|tests?)\d*\b", re.I)


class Owner(NamedTuple):
    """A student. `mark` tells apart two who have one name."""

    name: str
    mark: str = ""


def by_owner(entries: Sequence[Entry]) -> tuple[dict[Owner, list[Entry]], list[str]]:
    """Each student's files, with paths from their own folder; and the files that are nobody's."""
    owned: dict[Owner, list[Entry]] = defaultdict(list)
    others, parents, depth = [], set(), _depth_of_students(entries)
    matches = [_by_system(entry) for entry in entries]
    usual = 2 * matches.count(None) < len(entries)
    for entry, found in zip(entries, matches, strict=True):
        if found and (usual or found[2] <= depth):  # Else it is one student's odd name for a file.
            owned[found[0]].append(found[1])
            parents.add(entry.parts[: found[2]])
        else:
            others.append(entry)
    # A teacher may have put a late hand-in beside those that the system named.
    depth = min(map(len, parents), default=depth)
    others = [entry for entry in others if entry.read or entry.parts not in parents]
    loose = [entry for entry in others if entry.read and len(entry.parts) == depth + 1]
    skipped = [entry for entry in others if entry.read and len(entry.parts) <= depth]
    for entry in others:
        if len(entry.parts) > depth + bool(entry.read):
            name = re.sub(r"(?i)\.zip$", "", entry.parts[depth])
            owner = Owner(name, "/".join(entry.parts[:depth]))
            owned[owner].append(entry._replace(parts=entry.parts[depth + 1 :]))
    flat = len(loose) > len(owned) and not parents
    loose += [entry for entry in skipped if CODE.search(entry.parts[-1])]
    skipped = [entry for entry in skipped if not CODE.search(entry.parts[-1])]
    for entry, name in zip(loose, _names_in([entry.parts[-1] for entry in loose]), strict=True):
        owner = Owner(name, "/".join(entry.parts[:-1]))
        if flat or owner in owned or CODE.search(entry.parts[-1]):
            owned[owner].append(entry._replace(parts=entry.parts[-1:]))
        else:
            skipped.append(entry)
    files = {owner: [entry for entry in each if entry.read] for owner, each in owned.items()}
    return files, ["/".join(entry.parts) for entry in skipped]


def names_of(owners: Sequence[Owner]) -> list[str]:
    """Their names, with the mark of each who shares one."""
    shared = Counter(owner.name for owner in owners)
    return [f"{name} ({mark})" if shared[name] > 1 and mark else name for name, mark in owners]


def _by_system(entry: Entry) -> tuple[Owner, Entry, int] | None:
    """The owner, the entry as it lies in their folder, and how deep the name was found."""
    for depth, part in enumerate(entry.parts):
        for pattern in _SYSTEMS.values():
            if not (match := re.fullmatch(pattern, part[:300])):
                continue
            found, saved = match.groupdict(), entry.saved
            for form in _TIMES:
                with suppress(ValueError):
                    saved = datetime.strptime(found.get("when") or "", form).timetuple()[:6]
            first = [found["file"]] if found["file"] else []
            parts = (*first, *entry.parts[depth + 1 :]) or (part,)
            owner = Owner(found["name"].strip(), found.get("id") or "")
            return owner, Entry(parts, saved, entry.read), depth
    return None


def _depth_of_students(entries: Sequence[Entry]) -> int:
    """How many folders wrap the students: one round the whole class, say, or one for each set."""
    for depth in range(8):
        below = [entry for entry in entries if len(entry.parts) > depth + bool(entry.read)]
        folders: dict[tuple[str, ...], set[tuple[str, ...]]] = {
            entry.parts[: depth + 1]: set() for entry in below
        }
        for entry in entries:
            if entry.read and CODE.search(entry.parts[-1]):
                if len(entry.parts) == depth + 1:
                    return depth
                if len(entry.parts) > depth + 1:
                    folders[entry.parts[: depth + 1]].add(entry.parts[depth + 1 : -1][:1])
        if len(folders) != 1 and not (folders and all(map(_is_a_set, folders.values()))):
            return depth
    return 0


def _is_a_set(holders: set[tuple[str, ...]]) -> bool:
    """Whether a folder's code lies in several folders that could be students, and only there."""
    names = [holder[0] for holder in holders if holder]
    drafts = any(_DRAFT.search(name) for name in names) and len(names) < 5
    return len(names) == len(holders) > 1 and not drafts


def _names_in(files: Sequence[str]) -> list[str]:
    """The student in each file's name. In "bot - Ann" or "Ann - bot", the side that varies."""
    stems = [_ENDING.sub("", file).strip() or file for file in files]
    halves = [stem.split(" - ", 1) for stem in stems if " - " in stem]
    if 2 * len(halves) <= len(stems):
        return stems
    side = max((0, 1), key=lambda side: len({half[side] for half in halves}))
    return [stem.split(" - ", 1)[side] if " - " in stem else stem for stem in stems]

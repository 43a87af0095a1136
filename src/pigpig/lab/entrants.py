"""Who is in a tournament, and under what name, whatever the order they were given in."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from pigpig.bots import Bot
from pigpig.bots.code.signature import Signature
from pigpig.bots.running import wall
from pigpig.bots.running.file_bot import FileBot
from pigpig.engine import BadInput
from pigpig.files.harmless import one_line
from pigpig.lab.arguments import AnyBot, as_bot
from pigpig.lab.hand_ins.notebook_bot import NotebookBot
from pigpig.lab.hand_ins.students import students_in

MAX_ENTRANTS = 1_000


class Entrants(NamedTuple):
    """The `bots` by name, in order of name. The rest is as in a tournament's results."""

    bots: dict[str, Bot]
    skipped: tuple[str, ...]
    missing: tuple[str, ...]
    choices: dict[str, str]

    @property
    def notes(self) -> dict[str, str]:
        """How each student's bot was chosen and, once it has played, what was left out of it."""
        notes = dict(self.choices)
        for name, bot in self.bots.items():
            if isinstance(bot, NotebookBot) and bot.note:
                notes[name] = "; ".join(filter(None, [notes.get(name), bot.note]))
        return notes


def gather(
    given: Iterable[AnyBot], scratch: Path, hand_ins: bool, wanted: Signature, trust: bool
) -> Entrants:
    """Hand-ins are unpacked into `scratch`. They are any zip, and with `hand_ins` any folder."""
    bots: dict[str, Bot] = {}
    classes: set[Path] = set()
    skipped: set[str] = set()
    for entry in given:
        found = [entry]
        if isinstance(entry, str | os.PathLike):
            folder = _is_folder(entry)
            if hand_ins if folder else Path(entry).suffix.lower() == ".zip":
                classes.add(Path(entry))
                continue
            if folder:
                files, others = _contents(Path(entry))
                found = [*files]
                skipped.update(others)
        for bot in map(as_bot, found):
            if (
                isinstance(bot, FileBot)
                and bot.file == str(entry)
                and not os.path.lexists(bot.spec)
            ):
                raise BadInput(f"There is no file {entry}. Check its name.")
            bots.setdefault(bot.spec, bot)
    _check_count(len(bots), 0)
    named, missing, notes = _named(list(bots.values())), list[str](), {}
    for path in sorted(classes):
        students, others = students_in(path, scratch, wanted)
        skipped.update(others)
        for name, own, note in students:
            name = unused(name, lambda name: name in named or name in missing)
            if own:
                named[name], own.file = own, f"{name}/{own.file}"
            else:
                missing.append(name)
            if note:
                notes[name] = note
    _check_count(len(named), 2 - len(missing))
    common = not _one_folder_each(list(bots.values()))
    for bot in named.values():
        if isinstance(bot, FileBot):
            bot.wanted, bot.common, bot.trust = wanted, common, trust
            if not (trust or wall.available()):
                raise BadInput(
                    f"This computer cannot confine the bots' files: {wall.why_none()}. Any of them "
                    "could read or change whatever you can. If you accept that, add --trust."
                )
    return Entrants(dict(sorted(named.items())), (*sorted(skipped),), (*missing,), notes)


def unused(name: str, taken: Callable[[str], bool]) -> str:
    """The name, with a number after it if it is taken."""
    choices = chain([name], (f"{name} {number}" for number in count(2)))
    return next(choice for choice in choices if not taken(choice))


def _check_count(bots: int, fewest: int) -> None:
    if not fewest <= bots <= MAX_ENTRANTS:
        raise BadInput(
            f"A tournament takes 2 to {MAX_ENTRANTS:,} different bots, not {bots:,}. "
            "Give a folder of .py files, or bots such as hold-20."
        )


def _is_folder(entry: str | os.PathLike[str]) -> bool:
    """A folder that happens to be called `optimal` is given as `./optimal`."""
    try:
        if not isinstance(as_bot(entry), FileBot) and isinstance(entry, str):
            return False
    except BadInput:
        pass
    return os.path.isdir(entry)  # noqa: PTH112


def _contents(folder: Path) -> tuple[list[str], list[str]]:
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__"))]
    except OSError as error:
        raise BadInput(f"Cannot read the folder {folder}: {error.strerror}.") from None
    files = {str(path) for path in paths if path.suffix.lower() == ".py" and not path.is_dir()}
    if not files:
        inside = " To look in its folders and notebooks too, add --hand-ins." * bool(paths)
        raise BadInput(f"{folder} has no .py files.{inside}")
    return sorted(files), [str(path) for path in paths if str(path) not in files]


def _one_folder_each(bots: list[Bot]) -> bool:
    folders = [Path(bot.spec).parent for bot in bots if isinstance(bot, FileBot)]
    return 1 < len(set(folders)) == len(folders) and len({f.parent for f in folders}) == 1


def _named(bots: list[Bot]) -> dict[str, Bot]:
    """Files that share a name are told apart by their folders, and failing that by number.

    Where each student has a folder, all of them are named with it.
    """
    one_each, shared = _one_folder_each(bots), Counter(bot.name for bot in bots)
    named: dict[str, Bot] = {}
    for bot in sorted(bots, key=lambda bot: bot.spec if isinstance(bot, FileBot) else bot.name):
        name = bot.name
        if (one_each or shared[name] > 1) and isinstance(bot, FileBot):
            name = one_line(f"{Path(bot.spec).parent.name}/{name}")
        named[unused(name, named.__contains__)] = bot
    return named

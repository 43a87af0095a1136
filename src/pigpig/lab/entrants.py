"""Who is in a tournament, and under what name, whatever the order they were given in."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from pigpig.bots import Bot
from pigpig.bots.running.file_bot import FileBot
from pigpig.engine import BadInput
from pigpig.files.harmless import one_line
from pigpig.lab.arguments import AnyBot, as_bot

MAX_ENTRANTS = 1_000


def gather(given: Iterable[AnyBot]) -> tuple[dict[str, Bot], list[str]]:
    """The bots by name, in order of name, and what the folders held that is no bot."""
    bots: dict[str, Bot] = {}
    skipped: set[str] = set()
    for entry in given:
        found = [entry]
        if isinstance(entry, str | os.PathLike) and _is_folder(entry):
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
    if not 2 <= len(bots) <= MAX_ENTRANTS:
        raise BadInput(
            f"A tournament takes 2 to {MAX_ENTRANTS:,} different bots, not {len(bots):,}. "
            "Give a folder of .py files, or bots such as hold-20."
        )
    return _named(list(bots.values())), sorted(skipped)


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
        inside = f" For those in its folders, give {folder / '*' / '*.py'}"
        raise BadInput(f"{folder} has no .py files.{inside * any(map(Path.is_dir, paths))}")
    return sorted(files), [str(path) for path in paths if str(path) not in files]


def _named(bots: list[Bot]) -> dict[str, Bot]:
    """Files that share a name are told apart by their folders, and failing that by number.

    Where each student has a folder, all of them are named with it.
    """
    folders = [Path(bot.spec).parent for bot in bots if isinstance(bot, FileBot)]
    one_each = 1 < len(set(folders)) == len(folders) and len({f.parent for f in folders}) == 1
    shared = Counter(bot.name for bot in bots)
    named: dict[str, Bot] = {}
    for bot in sorted(bots, key=lambda bot: bot.spec if isinstance(bot, FileBot) else bot.name):
        name = bot.name
        if (one_each or shared[name] > 1) and isinstance(bot, FileBot):
            name = one_line(f"{Path(bot.spec).parent.name}/{name}")
        choices = (name, *(f"{name} {number}" for number in range(2, 2 + len(bots))))
        named[next(choice for choice in choices if choice not in named)] = bot
    return dict(sorted(named.items()))

"""Which of the files round a bot are its own, and so go behind the wall with it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pigpig.engine import BadInput
from pigpig.files.text import read_text

MAX_BYTES = 8_000_000
_OTHERS_WORK = (".py", ".pyw", ".pyc", ".ipynb", ".zip")


def files_in(folder: Path) -> list[Path]:
    """Every file under a folder. A link could lead anywhere, so none is followed."""
    found = (Path(top, name) for top, _, names in os.walk(folder) for name in names)
    return [path for path in found if path.is_file() and not path.is_symlink()]


def neighbours(bot: Path, source: str, functions: str, with_data: bool) -> list[Path]:
    """What a bot in a common folder may have: the modules that it imports, unless they are bots.

    If it is the only bot there, and `with_data`, so are the other files that its code names.
    `functions` is a pattern for the names that a bot may have.
    """

    def is_bot(path: Path) -> bool:
        pattern = rf"(?m)^[^\S\n]*(def\s+({functions})\b|({functions}) *=)"
        return bool(re.search(pattern, _text(path)))

    try:
        beside = [path for path in bot.parent.iterdir() if path != bot and not path.is_symlink()]
    except OSError:
        return []
    modules = {path.stem: path for path in beside if path.suffix == ".py" or path.is_dir()}
    own, sources, quoted = list[Path](), [source], set[str]()
    for text in sources:  # It grows, since a module imports others in turn.
        quoted.update(re.findall(r"""(?<=['"/])[^'"/\n]+(?=['"])""", text))
        for name in _imported(text):
            if module := modules.pop(name, None):
                files = [path for path in _files_of(module) if path.suffix == ".py"]
                if not any(map(is_bot, files)):
                    own += files
                    sources += map(_text, files)
    named = [path for path in beside if path.name in quoted and not path.name.startswith(".")]
    data = [path for path in named if path.is_file() and path.suffix.lower() not in _OTHERS_WORK]
    code = (path for path in beside if ".py" in path.name.lower() and path.is_file())
    return own + data if data and with_data and not any(map(is_bot, code)) else own


def _imported(source: str) -> Iterator[str]:
    """Each word of any line that imports. One too many does no harm."""
    for line in source.splitlines():
        if "import" in line:
            yield from re.findall(r"\w+", line)


def _files_of(module: Path) -> list[Path]:
    return files_in(module) if module.is_dir() else [module] * module.is_file()


def _text(path: Path) -> str:
    with suppress(BadInput):
        return read_text(path, MAX_BYTES)
    return ""

"""The language that this run speaks: English, until a game asks for its reader's."""

import os
import re
import sys
from collections.abc import Iterator

from pigpig.messages import Language, render
from pigpig.terminal.tty.program import as_typed

_LOCALE = ("LC_ALL", "LC_MESSAGES", "LANG")
_TAGS = {"pt": "pt-BR", "zh": "zh-Hans", "zh-cn": "zh-Hans", "zh-sg": "zh-Hans"}
_TRADITIONAL = ("zh-tw", "zh-hk", "zh-mo", "zh-hant")  # Not to be given simplified characters.

_language: Language | None = None


def follow_reader() -> None:
    """Speak the first language asked for that there is a catalogue of."""
    global _language
    for name in _wanted():
        if name.split("-")[0] in ("en", "c", "posix"):
            return
        from pigpig.languages import catalogues, language

        known = {tag.lower(): tag for tag in catalogues()}
        names = [name] if name.startswith(_TRADITIONAL) else [name, name.split("-")[0]]
        tags = [known.get(each) or _TAGS.get(each) for each in names]
        if _language := next(filter(None, map(language, tags)), None):
            return


def translating() -> bool:
    """Whether the language is other than English."""
    return _language is not None


def translate(text: object) -> str:
    """The text in this run's language."""
    return as_typed(render(text, _language))


def _wanted() -> Iterator[str]:
    """As `pt-br`, from `pt_BR.UTF-8`. The order is gettext's, in which C overrules LANGUAGE."""
    names = os.environ.get("PIGPIG_LANGUAGE", "").strip()
    if not names and sys.stdin.isatty() and sys.stdout.isatty():
        names = next(filter(None, map(os.environ.get, _LOCALE)), "C")
        if names.split(".")[0] not in ("C", "POSIX"):
            names = f"{os.environ.get('LANGUAGE', '')}:{names}"
    for name in filter(None, names.split(":")):
        yield re.split("[.@]", name)[0].replace("_", "-").lower()

"""Reading a language's `.po` files, which a teacher may have edited."""

import re
import sys
from collections.abc import Iterable, Iterator
from gettext import c2py
from io import StringIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po

from pigpig.engine import BadInput
from pigpig.files.harmless import one_line
from pigpig.files.text import read_text
from pigpig.messages import PLACEHOLDER

MAX_BYTES = 2_000_000
_LINE = re.compile(r'|#.*|(msg\w+(\[\d\])?\s+)?"([^"\\]|\\.)*"')
_NOT_IN_THE_APP = ("commands/", "terminal/", "web/")


def read(paths: Iterable[Path]) -> tuple[str, list[tuple[str, list[str], list[str]]], bool]:
    """The plural forms, the translations, and whether all could be used. The rest is reported."""
    plurals, faults = "", []
    forms: dict[str, list[str]] = {}
    readers: dict[str, set[str]] = {}
    for path in paths:
        try:
            catalogue = _parse(path)
            form = c2py(catalogue.plural_expr)
            plurals = plurals or "".join(str(min(form(count), 9)) for count in range(200))
        except BadInput as error:
            faults.append(str(error))
            continue
        except (PoFileError, ValueError, LookupError, ArithmeticError):
            faults.append(f"{path} has a damaged line or header. Open it in Poedit to see which.")
            continue
        for entry in catalogue:
            english, translated = forms_of(entry.id), forms_of(entry.string)
            if not entry.id or entry.fuzzy or not all(translated):
                continue
            if unknown := _names(translated) - _names(english) - {"count" * len(english[1:])}:
                faults.append(
                    f"{path}, line {entry.lineno}: the English has no {{{min(unknown)}}}. "
                    "Copy what is in braces as it stands."
                )
                continue
            key = f"{entry.context}\x04" * bool(entry.context) + english[0]
            forms[key] = translated
            readers.setdefault(key, set()).update(_readers([file for file, _ in entry.locations]))
    for fault in faults:
        print(one_line(fault), file=sys.stderr)
    return plurals, [(key, forms[key], sorted(readers[key])) for key in forms], not faults


def forms_of(text: str | Iterable[str] | None) -> list[str]:
    """An entry's English, or its translation, as a list: one for each plural form."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _parse(path: Path) -> Catalog:
    text = read_text(path, MAX_BYTES)
    for number, line in enumerate(text.split("\n"), 1):
        if not _LINE.fullmatch(line.strip()):  # Babel would take a letter for a missing quote.
            raise BadInput(f'{path}, line {number}, is damaged. Put its text between two " marks.')
    return read_po(StringIO(text), abort_invalid=True)


def _names(forms: list[str]) -> set[str]:
    return {found[1] for text in forms for found in PLACEHOLDER.finditer(text)}


def _readers(files: list[str]) -> Iterator[str]:
    if not files:
        yield from ("page", "app")
    for file in files:
        if not file.startswith(_NOT_IN_THE_APP):
            yield "page" if file.endswith(".js") else "app"

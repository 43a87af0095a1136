"""The gettext catalogues that messages are rendered with: those here, and the user's own."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from pigpig.files.folders import data_folder

if TYPE_CHECKING:
    from babel.messages import Catalog


def catalogues() -> dict[str, Path]:
    """Each language's file, by its tag. English needs none."""
    folders = Path(__file__).parent, data_folder() / "languages"
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.po"))}


def language(tag: str | None) -> GNUTranslations | None:
    """What `render` takes for this tag: None for English, and for a language that is unknown."""
    path = catalogues().get(tag) if tag and tag != "en" else None
    return _loaded(path) if path else None


def for_the_app(tag: str) -> dict[str, bytes]:
    """The files, by name, that give this language to the app's page and to its Python."""
    import json

    page = json.dumps(for_the_page(tag), ensure_ascii=False).encode()
    return {f"{tag}.json": page, f"{tag}.mo": _compiled(catalogues()[tag])}


def for_the_page(tag: str) -> dict[str, object]:
    """The sentences that the page's scripts use, as `page/ui/language.js` takes them."""
    from gettext import c2py

    if (path := catalogues().get(tag)) is None:
        return {"tag": "en", "plurals": "", "sentences": {}}
    catalogue = _read(path)
    sentences = {
        f"{entry.context}\x04" * bool(entry.context) + _forms(entry.id)[0]: _forms(entry.string)
        for entry in catalogue
        if entry.id and not entry.fuzzy and all(_forms(entry.string))
        if any(file.endswith(".js") for file, line in entry.locations)
    }
    plurals = "".join(str(c2py(catalogue.plural_expr)(count)) for count in range(200))
    return {"tag": tag, "plurals": plurals, "sentences": sentences}


def _forms(text: str | Iterable[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


@cache
def _read(path: Path) -> Catalog:
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        return read_po(file)


def _compiled(path: Path) -> bytes:
    from babel.messages.mofile import write_mo

    write_mo(compiled := BytesIO(), _read(path))
    return compiled.getvalue()


@cache
def _loaded(path: Path) -> GNUTranslations:
    return GNUTranslations(BytesIO(_compiled(path)))

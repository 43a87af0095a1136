"""The languages that messages are rendered in: the gettext catalogues here, and the user's own."""

import json
import re
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pigpig.files.folders import cache_folder, data_folder
from pigpig.messages import Language, key_of

# A sentence's context and English, as gettext joins them; its forms; and who shows it.
Entry = tuple[str, list[str], list[str]]
Versions = tuple[tuple[str, int, int], ...]  # Each file's path, time and size.

_BY_REGION = {"zh-CN": "zh-Hans", "zh-SG": "zh-Hans", "zh-TW": "zh-Hant", "zh-HK": "zh-Hant"}


def catalogues() -> dict[str, list[Path]]:
    """Each language's files, by its tag. The user's comes last, and wins. English needs none."""
    found: dict[str, list[Path]] = {}
    for folder in Path(__file__).parent, data_folder() / "languages":
        for path in sorted(folder.glob("*.po")):
            tag = path.stem.replace("_", "-")  # Poedit names a file `pt_BR.po`.
            if re.fullmatch("[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?", tag):
                found.setdefault(_BY_REGION.get(tag, tag), []).append(path)
            elif not tag.startswith("."):
                _misnamed(path)
    found.pop("en", None)
    return found


def language(tag: str | None) -> Language | None:
    """What `render` takes for this tag: None for English, and for a language that is unknown."""
    versions = _versions(tag) if tag and tag != "en" else ()
    return _language(versions) if versions else None


def for_the_page(tag: str) -> dict[str, object]:
    """The sentences that the page's scripts use, as `page/ui/language.js` takes them."""
    if not (versions := _versions(tag)):
        return {"tag": "en", "plurals": "", "sentences": {}}
    plurals, entries = _compiled(versions)
    sentences = {english: forms for english, forms, readers in entries if "page" in readers}
    return {"tag": tag, "plurals": plurals, "sentences": sentences}


def for_the_app(tag: str) -> dict[str, bytes]:
    """The files, by name, that give this language to the app's page and to its Python."""
    plurals, entries = _compiled(_versions(tag))
    sentences = {key_of(english): forms for english, forms, readers in entries if "app" in readers}
    files = {f"{tag}.json": for_the_page(tag), f"{tag}.python.json": [plurals, sentences]}
    return {
        name: json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
        for name, data in files.items()
    }


@lru_cache
def _misnamed(path: Path) -> None:
    print(f"{path} is not used. Name it by its language's tag, such as sv.po.", file=sys.stderr)


def _versions(tag: str) -> Versions:
    stats = {str(path): path.stat() for path in catalogues().get(tag, ()) if path.is_file()}
    return tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in stats.items())


@lru_cache(32)
def _language(versions: Versions) -> Language:
    plurals, entries = _compiled(versions)
    return Language(plurals, {key_of(english): forms for english, forms, readers in entries})


@lru_cache(32)
def _compiled(versions: Versions) -> tuple[str, list[Entry]]:
    """Kept in the cache folder, as reading a catalogue takes as long as a game's whole start."""
    kept = cache_folder() / "languages" / f"{Path(versions[0][0]).stem}.json"
    with suppress(OSError, ValueError):
        source, plurals, entries = json.loads(kept.read_bytes())
        if source == repr(versions):
            return plurals, entries
    from pigpig.languages.reading import read

    plurals, entries, whole = read(Path(path) for path, *_ in versions)
    if whole:
        with suppress(OSError):
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps([repr(versions), plurals, entries]), "ascii")
    return plurals, entries

"""A made-up language, in which every Latin letter is a Greek one, so that any English shows."""

import re
import runpy
from functools import cache
from io import BytesIO
from pathlib import Path
from string import ascii_letters

from babel.messages.pofile import write_po

from pigpig.languages import for_the_app

TAG = "qaa"  # Reserved for private use.
GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωϝχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ")
extract = runpy.run_path(Path(__file__).parents[2] / "scripts/sentences.py")["extract"]


def made_up(english):
    return re.sub(r"\{.*?\}|(\w+)", lambda m: m[1].translate(GREEK) if m[1] else m[0], english)


@cache
def catalogue():
    sentences = extract()
    sentences.fuzzy = False
    for entry in sentences:
        if entry.id:
            entry.string = (
                tuple(map(made_up, entry.id)) if entry.pluralizable else made_up(entry.id)
            )
    write_po(written := BytesIO(), sentences)
    return written.getvalue()


def install(home):
    """Give the language to whatever runs with this home."""
    (home / "languages").mkdir(exist_ok=True)
    (home / "languages" / f"{TAG}.po").write_bytes(catalogue())


def install_in_app(home, host):
    """Give it to the app on a `FileHost` too. The browser must block the service worker."""
    install(home)
    host.instead |= {f"static/languages/{name}": file for name, file in for_the_app(TAG).items()}


def english_in(text, *names):
    """The words in Latin letters, other than these names."""
    allowed = {word for name in ("Pig Pig", *names) for word in re.findall(r"[A-Za-z]+", name)}
    return sorted(set(re.findall(r"[A-Za-z]{2,}", text)) - allowed)

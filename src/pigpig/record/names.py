"""Players' names: safe to show anywhere, and the same name however it is typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from pigpig.engine import BadInput
from pigpig.messages import _

MAX_NAME = 30

# Invisible characters that emoji and some scripts cannot be written without.
_JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}

# Unicode's Default_Ignorable_Code_Point, which Python cannot look up; and the blank Braille cell.
_IGNORABLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff\u2800]"
)
_EMPTY = _("A name cannot be empty. Type at least one letter.")
_TOO_LONG = _("A name can have up to {most} characters. Choose a shorter one.", most=MAX_NAME)


def clean_name(text: str) -> str:
    """The name without control characters or stray spaces. Raises `BadInput` if it is no name.

    Stored names pass through this and `name_key`, so neither may ever become stricter.
    """
    if len(text) > 10 * MAX_NAME:
        raise BadInput(_TOO_LONG)
    kept = "".join(
        char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if len(name) > MAX_NAME:
        raise BadInput(_TOO_LONG)
    if all(unicodedata.category(char)[0] in "ZM" or char in _JOINERS for char in name):
        raise BadInput(_EMPTY)
    return name


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    visible = "".join(char for char in name if char not in _JOINERS)
    return unicodedata.normalize("NFKC", visible).casefold()


def likeness(name: str) -> str:
    """What a name looks like: its key, without anything that is drawn as nothing."""
    return name_key(" ".join(_IGNORABLE.sub("", name).split()))


def new_name(text: str) -> str:
    """As `clean_name`, for a name typed now: it must also be visible."""
    name = clean_name(text)
    if all(unicodedata.category(char)[0] in "ZM" for char in likeness(name)):
        raise BadInput(_EMPTY)
    return name


def check_new(texts: Iterable[str]) -> None:
    """Raise `BadInput` unless these newly typed names are visible and look different."""
    check_distinct(map(new_name, texts), likeness)


def check_distinct(names: Iterable[str], key: Callable[[str], str] = name_key) -> None:
    """Raise `BadInput` if two players share a name, in any letter case."""
    seen = set()
    for name in names:
        if key(name) in seen:
            raise BadInput(
                _("Two players are called {name}. Give one of them another name.", name=name)
            )
        seen.add(key(name))

"""Sentences for players, as values: English text and its arguments, until an edge renders them.

Give `_`, `ngettext` and `pgettext` one whole sentence, as a literal, so that it can be extracted.
Never build a sentence from pieces or bend a name: other languages have genders and cases.
"""

from __future__ import annotations

import re
from binascii import crc32
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from datetime import date

PLACEHOLDER = re.compile(r"\{(\w+)(?::([,+]*(?:\.\d[f%])?))?\}")


@dataclass(slots=True, unsafe_hash=True)  # Never changed; but a frozen one is slow to make.
class Message:
    """`str` gives it in English. With a `plural`, the argument `count` chooses the form."""

    text: str
    arguments: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None
    context: str | None = None
    # By language: a room's sentences are sent again at every move, to every phone.
    rendered: dict[object, str] = field(default_factory=dict, init=False, compare=False, repr=False)

    def __str__(self) -> str:
        return render(self)

    def given(self, **arguments: object) -> Message:
        """The same sentence with more arguments: for one that is picked from several."""
        return Message(self.text, {**self.arguments, **arguments}, self.plural, self.context)


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """A catalogue, ready for use."""

    plurals: str  # The form that each count under 200 takes. The second hundred repeats.
    sentences: Mapping[str, list[str]]  # Each one's forms, by its key.


def key_of(english: str) -> str:
    """What stands for a sentence in a `Language`, so that a device need not fetch the English."""
    return f"{crc32(english.encode()):x}"


Text = Message | str  # A str is the same in every language: a name, or a command.


def _(text: str, /, **arguments: object) -> Message:
    """A sentence, such as `_("{name} wins {chance:.1%} of games.", name=name, chance=chance)`."""
    return Message(text, arguments)


def ngettext(one: str, many: str, count: int, /, **arguments: object) -> Message:
    """A sentence whose form depends on a number, which it may show as `{count}`."""
    return Message(one, {"count": count, **arguments}, many)


def pgettext(context: str, text: str, /, **arguments: object) -> Message:
    """A word or two that a translator could misread, with what they mean here."""
    return Message(text, arguments, context=context)


def paragraph(*sentences: Text | None) -> Text:
    """Whole sentences, one after another. Empty ones are left out."""
    first, *rest = [sentence for sentence in sentences if sentence] or [""]
    for second in rest:
        first = pgettext("two sentences", "{first} {second}", first=first, second=second)
    return first


def number(value: float, spec: str) -> Message:
    """A number by itself, in a format such as `.1%`, with the language's own marks."""
    return Message(f"{{value:{spec}}}", {"value": value})


def calendar_date(day: date) -> Message:
    """A date in figures, in the language's own order."""
    year, month, of_month = day.isoformat().split("-")
    return pgettext("a date", "{year}-{month}-{day}", year=year, month=month, day=of_month)


def series(items: Iterable[object]) -> Message:
    """`a, b, c`."""
    return Message("{items}", {"items": tuple(items)})


def listing(items: Iterable[object]) -> Message:
    """`a`, `a and b`, or `a, b and c`."""
    *most, last = items
    return _("{most} and {last}", most=series(most), last=last) if most else series([last])


def alternatives(items: Iterable[object]) -> Message:
    """`a`, `a or b`, or `a, b or c`."""
    *most, last = items
    return _("{most} or {last}", most=series(most), last=last) if most else series([last])


def render(value: object, language: Language | None = None, spec: str = "") -> str:
    """A message, or one of its arguments, in a language: by default, English."""
    if isinstance(value, Message):
        if (text := value.rendered.get(language)) is None:
            text, rest = _pieces(_translation(value, language))
            for name, spec, after in rest:
                text += render(value.arguments.get(name, f"{{{name}}}"), language, spec) + after
            value.rendered[language] = text
        return text
    if isinstance(value, tuple):
        comma = render(pgettext("between the items of a list", ", "), language)
        return comma.join(render(item, language, spec) for item in value)
    if spec and isinstance(value, int | float):
        return _number(format(value, spec), language)
    return str(value)


@lru_cache(maxsize=4096)
def _pieces(text: str) -> tuple[str, list[tuple[str, str, str]]]:
    """What comes before the first placeholder; and each one's name, format and following text."""
    first, *rest = (piece or "" for piece in PLACEHOLDER.split(text))
    return first, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def _translation(message: Message, language: Language | None) -> str:
    count = message.arguments["count"] if message.plural else 1
    assert isinstance(count, int)
    context = f"{message.context}\x04" if message.context else ""
    if language and (forms := language.sentences.get(key_of(context + message.text))):
        count = abs(count)
        form = int(language.plurals[count if count < 100 else 100 + count % 100])
        return forms[min(form, len(forms) - 1)]
    return message.plural if message.plural and count != 1 else message.text


def _number(english: str, language: Language | None) -> str:
    marks = {
        ord("."): render(pgettext("decimal mark", "."), language),
        ord(","): render(pgettext("between thousands", ","), language),
        ord("%"): render(pgettext("after a percentage", "%"), language),
    }
    return english.translate(marks)

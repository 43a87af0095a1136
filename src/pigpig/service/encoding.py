"""The one encoder of JSON, for replies and feeds. It renders each message for the reader."""

import json
from collections.abc import Iterable
from gettext import NullTranslations

from pigpig.messages import Message, render

Language = NullTranslations | None  # None is English.


class Broadcast:
    """Data for many readers, encoded once for each language. The data must not change."""

    def __init__(self, data: object) -> None:
        self.data = data
        self.encoded: dict[Language, str] = {}


def encode(data: object, language: Language = None) -> str:
    """Data, or a `Broadcast`, as JSON."""

    def plain(value: Message | Iterable[object]) -> object:
        return render(value, language) if isinstance(value, Message) else list(value)

    if not isinstance(data, Broadcast):
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=plain)
    if language not in data.encoded:
        data.encoded[language] = encode(data.data, language)
    return data.encoded[language]

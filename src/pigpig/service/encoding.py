"""JSON out, with each message rendered for its reader; and JSON in."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from pigpig.engine import BadInput
from pigpig.messages import Language, Message, _, render
from pigpig.room.refusal import Refused
from pigpig.shapes import read

T = TypeVar("T")
Raw = str | bytes | bytearray


class Broadcast:
    """Data for many readers, encoded once for each language. The data must not change.

    Given `events` stand for those in the data, so that one sent before is not encoded again.
    """

    def __init__(self, data: dict[str, object], events: Sequence["Broadcast"] = ()) -> None:
        self.data, self.events = data, events
        self.encoded: dict[Language | None, str] = {}


def encode(data: object, language: Language | None = None) -> str:
    """Data, or a `Broadcast`, as JSON."""
    if not isinstance(data, Broadcast):
        return _encoder(language).encode(data)
    if language not in data.encoded:
        rest = {key: item for key, item in data.data.items() if key != "events" or not data.events}
        text = encode(rest, language)
        if data.events:
            events = [each.encoded.get(language) or encode(each, language) for each in data.events]
            text = f'{text[:-1]},"events":[{",".join(events)}]}}'
        data.encoded[language] = text
    return data.encoded[language]


@lru_cache(maxsize=32)
def _encoder(language: Language | None) -> json.JSONEncoder:
    def plain(value: Message | Iterable[object]) -> object:
        return render(value, language) if isinstance(value, Message) else list(value)

    return json.JSONEncoder(separators=(",", ":"), default=plain, check_circular=False)


def parse(raw: Raw, shape: type[T]) -> T:
    """A body as a dataclass. Raises `Refused` unless it has just that shape."""
    try:
        return read(json.loads(raw), shape, strict=True)
    except BadInput as error:
        raise Refused(400, "bad_body", error.message) from None
    except (ValueError, RecursionError):
        raise Refused(400, "bad_body", _("The body is not JSON. Send a JSON object.")) from None

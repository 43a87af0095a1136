"""Text files, as editors and shells on any system really save them."""

from math import inf
from pathlib import Path

from pigpig.engine import BadInput
from pigpig.messages import _

# Only the wide ones hold zero bytes. Offered both kinds, the library takes short UTF-8 for Chinese.
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content. Raises `BadInput` if it is unreadable or over `limit` bytes."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        message = _("Cannot read {file}: {reason}. Check the file's name.")
        raise BadInput(message.given(file=str(path), reason=str(reason))) from None
    if len(raw) > limit:
        message = _("{file} is over the limit of {limit:,} bytes. Is it the right file?")
        raise BadInput(message.given(file=str(path), limit=limit))
    return raw


def read_text(path: Path, limit: int) -> str:
    """The text, with plain newlines. Raises as `read_bytes` does, or if it is not text."""
    from charset_normalizer import from_bytes

    raw = read_bytes(path, limit)
    encodings = _WIDE if b"\0" in raw else _NARROW
    found = from_bytes(raw, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    best = next((match for match in found if match.encoding == "utf_8"), found.best())
    text = "\0" if best is None else str(best)
    if "\0" in text:
        message = _("{file} is not a text file. Save it as plain text, in UTF-8.", file=str(path))
        raise BadInput(message)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")

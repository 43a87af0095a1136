"""Text files, as editors and shells on any system really save them."""

from pathlib import Path

from pigpig.engine import BadInput

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, limit: int) -> str:
    """The text, with plain newlines. Raises `BadInput` if unreadable or over `limit` bytes."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"Cannot read {path}: {reason}. Check the file's name.") from None
    if len(raw) > limit:
        raise BadInput(f"{path} is over the limit of {limit:,} bytes. Is it the right file?")
    best = from_bytes(
        raw, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    text = "\0" if best is None else str(best)
    if "\0" in text:
        raise BadInput(f"{path} is not a text file. Save it as plain text, in UTF-8.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")

"""Users' text without the characters that a terminal, a page or a spreadsheet would obey."""

import re

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text with ? for each control character but the newline, and for undecodable bytes."""
    return _CONTROL.sub("?", text)


def one_line(text: str) -> str:
    """The same, with ? for newlines too."""
    return harmless(text).replace("\n", "?")

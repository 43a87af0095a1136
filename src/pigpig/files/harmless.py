"""Users' text without the characters that a terminal, a page or a spreadsheet would obey."""

import re

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text with ? for each control character but the newline, and for undecodable bytes."""
    return _CONTROL.sub("?", text)


def one_line(text: str) -> str:
    """The same, with ? for newlines too."""
    return harmless(text).replace("\n", "?")


def file_name(text: str) -> str:
    """The text as the name of one file, which any system takes and which leads nowhere else."""
    from pathvalidate import sanitize_filename

    return sanitize_filename(one_line(text).strip(". "), "_", max_len=120) or "_"

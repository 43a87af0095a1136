"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from pigpig.files.harmless import harmless

Rows = Iterable[Sequence[object]]


def csv_text(rows: Rows, decimal_mark: str = ".") -> str:
    """Text that a spreadsheet would run as a formula gets a leading '.

    Where the decimal mark is a comma, spreadsheets expect semicolons between the columns.
    """
    text = io.StringIO()
    if decimal_mark != ",":
        csv.writer(text).writerows(map(_cell, row) for row in rows)
        return text.getvalue()
    plain = csv.writer(text, delimiter=";")
    quoted = csv.writer(text, delimiter=";", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:  # LibreOffice splits at a bare comma too.
        (quoted if any("," in str(cell) for cell in row) else plain).writerow(map(_cell, row))
    return text.getvalue()


def csv_file(rows: Rows) -> bytes:
    """The same as a file. Excel reads it as UTF-8 only if it starts with a byte order mark."""
    return csv_text(rows).encode("utf-8-sig")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text

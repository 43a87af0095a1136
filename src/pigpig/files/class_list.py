"""A class list, as it is typed or pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from pigpig.engine import BadInput

_WHO = r"(?:(?:student|pupil|child|learner)(?:s|'s|’s)? ?)"
_WHOSE = rf"{_WHO}?(?:(?:legal|preferred|chosen) ?)?"
_GIVEN = re.compile(rf"{_WHOSE}(?:(?:first|given|preferred|christian|fore|nick) ?names?|first)")
_FAMILY = re.compile(rf"{_WHOSE}(?:(?:last|family|second|sur) ?names?|last)")
_WHOLE = re.compile(rf"{_WHOSE}(?:full ?)?names?(?: of {_WHO})?|{_WHO}|players?")
_NUMBERING = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")
_TITLE_ROWS = 5  # How far down a heading row may stand.


def read_class_list(text: str) -> list[str]:
    """A name for each pupil, in order, without headings, numbers, marks or addresses.

    Raises `BadInput` if the text cannot be read as a table.
    """
    rows = _rows(text.lstrip("\ufeff"))
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        if columns := _headed(row):
            return _joined(rows[number + 1 :], columns)
    if len(rows) == 1:
        rows = [[cell] for cell in rows[0]]
    wordy = [
        column
        for column in range(max(map(len, rows), default=0))
        if _holds_names([row[column] for row in rows if column < len(row) and row[column]], rows)
    ]
    first = _joined(rows, wordy[:1] or [0])
    # Beside whole names, more words are a house or a note, which must not reach the projector.
    whole = 2 * sum(" " in name for name in first) > len(first)
    return first if whole else _joined(rows, wordy[:2] or [0])


def _rows(text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    marks = (mark for mark in ";," if 2 * sum(mark in line for line in lines) > len(lines))
    mark = "\t" if "\t" in text else next(marks, "\t")
    # A spreadsheet quotes a cell that has a line break, but not one that merely has a quote.
    quote = None if text.count('"') % 2 else '"'
    source = io.StringIO("\n".join(lines))
    try:
        cells = list(csv.reader(source, delimiter=mark, quotechar=quote, skipinitialspace=True))
    except csv.Error:
        raise BadInput("That list cannot be read. Paste one name on each line.") from None
    rows = [[_NUMBERING.sub("", " ".join(cell.split())) for cell in row] for row in cells]
    return [row for row in rows if any(row)]


def _headed(row: Sequence[str]) -> list[int]:
    """The columns of names, given name first, if this row is the headings."""
    headings = [re.sub(r"[_\s-]+", " ", cell.lower()).strip(" :") for cell in row]
    given, family, whole = (
        [column for column, heading in enumerate(headings) if kind.fullmatch(heading)][:1]
        for kind in (_GIVEN, _FAMILY, _WHOLE)
    )
    # Alone, "First" or "Last" may be somebody's nickname.
    return [] if headings in (["first"], ["last"]) else (given or whole) + family


def _holds_names(cells: Sequence[str], rows: Sequence[object]) -> bool:
    """Whether a column reads as names, rather than as marks, dates, addresses or a group."""
    wordy = [c for c in cells if not re.search(r"[\d@]", c) and any(map(str.isalpha, c))]
    repeated = len(rows) > 3 and len(set(cells)) <= 2
    letters = all(len(cell) == 1 and cell.isascii() for cell in cells)
    return 2 * len(wordy) > len(cells) and not repeated and not letters


def _joined(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> list[str]:
    names = (" ".join(row[c] for c in columns if c < len(row)).strip() for row in rows)
    return [name for name in names if name]

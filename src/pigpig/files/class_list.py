"""A class list, as it is typed or pasted from a spreadsheet.

It guesses little, since a wrong guess puts a note or a password on the projector.
"""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from pigpig.engine import BadInput
from pigpig.messages import _

_WHO = r"(?:(?:student|pupil|child|learner)(?:s|'s|’s)? ?)"
_WHOSE = rf"{_WHO}?(?:(?:legal|preferred|chosen) ?)?"
_OF = r"(?: (?:de l['’]élève|d[eo]l? (?:alumno|aluno|estudi?ante)))?"
# A Chinese family name is said first, so it goes with the given names of other languages.
_FIRST = re.compile(
    rf"{_WHOSE}(?:(?:first|given|preferred|christian|fore|nick) ?names?|first)"
    "|(?P<foreign>(?:vor|ruf)namen?|pr[ée]noms?)|primeiro nome|姓氏?"
)
_SECOND = re.compile(
    rf"{_WHOSE}(?:(?:last|family|second|sur) ?names?|last)|(?:nach|familien)namen?|nom de famille"
    r"|(?:primer )?apellidos?|apellido\(s\)|sobrenome|名字?"
)
_WHOLE = re.compile(
    rf"{_WHOSE}(?:full ?)?names?(?: of {_WHO})?|{_WHO}|players?|namen|schüler(?:[/*:]?in(?:nen)?)?"
    rf"|(?:noms?|nombres?|nomes?)(?: completo?)?{_OF}|[ée]l[èe]ves?|alum?n[oa]s?|estudi?antes?"
    "|(?:学生)?姓名|学生"
)
_NOBODY = re.compile(
    r"(?:(?:class|grand|overall|group|course) )?(?:totals?|totale?s|averages?|mean|median)"
    r"|points possible|max(?:imum)? (?:points|marks)|test student|student, test|gesamt|"
    r"(?:gesamt|klassen|gruppen)?(?:summe|durchschnitt|mittelwert)"
    r"|(?:moyennes?|promedio|média)(?: (?:g[ée]n[ée]rale?|geral|de la classe|del? grupo))?"
    r"|(?:总体|班级)?(?:合计|总计|平均分?)"
)
_ADDRESS = re.compile(r"\w@\w")
_BETWEEN_HEADINGS = re.compile(r"\s*[,/&+]\s*| (?:(?:and|und|et|y|e) )?")
_NUMBERING = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")
_NOTE = re.compile(r" [-–—] (?=.{4})|: (?=.{4})| ?[(（\[](?=.{5})")
_TITLE_ROWS = 10  # How far down a heading row may stand.


class ClassList(NamedTuple):
    """A list as a table. `body` is the number of the first row under any `headings`.

    `columns` are those that surely hold names, if any do. With `across`, every cell is a name.
    """

    rows: list[list[str]]
    headings: list[str]
    body: int
    columns: list[int]
    across: bool

    @property
    def filled(self) -> list[int]:
        """The columns that have something in them."""
        rows = self.rows[self.body :]
        return sorted({column for row in rows for column, cell in enumerate(row) if cell})

    def entries(self, columns: Sequence[int], across: bool) -> list[tuple[str, bool]]:
        """What these columns make of each row, or else each cell; and whether it seems a pupil."""
        found = []
        for number, row in enumerate(self.rows):
            below = number >= self.body
            if across:
                found += [(cell, below and not _is_nobody(cell)) for cell in row if cell]
                continue
            cells = [row[column] for column in columns if column < len(row) and row[column]]
            nobody = any(map(_is_nobody, (row[0], *cells[:1]))) or any(map(_ADDRESS.search, cells))
            found.append((" ".join(cells), below and not nobody))
        return found


def read_class_list(text: str) -> ClassList:
    """Raises `BadInput` if the text cannot be read as a table."""
    text = re.sub("[，、] ?", ", ", re.sub(r"^\ufeff?(?:sep=.\s)?", "", text))
    lines = [line for line in text.splitlines() if line.strip()]
    mark = max(";,|", key=lambda mark: sum(mark in line for line in lines))
    # A tab between columns is the rule, unless the headings show that it is a stray one.
    top = lines[0] if lines else ""
    if "\t" in top or ("\t" in text and not (mark in top and _headed(top.split(mark)))):
        mark = "\t"
    rows = _rows(lines, mark)
    body = next(
        (n + 1 for n in range(len(rows))[:_TITLE_ROWS] if _heads(rows[n], rows[n + 1 :])), 0
    )
    headings = rows[body - 1] if body else []
    columns = _headed(headings)
    if mark == "," and len(columns) == 1:
        rows[body:] = [_rejoined(row, columns[0], len(headings), text) for row in rows[body:]]
    if all(len(row) == 1 for row in rows[body:]):
        rows[body:] = [_with_note(cell) for (cell,) in rows[body:]]
        return ClassList(rows, [], body, [0], across=False)
    pupils = [row for row in rows[body:] if not _is_nobody(row[0])]
    typed = mark != "\t" and f"{mark} " in text
    widest = max(map(len, pupils), default=0)
    all_names = all(_is_name(cell) for row in pupils for cell in row if cell)
    in_a_line = (typed or widest > 2) if len(pupils) == 1 else (typed and widest > 2)
    across = len(headings) < 2 and all_names and in_a_line
    # "Lee, Ann" on every line may be one pupil or two, or a pupil and a note.
    unclear = typed and all_names and all(len(row) == 2 for row in pupils)
    return ClassList(rows, headings, body, columns or ([] if unclear else _leading(pupils)), across)


def _rows(lines: Sequence[str], mark: str) -> list[list[str]]:
    text = "\n".join(lines)
    # A spreadsheet quotes a cell that has a line break, but not one that merely has a quote.
    quote = None if text.count('"') % 2 else '"'
    reader = csv.reader(io.StringIO(text), delimiter=mark, quotechar=quote, skipinitialspace=True)
    try:
        rows = [[_NUMBERING.sub("", " ".join(cell.split())) for cell in row] for row in reader]
    except csv.Error:
        raise BadInput(_("That list cannot be read. Paste one name on each line.")) from None
    rows = [row for row in rows if any(row)]
    width = max((len(row) for row in rows if row[0]), default=max(map(len, rows), default=0))
    # A row that is too long by its empty cells in front was only indented.
    return [row if any(row[: max(0, len(row) - width)]) else row[-width:] for row in rows]


def _plain(cell: str) -> str:
    return re.sub(r"[_\s-]+", " ", cell.lower()).strip(" :")


def _heads(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether this row is the headings, and no pupil whose role is "Student"."""
    if not (columns := _headed(row)) or any(map(_ADDRESS.search, row)):
        return False
    at = slice(columns[0], columns[0] + 1)
    repeated = any(each[at] == row[at] and each != row for each in below)
    return bool(below or columns[1:]) and not repeated


def _headed(row: Sequence[str]) -> list[int]:
    """The columns of names, in the order in which they are said, if this row is the headings."""
    headings = [_plain(cell) for cell in row]
    first, second, whole = (
        [column for column, heading in enumerate(headings) if kind.fullmatch(heading)][:1]
        for kind in (_FIRST, _SECOND, _WHOLE)
    )
    if headings in (["first"], ["last"]):  # Alone, it may be somebody's nickname.
        return []
    if first and (found := _FIRST.fullmatch(headings[first[0]])) and found["foreign"]:
        second = second or whole  # Beside "Vorname" or "Prénom", a "Name" or "Nom" is the rest.
    both = [column for column, heading in enumerate(headings) if _is_both(heading)][:1]
    return (first or whole or both) + second


def _is_both(heading: str) -> bool:
    """Whether it is two headings in one cell, such as "Vorname Nachname"."""
    return any(
        all(
            any(kind.fullmatch(part) for kind in (_FIRST, _SECOND, _WHOLE))
            for part in (heading[: gap.start()], heading[gap.end() :])
        )
        for gap in _BETWEEN_HEADINGS.finditer(heading[:60])
    )


def _rejoined(row: list[str], column: int, width: int, text: str) -> list[str]:
    """A row that is one cell too long, because its name is "Lee, Ann" with no quotes."""
    name = ", ".join(row[column : column + 2])
    split = len(row) == width + 1 and _is_name(row[column + 1]) and name in text
    return [*row[:column], name, *row[column + 2 :]] if split else row


def _with_note(line: str) -> list[str]:
    """A line's name, and any note after a dash or a colon, or in brackets."""
    name, *note = _NOTE.split(line, maxsplit=1)
    return [name, note[0].rstrip(")）]")] if name and note else [line]


def _is_nobody(cell: str) -> bool:
    """Whether it is a heading, or a gradebook's own row."""
    return bool(_headed([cell]) or _NOBODY.fullmatch(_plain(cell).rstrip("0123456789.,: ")))


def _is_name(cell: str) -> bool:
    """Whether it is written as a name is, unlike a note, a login, a mark or a group."""
    words = cell.split()
    lettered = any(map(str.isalpha, cell)) and not re.search(r"[\d@_]", cell)
    letter = len(cell) == 1 and cell.isascii()
    return lettered and not letter and len(words) < 6 and not words[-1].islower()


def _leading(rows: Sequence[Sequence[str]]) -> list[int]:
    """With no headings: the first column that has words, and only if it reads as names."""
    for column in range(max(map(len, rows), default=0)):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        if any(char.isalpha() for cell in cells for char in cell):
            repeated = len(cells) > 3 and len(set(cells)) <= 2
            return [column] if 2 * sum(map(_is_name, cells)) > len(cells) and not repeated else []
    return []

"""What was read in a class list, for the teacher to check and change."""

from collections.abc import Collection, Sequence
from itertools import count

from pigpig.engine import BadInput
from pigpig.engine.together import MAX_SEATS
from pigpig.files.class_list import read_class_list
from pigpig.messages import Text, _, ngettext, paragraph
from pigpig.presenter.room_json import Json
from pigpig.record.names import MAX_NAME, likeness, new_name


def preview(
    text: str,
    columns: Sequence[int] | None = None,
    across: bool | None = None,
    flipped: Collection[int] = (),
) -> Json:
    """The `names` that a list comes to, unless there is a `problem`. It shows no other column.

    The other arguments overrule its guesses: `flipped` are the rows to take or leave instead.
    """
    table = read_class_list(text)
    filled, headings = table.filled, dict(enumerate(table.headings))
    picked = dict.fromkeys(table.columns if columns is None else columns)
    columns = [column for column in picked if column in filled]
    across = table.across if across is None else across
    names: dict[str, str] = {}
    rows, cut, unnamed = [], 0, 0
    for id, (cell, pupil) in enumerate(table.entries(columns, across)):
        try:
            name = new_name(cell[:MAX_NAME])
        except BadInput:
            unnamed += pupil
            continue
        if ticked := pupil != (id in flipped):
            numbered = (f"{name[: MAX_NAME - 4].rstrip()} {n}" for n in count(2))
            while likeness(name) in names and len(names) <= MAX_SEATS:
                name = next(numbered)
            names[likeness(name)] = name
            cut += len(cell) > MAX_NAME
        rows.append({"id": id, "name": name, "ticked": ticked})
    labels = [
        {"id": id, "label": headings.get(id, "")[:MAX_NAME] or _("Column {number}", number=id + 1)}
        for id in filled
    ]
    chosen = bool(columns or across)
    return {
        "names": list(names.values()),
        "rows": rows,
        "offered": labels if len(filled) > 1 or (filled and not chosen) else [],
        "columns": columns,
        "across": across,
        "note": _note(unnamed if chosen else 0, cut),
        "problem": _problem(sum(bool(row["ticked"]) for row in rows), chosen) if filled else None,
    }


def _note(unnamed: int, cut: int) -> Text:
    empty = ngettext(
        "{count:,} row has no name there.", "{count:,} rows have no name there.", unnamed
    )
    long = ngettext(
        "{count:,} name is cut to {most} characters.",
        "{count:,} names are cut to {most} characters.",
        cut,
        most=MAX_NAME,
    )
    return paragraph(empty if unnamed else None, long if cut else None)


def _problem(names: int, chosen: bool) -> Text | None:
    if not chosen:
        return _("Tick the columns that hold the names.")
    if not names:
        return _("No name is ticked. Tick some, or clear the list.")
    too_many = ngettext(
        "That is {count:,} name, and a game seats {most}. Paste fewer.",
        "That is {count:,} names, and a game seats {most}. Paste fewer.",
        names,
        most=MAX_SEATS,
    )
    return too_many if names > MAX_SEATS else None

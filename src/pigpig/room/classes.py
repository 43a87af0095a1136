"""The list of names for an all-together game on one screen."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from pigpig.engine import BadInput
from pigpig.engine.together import MAX_SEATS
from pigpig.files.class_list import read_class_list
from pigpig.messages import ngettext
from pigpig.record.names import MAX_NAME, likeness, new_name

SAME_CLASS = 0.75  # The share of names that two lists of one class have in common.


def pasted_names(text: str) -> list[str]:
    """The names in a class list, cut to length, and numbered where they repeat."""
    listed = read_class_list(text)
    if len(listed) > MAX_SEATS:
        raise BadInput(
            ngettext(
                "That is {count:,} name, and a game seats {most}. Paste fewer.",
                "That is {count:,} names, and a game seats {most}. Paste fewer.",
                len(listed),
                most=MAX_SEATS,
            )
        )
    names: dict[str, str] = {}
    for typed in listed:
        with suppress(BadInput):  # A cell with nothing to see in it.
            name = new_name(typed[:MAX_NAME])
            numbered = (f"{name[: MAX_NAME - 4].rstrip()} {number}" for number in count(2))
            while likeness(name) in names:
                name = next(numbered)
            names[likeness(name)] = name
    return list(names.values())


def same_class(names: Sequence[str], others: Sequence[str]) -> bool:
    """Whether two lists are of one class, though a few may be absent or new."""
    ours, theirs = ({likeness(name) for name in each if name} for each in (names, others))
    return bool(ours) and len(ours & theirs) >= SAME_CLASS * max(len(ours), len(theirs))

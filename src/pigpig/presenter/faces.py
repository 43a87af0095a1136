"""What is said about a die with faces of its own."""

from collections.abc import Sequence

from pigpig.engine.faces import NAMES, Die, Face
from pigpig.messages import Text, _, series
from pigpig.record import Setup

_EFFECTS = {
    "double": _("Double doubles this turn's points, and adds at least 2."),
    "bank": _("Bank adds 1 and banks this turn's points, and you go on."),
    "half": _("Half banks half of this turn's points. The rest is gone, and your turn is over."),
    "bust": _("Bust ends your turn: this turn's points are gone!"),
    "wipe": _("Wipe ends your turn, and your banked points are gone too!"),
}


def face_name(face: Face) -> Text:
    """A face, as its number or its word."""
    return str(face) if isinstance(face, int) else NAMES[face]


def listed(die: Die) -> Text:
    """All of a die's faces."""
    return series(map(face_name, die))


def effects(die: Sequence[int | str]) -> list[Text]:
    """What each kind of face on this die does, in a child's words."""
    numbers = any(isinstance(face, int) for face in die)
    adds = [_("A number is added to this turn's points.")] * numbers
    return [*adds, *(effect for face, effect in _EFFECTS.items() if face in die)]


def who_rolls_what(setup: Setup) -> list[Text]:
    """The dice at this table that have faces of their own."""
    shared = setup.rules.faces
    return [
        *([_("The table's die: {faces}.", faces=listed(shared))] if shared else []),
        *(
            _("{name}'s die: {faces}.", name=name, faces=listed(die))
            for name, die in zip(setup.names, setup.own_dice, strict=False)
            if die
        ),
    ]

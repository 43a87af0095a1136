"""A die with faces of its own, read from a list or from what a person typed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, cast

from pigpig.engine.errors import BadInput
from pigpig.messages import _, alternatives, pgettext

MIN_FACES, MAX_FACES = 2, 20
MAX_FACE = 100

Face = int | Literal["double", "bank", "half", "bust", "wipe"]
Die = tuple[Face, ...]
OwnDice = tuple[Die | None, ...]
"""Each seat's own die, or None for the table's dice. It is empty if nobody has one."""
AnyDie = Iterable[int | str]
AnyDice = Sequence[AnyDie | None] | None

SCORING, ENDING = ("double", "bank"), ("half", "bust", "wipe")
PLAIN: Die = ("bust", 2, 3, 4, 5, 6)
NAMES = {
    "double": pgettext("a die's face", "double"),
    "bank": pgettext("a die's face", "bank"),
    "half": pgettext("a die's face", "half"),
    "bust": pgettext("a die's face", "bust"),
    "wipe": pgettext("a die's face", "wipe"),
}

_TYPED = re.compile(r"""[^\s,;，；、()\[\]{}"'“”„‘’]+""")


def read_die(given: object) -> Die:
    """The die with these faces, such as `["bust", 2, 3]` or `"Bust; 2; 3"`. Raises `BadInput`."""
    if isinstance(given, str):
        given = (found[0] for found in _TYPED.finditer(given))
    if not isinstance(given, Iterable) or isinstance(given, Mapping | bytes):
        raise BadInput(_("A die is a list of faces, such as {example}.", example=written(PLAIN)))
    die = tuple(map(_face, islice(given, MAX_FACES + 1)))
    if len(die) < MIN_FACES:
        raise BadInput(_("This die has too few faces. Give it {low} or more.", low=MIN_FACES))
    if len(die) > MAX_FACES:
        raise BadInput(_("This die has too many faces. Give it {high} at most.", high=MAX_FACES))
    if all(face in ENDING for face in die):
        lacking = alternatives(NAMES[face] for face in SCORING)
        raise BadInput(_("This die cannot score. Add a number, {faces}.", faces=lacking))
    if not any(face in ENDING for face in die):
        lacking = alternatives(NAMES[face] for face in ENDING)
        raise BadInput(_("This die cannot end a turn. Add {faces}.", faces=lacking))
    return die


def read_dice(given: AnyDice, players: int) -> OwnDice:
    """Each player's own die, or None. Raises `BadInput`."""
    if given is None or (isinstance(given, tuple) and not given):
        return ()
    if not isinstance(given, list | tuple) or len(given) != players:
        raise BadInput(
            _("Give a list of {players} dice, with None for the table's dice.", players=players)
        )
    dice = tuple(None if die is None else read_die(die) for die in given)
    return dice if any(dice) else ()


def written(die: Die) -> str:
    """A die as `--die` takes it."""
    return ",".join(map(str, die))


def _face(given: Any) -> Face:
    face = given.item() if hasattr(given, "item") else given  # numpy's.
    if isinstance(face, str) and len(words := _TYPED.findall(face.lower())) == 1:
        face = int(words[0]) if re.fullmatch(r"[+-]?\d{1,9}", words[0]) else words[0]
    if isinstance(face, float) and face.is_integer():
        face = int(face)
    if face in SCORING + ENDING or (type(face) is int and 1 <= face <= MAX_FACE):
        return cast(Face, face)
    huge = isinstance(face, int) and abs(face) > 10**20
    raise BadInput(
        _(
            "A die cannot have the face {face}. Use a number from 1 to {high}, {faces}.",
            face="99999…" if huge else f"{face!r:.40}",
            high=MAX_FACE,
            faces=alternatives(SCORING + ENDING),
        )
    )

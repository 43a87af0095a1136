"""What a pig can wear, and what earns it. Nothing earned is ever lost by staying away."""

from typing import Literal, NamedTuple

from pigpig.engine import BadInput
from pigpig.messages import Message, _, pgettext

PIGS = 10  # How many coats and hats are free.
HAT_STEP = 100  # A pig's number, which is stored, holds its coat and its hat.

Feat = Literal["stars", "streak", "run"]
Part = Literal["coat", "hat"]


class Feats(NamedTuple):
    """A player's stars in all, their longest streak, and their best run of puzzles."""

    stars: int = 0
    streak: int = 0
    run: int = 0


class Item(NamedTuple):
    """A coat or a hat. `number` names its drawing, and is stored, so it never changes."""

    part: Part
    number: int
    name: Message
    feat: Feat = "stars"
    needs: int = 0

    def earned(self, feats: Feats) -> bool:
        """Whether a player with these feats may wear it."""
        return bool(getattr(feats, self.feat) >= self.needs)


_FREE_COATS = (
    pgettext("a colour", "Pink"),
    pgettext("a colour", "Sky"),
    pgettext("a colour", "Lemon"),
    pgettext("a colour", "Apple"),
    pgettext("a colour", "Lilac"),
    pgettext("a colour", "Peach"),
    pgettext("a colour", "Mint"),
    pgettext("a colour", "Cream"),
    pgettext("a colour", "Coral"),
    pgettext("a colour", "Slate"),
)
_FREE_HATS = (
    _("No hat"),
    _("Cap"),
    pgettext("a hat", "Bow"),
    _("Party hat"),
    _("Daisy"),
    _("Top hat"),
    _("Bobble hat"),
    _("Sprout"),
    _("Pirate hat"),
    _("Cowboy hat"),
)

PRIZES = (
    Item("hat", 10, _("Chef's hat"), "stars", 1),
    Item("coat", 10, pgettext("a colour", "Lime"), "stars", 3),
    Item("hat", 11, _("Viking helmet"), "stars", 6),
    Item("coat", 16, pgettext("a colour", "Blueberry"), "stars", 9),
    Item("hat", 12, _("Wizard's hat"), "stars", 12),
    Item("coat", 11, pgettext("a colour", "Gold"), "stars", 15),
    Item("hat", 13, _("Propeller cap"), "streak", 2),
    Item("coat", 13, pgettext("a colour", "Tangerine"), "streak", 3),
    Item("hat", 14, _("Rainbow"), "streak", 7),
    Item("coat", 12, pgettext("a colour", "Lagoon"), "streak", 14),
    Item("hat", 15, _("Flame"), "streak", 30),
    Item("coat", 14, pgettext("a colour", "Toffee"), "run", 3),
    Item("hat", 16, _("Detective's hat"), "run", 6),
    Item("coat", 15, pgettext("a colour", "Bubblegum"), "run", 9),
    Item("hat", 17, _("Scholar's cap"), "run", 12),
    Item("coat", 17, pgettext("a colour", "Snow"), "run", 16),
    Item("hat", 18, _("Unicorn horn"), "run", 20),
)
ITEMS = (
    *(Item("coat", number, name) for number, name in enumerate(_FREE_COATS)),
    *(Item("hat", number, name) for number, name in enumerate(_FREE_HATS)),
    *PRIZES,
)


def pig_in(coat: int, hat: int) -> int:
    """The number of the pig with this coat and hat. The first ten wear their coat's own hat."""
    return coat if coat == hat < PIGS else coat + HAT_STEP * (hat + 1)


OUTFITS = {
    pig_in(coat.number, hat.number): (coat, hat)
    for coat in ITEMS
    for hat in ITEMS
    if (coat.part, hat.part) == ("coat", "hat")
}


def check_pig(pig: int | None) -> int | None:
    """The choice of pig, if any. Raises `BadInput` if there is no such pig."""
    if pig is not None and pig not in OUTFITS:
        raise BadInput(_("There is no such pig. Choose one from My pig."))
    return pig


def can_wear(pig: int, feats: Feats) -> bool:
    """Whether there is such a pig, and all that it wears is earned."""
    return pig in OUTFITS and all(item.earned(feats) for item in OUTFITS[pig])


def newly_earned(before: Feats, after: Feats) -> list[Item]:
    """The prizes that the step between these feats has won."""
    return [item for item in PRIZES if item.earned(after) and not item.earned(before)]

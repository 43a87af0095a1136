"""The things that a pig can wear, and how the rest are earned."""

from collections.abc import Iterable
from typing import Any

from pigpig.engine import BadInput
from pigpig.messages import Text, _, listing, ngettext
from pigpig.wardrobe import ITEMS, OUTFITS, PRIZES, Feats, Item, check_pig, pig_in


def wardrobe(pig: int, feats: Feats) -> dict[str, Any]:
    """Every coat and hat, each on the pig that choosing it would make."""
    coat, hat = OUTFITS.get(pig, OUTFITS[0])

    def shown(item: Item) -> dict[str, Any]:
        pair = (item.number, hat.number) if item.part == "coat" else (coat.number, item.number)
        lock = {"feat": item.feat, "needs": item.needs, "text": _how(item, feats)}
        return {
            "id": item.name.text,
            "name": item.name,
            "pig": pig_in(*pair),
            "lock": None if item.earned(feats) else lock,
        }

    return {
        "pig": pig,
        "coats": [shown(item) for item in ITEMS if item.part == "coat"],
        "hats": [shown(item) for item in ITEMS if item.part == "hat"],
        "feats": [
            {"feat": "stars", "count": feats.stars, "label": _("stars")},
            {"feat": "streak", "count": feats.streak, "label": _("best streak")},
            {"feat": "run", "count": feats.run, "label": _("best run")},
        ],
    }


def prizes(feats: Feats) -> list[str]:
    """The ids of the things that these feats have earned."""
    return [item.name.text for item in PRIZES if item.earned(feats)]


def check_wearable(pig: int, worn: int, feats: Feats) -> None:
    """Raise `BadInput` unless all that this pig wears is earned, or is being worn already."""
    check_pig(pig)
    for item in OUTFITS[pig]:
        if not item.earned(feats) and item not in OUTFITS.get(worn, ()):
            raise BadInput(_how(item, feats))


def announcement(items: Iterable[Item]) -> list[Text]:
    """A line about new prizes, if there are any."""
    names = [
        _("{colour} coat", colour=each.name) if each.part == "coat" else each.name for each in items
    ]
    return [_("New for your pig: {prizes}!", prizes=listing(names))] if names else []


def _how(item: Item, feats: Feats) -> Text:
    task = {
        "stars": ngettext(
            "{prize}: win a star from the monsters. You have {have}.",
            "{prize}: win {count} stars from the monsters. You have {have}.",
            item.needs,
        ),
        "streak": ngettext(
            "{prize}: finish the daily game. Your best is {have}.",
            "{prize}: finish the daily game {count} days running. Your best is {have}.",
            item.needs,
        ),
        "run": ngettext(
            "{prize}: solve a puzzle. Your best is {have}.",
            "{prize}: solve {count} puzzles in a row. Your best is {have}.",
            item.needs,
        ),
    }
    return task[item.feat].given(prize=item.name, have=getattr(feats, item.feat))

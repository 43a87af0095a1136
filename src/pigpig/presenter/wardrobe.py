"""The things that a pig can wear, and how the rest are earned."""

from collections.abc import Iterable
from typing import Any

from pigpig.engine import BadInput
from pigpig.presenter.room_json import check_pig
from pigpig.presenter.words import listing
from pigpig.table.wardrobe import ITEMS, OUTFITS, PRIZES, Feats, Item, pig_in


def wardrobe(pig: int, feats: Feats) -> dict[str, Any]:
    """Every coat and hat, each on the pig that choosing it would make."""
    coat, hat = OUTFITS.get(pig, OUTFITS[0])

    def shown(item: Item) -> dict[str, Any]:
        pair = (item.number, hat.number) if item.part == "coat" else (coat.number, item.number)
        lock = {"feat": item.feat, "needs": item.needs, "text": _how(item, feats)}
        return {
            "name": item.name,
            "pig": pig_in(*pair),
            "lock": None if item.earned(feats) else lock,
        }

    return {
        "pig": pig,
        "coats": [shown(item) for item in ITEMS if item.part == "coat"],
        "hats": [shown(item) for item in ITEMS if item.part == "hat"],
        "feats": [
            {"feat": "stars", "count": feats.stars, "label": "stars"},
            {"feat": "streak", "count": feats.streak, "label": "best streak"},
            {"feat": "run", "count": feats.run, "label": "best run"},
        ],
    }


def prizes(feats: Feats) -> list[str]:
    """The names of the things that these feats have earned."""
    return [item.name for item in PRIZES if item.earned(feats)]


def check_wearable(pig: int, worn: int, feats: Feats) -> None:
    """Raise `BadInput` unless all that this pig wears is earned, or is being worn already."""
    check_pig(pig)
    for item in OUTFITS[pig]:
        if not item.earned(feats) and item not in OUTFITS.get(worn, ()):
            raise BadInput(_how(item, feats))


def announcement(items: Iterable[Item]) -> list[str]:
    """A line about new prizes, if there are any."""
    names = [f"{item.name}{' coat' * (item.part == 'coat')}" for item in items]
    return [f"New for your pig: {listing(names)}!"] if names else []


def _how(item: Item, feats: Feats) -> str:
    stars = "a star" if item.needs == 1 else f"{item.needs} stars"
    task = {
        "stars": f"win {stars} from the monsters. You have {feats.stars}",
        "streak": f"finish the daily game {item.needs} days running. Your best is {feats.streak}",
        "run": f"solve {item.needs} puzzles in a row. Your best is {feats.run}",
    }
    return f"{item.name}: {task[item.feat]}."

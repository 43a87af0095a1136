"""What the page's "Make a die" offers, and what it says about a die."""

from collections.abc import Sequence

from pigpig.engine import Rules
from pigpig.engine.faces import ENDING, MAX_FACE, MAX_FACES, MIN_FACES, PLAIN, SCORING, Die
from pigpig.messages import Text, _, ngettext, pgettext
from pigpig.presenter.faces import effects
from pigpig.presenter.room_json import Json

YARDSTICK = Rules.preset("classic", goal=40)
"""The race in which every die is measured. It is short, so that the app solves it at once."""

READY_MADE: dict[Die, Text] = {
    PLAIN: pgettext("a die's name", "Plain"),
    ("half", "bank", 3, 4, 5, 6): pgettext("a die's name", "Kind, for a small child"),
    ("bust", 4, 4, 4, 4, 4): pgettext("a die's name", "Steady"),
    ("bust", 1, 1, 1, 1, 16): pgettext("a die's name", "Jackpot"),
    ("bust", "bust", 5, 8, "double", "double"): pgettext("a die's name", "Doubler"),
    ("wipe", 4, 5, 6, 7, 8): pgettext("a die's name", "Tightrope"),
}


def shelf(name: str, kept: Sequence[Die]) -> Json:
    """A player's dice, the ready-made ones, and what a die may be made of."""
    return {
        "name": name,
        "kept": kept,
        "ready": [{"name": called, "faces": die} for die, called in READY_MADE.items()],
        "effects": {"number": effects([1])[0]}
        | {face: effects([face])[0] for face in SCORING + ENDING},
        "faces": [MIN_FACES, MAX_FACES],
        "max_face": MAX_FACE,
        "goal": YARDSTICK.goal,
    }


def risk(die: Die) -> Text:
    """How often a roll goes wrong."""
    wrong = sum(face in ENDING for face in die)
    return ngettext(
        "{count} roll in {faces} goes wrong.",
        "{count} rolls in {faces} go wrong.",
        wrong,
        faces=len(die),
    )


def worth(chance: float) -> Text:
    """How often a die beats the plain one."""
    games = round(100 * chance)
    if games == 0:
        return _("It beats the plain die in fewer than 1 game in 100.")
    if games == 100:
        return _("It beats the plain die in more than 99 games in 100.")
    return ngettext(
        "It beats the plain die in {count} game in 100.",
        "It beats the plain die in {count} games in 100.",
        games,
    )

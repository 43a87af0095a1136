"""What both the screen and the dialogue say round a game, and how typed dice are read."""

import re

from pigpig.engine import Faces, Rules
from pigpig.judging.play import odds_in
from pigpig.messages import Text, _, listing, paragraph, pgettext, series
from pigpig.presenter import coach, words
from pigpig.presenter.faces import face_name, who_rolls_what
from pigpig.record import Position
from pigpig.table import Table
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.language import translate, translating

_LETTERS = {
    "h": pgettext("the key for Hold", "h"),
    "u": pgettext("the key for Undo", "u"),
    "i": pgettext("the key for Hint", "i"),
    "c": pgettext("the key for The chances", "c"),
}
_DICE_KEYS = Keys(r=pgettext("the key for Roll", "r"), **_LETTERS)
_COIN_KEYS = Keys(r=pgettext("the key for Flip", "f"), **_LETTERS)


def move_keys(coin: bool) -> Keys:
    """The letters of a game, and of a puzzle."""
    return _COIN_KEYS if coin else _DICE_KEYS


def moves(rules: Rules) -> dict[str, Text]:
    """The two moves, by their keys."""
    return {"r": words.button(rules), "h": words.button(rules, "hold")}


def rules_name(name: str) -> Text:
    """In English, the word that `--rules` takes. That would mean nothing in other languages."""
    return words.label(name) if translating() else name


def chances(table: Table) -> list[str]:
    """Each seat's chance of winning, if the coach is on. An estimate is marked with ~."""
    if not table.record.setup.coach or table.position.roll_off:
        return []
    odds = odds_in(table.record.game)
    return [
        ("" if odds.exact else "~") + translate(coach.percentage(chance, 0))
        for chance in odds.chances
    ]


def opening_notes(table: Table) -> list[Text]:
    """What players should know before the first roll."""
    setup = table.record.setup
    notes, deciding = who_rolls_what(setup), table.position.roll_off and setup.own_dice
    if setup.fair_starts and not deciding:
        from pigpig.analysis import fair_start

        first = next((game.seat for game, *rest in table.position.line()), table.position.game.seat)
        fair = fair_start(setup.rules, len(setup.seats), dice=setup.own_dice, first=first)
        order = _(
            "Fair starts, in playing order: {points}.", points=series(setup.fair_starts_for(first))
        )
        even = words.fairness(fair.points, fair.chances, fair.exact, setup.rules.goal)
        notes.append(paragraph(order, words.ON_TOP if any(setup.head_starts) else even))
    if setup.coach:
        estimates = _("Those marked ~ are estimates.") if len(setup.seats) > 2 else None
        assume = _("The coach's chances assume that everyone plays their best.")
        notes.append(paragraph(assume, estimates))
    if setup.dice.source == "real":
        notes.append(how_to_type(table.position))
    return notes


def how_to_type(position: Position) -> Text:
    """What to do with real dice."""
    rules, dice = position.rules, position.dice_needed
    if rules.faces:
        keys = (_("[{key}] {face}", key=n, face=face_name(f)) for n, f in enumerate(rules.faces, 1))
        return _("Roll your own die, then type {keys}.", keys=series(keys))
    if rules.coin:
        return _("Flip your own coin, then type 1 for tails or 2 for heads.")
    if dice == 1:
        return _(
            "Roll your own die, then type what it shows, from 1 to {sides}.", sides=rules.sides
        )
    example = " ".join("21212"[:dice])
    return _(
        "Roll your own dice, then type each one, from 1 to {sides}, like {example}.",
        sides=rules.sides,
        example=example,
    )


def read_faces(text: str, sides: int) -> Faces | None:
    """Faces as people type them: `3,4`, `3 4`, or `heads`. None if that is not what they are."""
    coin = {"t": "1", "tails": "1", "h": "2", "heads": "2"} if sides == 2 else {}
    if coin:
        coin = {translate(_("tails")).lower(): "1", translate(_("heads")).lower(): "2", **coin}
    parts = [coin.get(part, part) for part in re.findall(r"[^\s,;+&，、]+", text.lower())]
    joins = ("and", translate(listing(["", ""])).strip())
    parts = [part for part in parts if part not in joins]
    if not parts or not all(part.isdecimal() and len(part) < 9 for part in parts):
        return None
    return tuple(map(int, parts))

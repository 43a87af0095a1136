"""What both the screen and the dialogue say round a game, and how typed dice are read."""

import re

from pigpig.engine import Faces
from pigpig.presenter import coach, words
from pigpig.record import Position
from pigpig.table import Table


def chances(table: Table) -> list[str]:
    """Each seat's chance of winning, if the coach is on. An estimate is marked with ~."""
    if not table.record.setup.coach or table.position.roll_off:
        return []
    odds = coach.odds_in(table.record.game)
    return [("" if odds.exact else "~") + coach.percent(chance, 0) for chance in odds.chances]


def opening_notes(table: Table) -> list[str]:
    """What players should know before the first roll."""
    setup = table.record.setup
    notes = []
    if setup.fair_starts:
        from pigpig.analysis import fair_start

        fair = fair_start(setup.rules, len(setup.seats))
        order = f"Fair starts, in playing order: {', '.join(map(str, setup.fair_starts))}."
        even = words.fairness(fair, setup.rules.goal)
        notes.append(f"{order} {words.ON_TOP if any(setup.head_starts) else even}")
    if setup.coach:
        estimates = " Those marked ~ are estimates." if len(setup.seats) > 2 else ""
        notes.append(f"The coach's chances assume that everyone plays their best.{estimates}")
    if setup.dice.source == "real":
        notes.append(how_to_type(table.position))
    return notes


def how_to_type(position: Position) -> str:
    """What to do with real dice."""
    rules, dice = position.setup.rules, position.dice_needed
    if rules.coin:
        return "Flip your own coin, then type 1 for tails or 2 for heads."
    if dice == 1:
        return f"Roll your own die, then type what it shows, from 1 to {rules.sides}."
    example = " ".join("21212"[:dice])
    return f"Roll your own dice, then type each one, from 1 to {rules.sides}, like {example}."


def read_faces(text: str, sides: int) -> Faces | None:
    """Faces as people type them: `3,4`, `3 4`, or `heads`. None if that is not what they are."""
    coin = {"t": "1", "tails": "1", "h": "2", "heads": "2"} if sides == 2 else {}
    parts = [coin.get(part, part) for part in re.findall(r"[^\s,;+&]+", text.lower())]
    parts = [part for part in parts if part != "and"]
    if not parts or not all(part.isdecimal() and len(part) < 9 for part in parts):
        return None
    return tuple(map(int, parts))

"""Every roll and choice of a class's games, as a spreadsheet's rows."""

from collections.abc import Iterator, Sequence

from pigpig.record.together import TogetherRecord
from pigpig.record.together.position import Step

Row = tuple[object, ...]


def rows(records: Sequence[TogetherRecord]) -> Iterator[Row]:
    """A row for each roll, and then one for each choice made after it.

    Each die has a column, since a spreadsheet would take "3-4" for a date.
    """
    width = max(record.setup.rules.dice for record in records)
    dice = [f"die_{number}" for number in range(1, width + 1)]
    yield "game", "rules", "round", "roll", "event", *dice, "turn", "seat", "player", "banked"
    for number, record in enumerate(records, 1):
        for step in record.position.steps():
            before, faces = step.before, step.event.dice
            game = number, before.rules.name, before.round + 1
            for seat, choice in _choices(step) if record.setup.scored else ():
                banked = (before if choice == "stay" else step.after).scores[seat]
                player = seat + 1, record.names[seat], banked
                yield *game, step.rolls - bool(faces), choice, *[""] * width, before.turn, *player
            if faces:
                shown = *faces, *[""] * (width - len(faces))
                yield *game, step.rolls, step.outcome, *shown, step.after.turn, "", "", ""


def _choices(step: Step) -> list[tuple[int, str]]:
    event = step.event
    if event.kind == "hold":
        return [(seat, "no choice" if seat in event.silent else "hold") for seat in event.seats]
    stayed = event.kind == "roll" and step.before.can_hold
    return [(seat, "stay") for seat in step.before.still_in] if stayed else []

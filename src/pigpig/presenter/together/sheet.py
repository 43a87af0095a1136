"""Every roll and choice of a class's games, as a spreadsheet's rows."""

from collections.abc import Iterator, Sequence

from pigpig.record.together import TogetherRecord
from pigpig.record.together.position import Move

Row = tuple[object, ...]


def rows(records: Sequence[TogetherRecord]) -> Iterator[Row]:
    """A row for each roll, and then one for each choice made after it.

    Each die has a column, since a spreadsheet would take "3-4" for a date.
    """
    width = max(record.setup.rules.dice for record in records)
    dice = [f"die_{number}" for number in range(1, width + 1)]
    yield "game", "rules", "round", "roll", "event", *dice, "turn", "seat", "player", "banked"
    for number, record in enumerate(records, 1):
        for move in record.position.moves():
            before, faces = move.before, move.event.dice
            game = number, before.rules.name, before.round + 1
            for seat, choice in _choices(move) if record.setup.scored else ():
                banked = (before if choice == "stay" else move.after).scores[seat]
                player = seat + 1, record.names[seat], banked
                yield *game, move.rolls - bool(faces), choice, *[""] * width, before.turn, *player
            if faces:
                shown = *faces, *[""] * (width - len(faces))
                yield *game, move.rolls, move.outcome, *shown, move.after.turn, "", "", ""


def _choices(move: Move) -> list[tuple[int, str]]:
    event = move.event
    if event.kind == "hold":
        return [(seat, "no choice" if seat in event.silent else "hold") for seat in event.seats]
    stayed = event.kind == "roll" and move.before.can_hold
    return [(seat, "stay") for seat in move.before.still_in] if stayed else []

"""Going on with an all-together game, and going back."""

from collections.abc import Sequence

from pigpig.engine import BadInput, Faces
from pigpig.messages import _
from pigpig.record.together import Event, TogetherRecord


def settle(record: TogetherRecord, holding: Sequence[int], silent: Sequence[int]) -> TogetherRecord:
    """The game once these seats have held: some by choice, and the `silent` for want of one."""
    seats = tuple(sorted({*holding, *silent}))
    return record.after(Event("hold", seats=seats, silent=tuple(silent))) if seats else record


def roll(record: TogetherRecord, faces: Faces | None = None) -> TogetherRecord:
    """The game after the next roll that counts. Give `faces` with real dice, and only then."""
    before = record.game
    while True:
        fixed = record.position.next_dice()
        rolled = fixed or faces
        if rolled is None or (fixed and faces):
            raise BadInput(_("Faces are given with real dice, and only with real dice."))
        record = record.after(Event("roll", rolled))
        if not fixed or record.game != before:
            return record


def take_back(record: TogetherRecord) -> tuple[TogetherRecord, tuple[int, ...]]:
    """The game before it last went on, and the seats that had then chosen to hold.

    It must have a roll to take back.
    """
    latest, *earlier = (step for step in record.position.steps_back() if step.is_play)
    undone = [latest]
    for step in earlier if latest.event.kind == "roll" else ():
        set_aside = step.outcome == "again" and record.setup.dice.source != "real"
        if not set_aside and (step.event.kind != "hold" or step.ends_round):
            break
        undone.append(step)
    return record.after(*[Event("undo")] * len(undone)), undone[-1].event.seats

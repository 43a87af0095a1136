"""The round that a screen shows: the one under way, or else the one that has just ended."""

from itertools import takewhile
from typing import Literal

from pigpig.record.together import TogetherRecord

Stance = Literal["in", "held", "bust", "late", "empty"]


class Round:
    """`steps` are its rolls and holds, the latest first. `banked` is each holder's points."""

    def __init__(self, record: TogetherRecord) -> None:
        self.record, self.game = record, record.game
        played = (m for m in record.position.steps_back() if m.event.kind in ("roll", "hold"))
        latest = next(played, None)
        self.number = latest.before.round if latest else 0
        earlier = takewhile(lambda step: step.before.round == self.number, played)
        self.steps = [latest, *earlier] if latest else []
        self.ended = self.game.round > self.number
        self.banked = {seat: step.before.turn for step in self.steps for seat in step.event.seats}
        self.roll = next((step for step in self.steps if step.event.kind == "roll"), None)
        lost = latest and latest.outcome in ("bust", "wipe")
        self.lost = latest.before.still_in if latest and lost else ()

    def stance(self, seat: int) -> Stance:
        """How a seat stands in it."""
        if seat in self.game.empty:
            return "empty"
        if seat in self.banked:
            return "held"
        if seat in self.lost:
            return "bust"
        return "in" if seat in self.game.still_in and not self.ended else "late"

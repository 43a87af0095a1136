"""A whole all-together game so far."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pigpig.engine import Together
from pigpig.record.fields import now
from pigpig.record.together.position import Event, Position, Setup


class TogetherRecord(NamedTuple):
    """A game: `setup` and `events` are the truth, and `position` is replayed from them.

    `names` go by seat, and an empty seat's is "". They are in no event, so that a name which is
    changed or removed is gone. Games with one `class_id` make one lesson.
    """

    id: str
    started: str  # UTC, in ISO 8601.
    class_id: str
    names: tuple[str, ...]
    events: tuple[Event, ...]
    position: Position

    @classmethod
    def new(cls, id: str, class_id: str, names: Iterable[str], setup: Setup) -> TogetherRecord:
        """A game that starts now. Raises `BadInput` if the set-up makes none."""
        return cls(id, now(), class_id, tuple(names), (), Position.opening(setup))

    @property
    def setup(self) -> Setup:
        """What was settled before the first roll."""
        return self.position.setup

    @property
    def game(self) -> Together:
        """The engine's position."""
        return self.position.game

    @property
    def over(self) -> bool:
        """Whether the last round has ended."""
        return self.game.over

    def after(self, *events: Event) -> TogetherRecord:
        """The record with more events. Raises as `Position.after` does."""
        position = self.position
        for event in events:
            position = position.after(event)
        return self._replace(events=(*self.events, *events), position=position)


def sole_winner(winners: Sequence[int]) -> int | None:
    """The winner, unless there is a tie or none yet."""
    return winners[0] if len(winners) == 1 else None

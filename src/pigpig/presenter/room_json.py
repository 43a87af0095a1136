"""What every kind of room is shown with."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, Generic, Self

from pigpig.bots.monsters import monster_of
from pigpig.engine import Rules
from pigpig.engine.house import rules_to_data
from pigpig.record.room import Key
from pigpig.room.state import AnyState
from pigpig.wardrobe import PIGS

Json = dict[str, Any]


class View(ABC, Generic[AnyState]):
    """Describes a room, with no token, key or secret. It keeps what the room and record fix."""

    def __init__(self, state: AnyState) -> None:
        self.state = state

    @abstractmethod
    def of(self, key: Key = None, *, whole: bool = True) -> Json:
        """The documented fields, and under `page` what only the page needs, for this key's holder.

        Unless it must be `whole`, it may leave out what their screen does not show.
        """

    def audience(self, key: Key) -> Hashable:
        """A value that is equal for all who are shown the same."""
        return None

    def after(self, state: AnyState) -> Self:
        """The view of the next state. This one must not be used again."""
        if state.room is not self.state.room or state.record is not self.state.record:
            return type(self)(state)
        self.state = state
        return self


def look_of(bot: str | None) -> str:
    """The drawing that stands for a seat."""
    monster = monster_of(bot)
    return monster.name.lower() if monster else "robot" if bot else "pig"


def pigs_of(chosen: Sequence[int | None]) -> list[int]:
    """A different pig for each seat: the one chosen, or else the seat's own or the first spare."""
    pigs = {
        seat: pig for seat, pig in enumerate(chosen) if pig is not None and pig not in chosen[:seat]
    }
    for seat in range(len(chosen)):
        spare = (pig for pig in (seat, *range(PIGS)) if pig not in pigs.values())
        pigs.setdefault(seat, next(spare, seat) % PIGS)
    return [pigs[seat] for seat in range(len(chosen))]


def house_of(rules: Rules) -> Json:
    """The rules as the page's form for house rules holds them."""
    data = {"doubles_force_roll": False} | rules_to_data(rules)
    return {key: value for key, value in data.items() if key != "goal"}

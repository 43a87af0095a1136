"""What a backup holds besides games and pigs. To add to it, add a line to `PARTS`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pigpig.messages import Message, ngettext
from pigpig.record.format import AdventureClaim
from pigpig.record.run import Run
from pigpig.store.adventures import AdventureStore
from pigpig.store.database import Database
from pigpig.store.dice import DiceStore, Kept
from pigpig.store.runs import RunStore
from pigpig.store.workshops import Work, WorkshopStore


class Things(Protocol):
    """One owner's things of one kind."""

    def all(self) -> Sequence[Any]:
        """Every one of them."""

    def add(self, thing: Any, /) -> bool:
        """Take one from a backup, losing nothing that is here. Say whether anything changed."""


class Part(NamedTuple):
    """A list in a backup. Its `table` has an `owner` column, and `counted` words how many."""

    table: str
    shape: Any
    store: Callable[[Database, str], Things]
    counted: Callable[[int], Message]


PARTS = {  # By their keys in the file.
    "runs": Part(
        "runs",
        Run,
        RunStore,
        lambda n: ngettext("{count:,} run of puzzles", "{count:,} runs of puzzles", n),
    ),
    "adventures": Part(
        "adventures",
        AdventureClaim,
        AdventureStore,
        lambda n: ngettext("{count:,} adventure", "{count:,} adventures", n),
    ),
    "dice": Part(
        "kept_dice", Kept, DiceStore, lambda n: ngettext("{count:,} die", "{count:,} dice", n)
    ),
    "workshops": Part(
        "workshops", Work, WorkshopStore, lambda n: ngettext("{count:,} bot", "{count:,} bots", n)
    ),
}


def counted(counts: Mapping[str, int]) -> list[Message]:
    """So many of each part, in words."""
    return [part.counted(counts[key]) for key, part in PARTS.items() if counts.get(key)]

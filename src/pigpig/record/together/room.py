"""An all-together room as it is stored."""

from typing import Literal, NamedTuple

from pigpig.engine import Rules
from pigpig.record.room import Member

Choice = Literal["stay", "hold"]


class Options(NamedTuple):
    """What the host has chosen to play. Without `seconds`, only the host moves the game on."""

    rules: Rules
    rounds: int
    safe_start: bool
    seconds: float | None = None
    real_dice: bool = False


class TogetherRoom(NamedTuple):
    """In a `shared` room everyone has a device; in the others, the host taps for all.

    A `host` who plays is also one of the `members`. Those go by seat, and an empty seat's has
    `left`. `changes` counts everything but choices, and `roll` the times that a game went on.
    """

    code: str
    shared: bool
    owner: str
    class_id: str
    options: Options
    host: Member
    members: tuple[Member, ...]
    game: str | None = None
    changes: int = 0
    roll: int = 0
    locked: bool = False
    paused: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        """By seat; "" for an empty one, or for the one seat of a game without names."""
        return tuple(member.name for member in self.members)

    @property
    def on_page(self) -> bool:
        """Whether there are people on the page here, rather than scripts alone."""
        return any(member.browser for member in (self.host, *self.members))

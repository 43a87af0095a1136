"""A room as it is stored: who has a seat, and what they have chosen to play."""

from collections.abc import Sequence
from typing import NamedTuple

from pigpig.engine import Rules
from pigpig.record.setup import Seat

PIGS = 10  # How many coats and hats there are to choose from.


class Member(NamedTuple):
    """Whoever has a seat. `id` is public, and stays the same when the seats move up.

    `key` is the hash of a person's token; a bot has none. `browser` is the owner of the browser
    that has claimed the seat; a script has none.
    """

    id: int
    name: str
    key: str | None = None
    bot: str | None = None
    left: bool = False
    browser: str | None = None
    pig: int | None = None
    head_start: int = 0


class Room(NamedTuple):
    """Anyone with the code can join a `shared` one; the others live on one device.

    `changes` counts all that has happened here but for the present game's events. `note` says
    how even that game's fair starts leave it. `host` is the id of whoever took over from an idle
    host, and `first` the seat that starts the next game from the lobby.
    """

    code: str
    shared: bool
    owner: str
    rules: Rules
    members: tuple[Member, ...]
    fair: bool = False
    note: str | None = None
    game: str | None = None
    changes: int = 0
    host: int | None = None
    first: int = 0

    @property
    def on_page(self) -> bool:
        """Whether it is a shared room of people on the page, rather than of scripts alone."""
        return self.shared and any(member.browser for member in self.members)


class Entry(NamedTuple):
    """One line in a browser's list of games. A lobby has no `id`, and an old game no `room`."""

    id: str | None
    room: Room | None
    shared: bool
    touched: float
    seats: Sequence[Seat]
    pigs: Sequence[int | None]
    scores: Sequence[int]
    winner: int | None
    level: int | None
    stars: int | None
    rules: str

    @property
    def deletable(self) -> bool:
        """Whether it may be given up. Not a daily game, or the next try would be the first."""
        going = self.room is not None and self.winner is None
        return going and not self.shared and self.id is not None and self.rules != "daily"

    @classmethod
    def of_lobby(cls, room: Room, touched: float) -> "Entry":
        """The line for a room that is waiting to start."""
        seats, pigs = [Seat(m.name, m.bot) for m in room.members], [m.pig for m in room.members]
        unplayed = [0] * len(seats), None, None, None
        return cls(None, room, True, touched, seats, pigs, *unplayed, room.rules.name)

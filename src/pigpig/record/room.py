"""A room as it is stored: who has a seat, and what they have chosen to play."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pigpig.engine import Rules
from pigpig.record.setup import Seat

CODE_LENGTH = 4  # Of a shared room.

Key = str | None  # The hash of a person's token.
SCREEN = "screen"  # The key of whoever holds the secret in the big screen's link.
Choice = Literal["stay", "hold"]


class Member(NamedTuple):
    """Whoever has a seat. `id` is public, and stays the same when the seats move up.

    A bot has no `key`. `browser` is the owner of the browser that has claimed the seat; a script
    has none.
    """

    id: int
    name: str
    key: Key = None
    bot: str | None = None
    left: bool = False
    browser: str | None = None
    pig: int | None = None
    head_start: int = 0
    die: str | None = None  # Their own, as `read_die` takes it.


class TurnOptions(NamedTuple):
    """`first` is the seat that starts the next game from the lobby.

    `chances` are those that fair starts leave each place: an estimate, unless `exact`. A room
    stored in format 1 or 2 has a `note` instead, which says as much in English. `reopened` is
    why Play again led to the lobby.
    """

    fair: bool = False
    chances: Sequence[float] = ()
    exact: bool = True
    note: str | None = None
    first: int = 0
    reopened: Literal["left", "came"] | None = None


class TogetherOptions(NamedTuple):
    """Without `seconds`, only the host moves the game on. `roll` counts the times that it did.

    `won` has the ids of those who won the game before this one.
    """

    class_id: str
    rounds: int
    safe_start: bool
    seconds: float | None = None
    real_dice: bool = False
    paused: bool = False
    roll: int = 0
    won: Sequence[int] = ()


OPTIONS: dict[str, Any] = {"turns": TurnOptions, "together": TogetherOptions}  # By kind of room.
Options = TypeVar("Options", bound=Any)


class Room(NamedTuple, Generic[Options]):
    """Anyone with the code can join a `shared` one; the others live on one device.

    `options` is all that only its `kind` needs. A `moderator` is a host who has no seat. Without
    one the first person is host, unless `host` is the id of someone who took over. `changes` is
    what `seq` counts from. `latecomers` get their seats when the lobby next opens.
    """

    kind: str
    rules: Rules
    options: Options
    members: tuple[Member, ...]
    moderator: Member | None = None
    shared: bool = True
    code: str = ""
    owner: str = ""
    game: str | None = None
    changes: int = 0
    host: int | None = None
    locked: bool = False
    latecomers: tuple[Member, ...] = ()

    @property
    def resting(self) -> bool:
        """Whether it has given up its code. It is stored under that, made longer."""
        return self.shared and len(self.code) > CODE_LENGTH

    @property
    def address(self) -> str:
        """The code by which its own players find it."""
        return self.code[:CODE_LENGTH] if self.shared else self.code

    @property
    def people(self) -> tuple[Member, ...]:
        """The members, after any moderator."""
        return (self.moderator, *self.members) if self.moderator else self.members

    @property
    def founder(self) -> Member | None:
        """Whoever made the room; or once they have left, the next person."""
        return next((member for member in self.people if member.key and not member.left), None)

    @property
    def names(self) -> tuple[str, ...]:
        """By seat; "" for an empty one, or for the one seat of a game without names."""
        return tuple(member.name for member in self.members)

    @property
    def on_page(self) -> bool:
        """Whether anyone has come by the page, rather than scripts alone."""
        return any(member.browser for member in self.people)


class Entry(NamedTuple):
    """One line in a browser's list of games. A lobby has no `id`, and an old game no `room`."""

    id: str | None
    room: Room[Any] | None
    shared: bool
    touched: float
    seats: Sequence[Seat]
    pigs: Sequence[int | None]
    scores: Sequence[int]
    winner: int | None
    level: int | None
    stars: int | None
    rules: str
    daily: str | None = None  # Its date.
    swapped: bool = False
    ended: bool = False  # For an all-together game, which has no one `winner`.

    def deletable(self, owner: str) -> bool:
        """Whether this browser may give it up. Not a daily game, or the next try would count."""
        if not (self.room and self.id) or self.winner is not None or self.ended or self.daily:
            return False
        founder = self.room.founder
        return not self.room.shared or bool(founder and founder.browser == owner)

    @classmethod
    def of_lobby(cls, room: Room[Any], touched: float) -> "Entry":
        """The line for a room that is waiting to start."""
        seats, pigs = [Seat(m.name, m.bot) for m in room.members], [m.pig for m in room.members]
        unplayed = [0] * len(seats), None, None, None
        return cls(None, room, room.shared, touched, seats, pigs, *unplayed, room.rules.name)

"""A room of any kind at one moment, as a value."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pigpig.messages import Message, _
from pigpig.record.room import Key, Member, Options, Room
from pigpig.room.refusal import Refused

Played = TypeVar("Played", bound=Any)  # A game's record, with its `id`, `events` and `over`.


class Attendance(NamedTuple):
    """The host's key, and the seats that may be handed to a bot: any `away`, and a `slow` mover.

    In a room on the page, anyone may take over if `host_idle`, and bots wait if it is `deserted`.
    """

    host: Key = None
    away: tuple[int, ...] = ()
    host_idle: bool = False
    deserted: bool = False
    slow: int | None = None


@dataclass(frozen=True)
class State(ABC, Generic[Options, Played]):
    """A kind of game fills in what is abstract here, and adds its own actions.

    `record` is None in the lobby. An action that calls for a game puts its set-up in `next_game`.
    """

    room: Room[Options]
    record: Played | None = None
    attendance: Attendance = Attendance()  # noqa: RUF009
    next_game: Any = None

    SEATS: ClassVar[int]
    EVENTS: ClassVar[int]  # The most in one game.
    STALE: ClassVar[Message]  # It names the field that a move must have seen.
    SEATS_LATECOMERS: ClassVar[bool] = False  # Whether players may change once there is a game.
    SEATS_BOTS: ClassVar[bool] = False
    FOUNDER_OWNS_GAMES: ClassVar[bool] = False

    @abstractmethod
    def beginning(self) -> Self:
        """The state that calls for a game among those who are here."""

    @abstractmethod
    def begun(self, id: str) -> Self:
        """The state with `next_game` under way."""

    @abstractmethod
    def vacated(self, seat: int) -> Self:
        """The state once this seat is given up."""

    @abstractmethod
    def checked(self) -> Self:
        """The state. Raises `BadInput` if what is chosen makes no game, or too large a one."""

    def joined(self, member: Member) -> Self:
        """What follows from this member's having been seated."""
        return self

    def renamed(self, seat: int, name: str) -> Self:
        """The state with another name at this seat."""
        return self.with_member(self.room.members[seat], name=name).changed()

    @property
    def seq(self) -> int:
        """The number of this state. It only ever grows."""
        return self.room.changes

    @property
    def status(self) -> str:
        """`waiting`, `playing` or `over`."""
        return "waiting" if self.record is None else "over" if self.record.over else "playing"

    @property
    def going(self) -> Played | None:
        """The game, while it is being played."""
        return self.record if self.record and not self.record.over else None

    @property
    @abstractmethod
    def movers(self) -> tuple[int, ...]:
        """The seats that the game is waiting for."""

    def seat_of(self, key: Key) -> int | None:
        """The seat that this key holds, if any; the first of them, on a shared device."""
        return next((n for n, m in enumerate(self.room.members) if key and m.key == key), None)

    def caller(self, key: Key) -> Member:
        """Whoever holds this key. Refuses all but the players and the host."""
        if key is None:
            raise Refused(
                401, "no_token", _("Send your seat's token as: Authorization: Bearer TOKEN")
            )
        for member in self.room.people:
            if member.key == key:
                return member
        raise Refused(403, "wrong_token", _("That token holds no seat in this room."))

    def check_host(self, key: Key) -> None:
        """Refuse all but the host."""
        if self.caller(key).key != self.attendance.host:
            raise Refused(403, "not_host", _("Only the host can do that."))

    def hosted(self, key: Key) -> Self:
        """The state, if the caller is host; or with the caller as host, if the host has idled."""
        if self.attendance.host_idle and (member := self.caller(key)).browser:
            return replace(self, room=self.room._replace(host=member.id))
        self.check_host(key)
        return self

    def check_waiting(self) -> None:
        """Refuse, once the room has a game."""
        if self.record:
            raise Refused(409, "started", _("The game has started already."))

    def check_open(self) -> None:
        """Refuse, if the players cannot be changed now."""
        if not self.SEATS_LATECOMERS:
            self.check_waiting()

    def check_not_going(self) -> None:
        """Refuse, while a game is being played."""
        if self.going:
            raise _not_over()

    def check_length(self, record: Played) -> None:
        """Refuse a game with too many events."""
        if len(record.events) > self.EVENTS:
            raise Refused(409, "too_long", _("This game has gone on too long. Start a new one."))

    def check_seen(self, seen: int, now: int) -> None:
        """Refuse a caller who saw an earlier state."""
        if seen != now:
            raise Refused(409, "stale", self.STALE.given(now=now))

    def playing(self) -> Played:
        """The game being played. Refuses if there is none."""
        if self.record is None:
            raise Refused(409, "not_started", _("The game has not started yet."))
        if self.record.over:
            raise Refused(409, "over", _("The game is over. Start a new one to play on."))
        return self.record

    def finished(self) -> Played:
        """The finished game. Refuses until there is one."""
        if self.record is None or not self.record.over:
            raise _not_over()
        return self.record

    def changed(self, **fields: Any) -> Self:
        """The state with these fields of the room changed, and a higher `seq`."""
        return replace(self, room=self.room._replace(changes=self.room.changes + 1, **fields))

    def with_options(self, **fields: Any) -> Self:
        """As `changed`, for fields of the room's options."""
        return self.changed(options=self.room.options._replace(**fields))

    def with_member(self, member: Member, **fields: Any) -> Self:
        """The state with one person changed, and the same `seq`."""
        room, new = self.room, member._replace(**fields)
        if member == room.moderator:
            return replace(self, room=room._replace(moderator=new))
        members = tuple(new if each.id == member.id else each for each in room.members)
        return replace(self, room=room._replace(members=members))

    def with_game(self, record: Played | None, **options: Any) -> Self:
        """A fresh state with this game, or in the lobby, and with these options changed."""
        room = self.room._replace(game=record and record.id, changes=self.seq + 1)
        room = room._replace(options=room.options._replace(**options))
        return type(self)(room, record, self.attendance)


AnyState = TypeVar("AnyState", bound=State[Any, Any])


def _not_over() -> Refused:
    return Refused(409, "not_over", _("The game is not over yet."))

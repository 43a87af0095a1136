"""A room at one moment, as a value."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pigpig.bots import builtin_bot
from pigpig.engine import BadInput
from pigpig.presenter.refusal import Refused
from pigpig.record import Record, Seat, Setup, Step
from pigpig.record.room import Member, Room
from pigpig.table import Played, Table, seat_players


class Attendance(NamedTuple):
    """The host's seat, and the seats that may be handed to a bot: any `away`, and a `slow` mover.

    In a room on the page, anyone may take over if `host_idle`, and bots wait if it is `deserted`.
    """

    host: int | None = None
    away: tuple[int, ...] = ()
    host_idle: bool = False
    deserted: bool = False
    slow: int | None = None


class State(NamedTuple):
    """`table` is None in the lobby. `steps` is what led here from the state before.

    An action that calls for a new game sets `next_game`, still without any fair starts.
    `bot_rolls` is set while a bot that has chosen to roll waits for someone to roll real dice.
    """

    room: Room
    table: Table | None = None
    attendance: Attendance = Attendance()
    steps: tuple[Step, ...] = ()
    next_game: Setup | None = None
    bot_rolls: bool = False

    @staticmethod
    def room_for(setup: Setup, pigs: Sequence[int | None], key: str | None = None) -> Room:
        """A room for this game on one device, still without a code or an owner."""
        members = tuple(
            Member(id, seat.name, None if seat.bot else key, seat.bot, pig=pig)
            for id, (seat, pig) in enumerate(zip(setup.seats, pigs, strict=True))
        )
        return Room("", False, "", setup.rules, members)

    @classmethod
    def of_finished(cls, record: Record, pigs: Sequence[int | None]) -> "State":
        """A finished game whose room may be gone."""
        return cls(cls.room_for(record.setup, pigs)._replace(game=record.id), Table.of(record))

    @property
    def seq(self) -> int:
        """The number of this state. It only ever grows."""
        return self.room.changes + (len(self.table.record.events) if self.table else 0)

    @property
    def real(self) -> bool:
        """Whether the game is played with real dice."""
        return self.table is not None and self.table.record.setup.dice.source == "real"

    @property
    def dice_wanted(self) -> int:
        """How many real dice may be entered now."""
        table = self.table
        if not table or not self.real or table.record.over:
            return 0
        return table.position.dice_needed if self.bot_rolls or not table.bot_to_move else 0

    def playing(self) -> Table:
        """The game being played. Raises `Refused` if there is none."""
        if self.table is None:
            raise Refused(409, "not_started", "The game has not started yet.")
        if self.table.record.over:
            raise Refused(409, "over", "The game is over. Start a new one to play on.")
        return self.table

    def finished(self) -> Record:
        """The finished game. Raises `Refused` until there is one."""
        if self.table is None or not self.table.record.over:
            raise Refused(409, "not_over", "The game is not over yet.")
        return self.table.record

    def after(self, played: Played) -> "State":
        """The state after a move."""
        return State(self.room, played.table, self.attendance, played.steps)

    def changed(self, room: Room) -> "State":
        """The state with other players or rules. If the room names no game, it is in the lobby."""
        table = self.table if room.game else None
        changes = self.room.changes if table else self.seq
        return State(room._replace(changes=changes + 1), table, self.attendance)

    def room_with(self, seat: int, **changes: Any) -> Room:
        """The room with one member changed."""
        members = list(self.room.members)
        members[seat] = members[seat]._replace(**changes)
        return self.room._replace(members=tuple(members))

    def beginning(self, setup: Setup) -> "State":
        """The state that calls for this game."""
        return self._replace(next_game=setup)

    def begun(self, record: Record, note: str | None) -> "State":
        """The state with a new game on the table, and its roll-off played. Real dice wait."""
        table = Table.of(record)
        while table.position.roll_off and record.setup.dice.source != "real":
            table = table.play("roll").table
        room = self.room._replace(game=record.id, note=note, changes=self.seq + 1)
        return State(room, table, self.attendance)


def seats_of(members: tuple[Member, ...]) -> tuple[Seat, ...]:
    """The seats for these members, with bots of one name numbered."""
    return seat_players([builtin_bot(m.bot) if m.bot else m.name for m in members])


def needs_solver(member: Member) -> bool:
    """Whether a seat is played by the solver."""
    with suppress(BadInput):  # An imported game may have had a bot from a file.
        return member.bot is not None and builtin_bot(member.bot).needs_solver
    return False

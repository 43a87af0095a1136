"""A room at one moment, as a value."""

from typing import NamedTuple

from pigpig.bots import builtin_bot
from pigpig.presenter.refusal import Refused
from pigpig.record import Record, Seat, Step
from pigpig.record.room import Member, Room
from pigpig.table import Played, Table, seat_players


class Attendance(NamedTuple):
    """The host's seat, and the seats that may be handed to a bot."""

    host: int | None = None
    away: tuple[int, ...] = ()


class State(NamedTuple):
    """`table` is None in the lobby. `steps` is what led here from the state before."""

    room: Room
    table: Table | None = None
    attendance: Attendance = Attendance()
    steps: tuple[Step, ...] = ()

    @property
    def seq(self) -> int:
        """The number of this state. It only ever grows."""
        return self.room.changes + (len(self.table.record.events) if self.table else 0)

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

    def begun(self, record: Record, note: str | None) -> "State":
        """The state with a new game on the table, and its roll-off played."""
        table = Table.of(record)
        while table.position.roll_off:
            table = table.play("roll").table
        room = self.room._replace(game=record.id, note=note, changes=self.seq + 1)
        return State(room, table, self.attendance)


def seats_of(members: tuple[Member, ...]) -> tuple[Seat, ...]:
    """The seats for these members, with bots of one name numbered."""
    return seat_players([builtin_bot(m.bot) if m.bot else m.name for m in members])


def needs_solver(member: Member) -> bool:
    """Whether a seat is played by the solver."""
    return member.bot is not None and builtin_bot(member.bot).needs_solver

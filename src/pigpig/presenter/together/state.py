"""An all-together room at one moment, as a value, and who may do what in it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pigpig.presenter.checks import Key
from pigpig.presenter.refusal import Refused
from pigpig.record.together import TogetherRecord
from pigpig.record.together.room import Choice, TogetherRoom


class State(NamedTuple):
    """`record` is None in the lobby. `choices` wait for the next roll, by seat.

    `stand_in` is the key of whoever is host while a playing host is away.
    """

    room: TogetherRoom
    record: TogetherRecord | None = None
    choices: Mapping[int, Choice] = {}
    stand_in: str | None = None

    @property
    def host_key(self) -> Key:
        """The key of whoever is host now."""
        return self.stand_in or self.room.host.key

    @property
    def going(self) -> TogetherRecord | None:
        """The game, while it is being played."""
        return self.record if self.record and not self.record.over else None

    @property
    def choosers(self) -> tuple[int, ...]:
        """The seats that have a choice now."""
        game = self.record.game if self.record else None
        return game.still_in if game and game.can_hold else ()

    @property
    def can_undo(self) -> bool:
        """Whether the host may go back: on one screen, and to a game with these very players."""
        room, record = self.room, self.record
        same = record and not room.shared and record.names == room.names
        return bool(same and record and record.position.can_undo)

    def seat_of(self, key: Key) -> int | None:
        """The seat that this key holds, if any."""
        return next((n for n, m in enumerate(self.room.members) if key and m.key == key), None)

    def check_known(self, key: Key) -> None:
        """Refuse all but the players and the host."""
        if key is None:
            raise Refused(401, "no_token", "Send your seat's token as: Authorization: Bearer TOKEN")
        if key != self.room.host.key and self.seat_of(key) is None:
            raise Refused(403, "wrong_token", "That token holds no seat in this room.")

    def check_host(self, key: Key) -> None:
        """Refuse all but the host."""
        self.check_known(key)
        if key != self.host_key:
            raise Refused(403, "not_host", "Only the host can do that.")

    def check_seen(self, roll: int) -> None:
        """Refuse a caller who has not seen the latest roll."""
        if roll != self.room.roll:
            now = self.room.roll
            raise Refused(409, "stale", f"The game has moved on: roll is now {now}. Look again.")

    def playing(self) -> TogetherRecord:
        """The game being played. Raises `Refused` if there is none."""
        if self.record is None:
            raise Refused(409, "not_started", "The game has not started yet.")
        if self.record.over:
            raise Refused(409, "over", "The game is over. Start a new one to play on.")
        return self.record

    def changed(self, **changes: Any) -> "State":
        """The state with these fields of the room changed, and a higher `seq`."""
        return self._replace(room=self.room._replace(changes=self.room.changes + 1, **changes))

"""Saving the server's rooms. A room's game is stored like any other."""

import json
import time

from pigpig.engine import PigError
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.record.room import Member, Room
from pigpig.store.database import Database


class RoomStore:
    """The saved rooms. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def save(self, room: Room) -> None:
        """Store a new or a changed room. Its game must be stored already."""
        body = json.dumps(room._asdict() | {"rules": rules_to_data(room.rules)})
        with self.database.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
                (room.code, room.game, room.shared, time.time(), body),
            )

    def load(self, code: str) -> Room | None:
        """The room with this code, if there is one."""
        rows = self.database.read("SELECT body FROM rooms WHERE code = ?", [code])
        if not rows:
            return None
        try:
            room = Room(**(data := json.loads(rows[0][0])))
            members = tuple(Member(*member) for member in data["members"])
            return room._replace(rules=rules_from_data(data["rules"]), members=members)
        except (PigError, ValueError, TypeError, AttributeError) as error:
            raise self.database.damaged(f"room {code}: {error}") from error

    def codes(self, *, shared: bool) -> set[str]:
        """The codes of all the rooms of one kind."""
        rows = self.database.read("SELECT code FROM rooms WHERE shared = ?", [shared])
        return {code for (code,) in rows}

    def idle(self, *, shared: float, private: float, over: float) -> list[str]:
        """The rooms where nothing has happened for the seconds given for their kind."""
        rows = self.database.read(
            "SELECT code FROM rooms LEFT JOIN games ON games.id = rooms.game"
            " WHERE max(rooms.touched, coalesce(games.touched, 0))"
            " < ? - CASE WHEN winner IS NOT NULL THEN ? WHEN shared THEN ? ELSE ? END",
            [time.time(), over, shared, private],
        )
        return [code for (code,) in rows]

    def delete(self, code: str) -> None:
        """Forget a room, and its game unless that is finished."""
        with self.database.writing() as connection:
            connection.execute(
                "DELETE FROM games"
                " WHERE winner IS NULL AND id = (SELECT game FROM rooms WHERE code = ?)",
                [code],
            )
            connection.execute("DELETE FROM rooms WHERE code = ?", [code])

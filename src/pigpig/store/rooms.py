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
            # Replacing the room's row has deleted its guests.
            pigs = json.dumps([member.pig for member in room.members])
            browsers = {member.browser for member in room.members if member.browser}
            for owner in browsers if room.shared else [room.owner]:
                if room.shared:
                    connection.execute("INSERT INTO guests VALUES (?, ?)", (owner, room.code))
                if room.game:
                    row = owner, room.game, room.shared, pigs
                    connection.execute("INSERT OR REPLACE INTO attended VALUES (?, ?, ?, ?)", row)

    def load(self, code: str) -> Room | None:
        """The ordinary room with this code, if there is one."""
        rows = self.database.read("SELECT body FROM rooms WHERE code = ?", [code])
        if not rows:
            return None
        try:
            if "together" in (data := json.loads(rows[0][0])):
                return None
            room = Room(**data)
            members = tuple(Member(*member) for member in data["members"])
            return room._replace(rules=rules_from_data(data["rules"]), members=members)
        except (PigError, ValueError, TypeError, AttributeError) as error:
            raise self.database.damaged(f"room {code}: {error}") from error

    def codes(self, *, shared: bool) -> set[str]:
        """The codes of all the rooms of one kind."""
        rows = self.database.read("SELECT code FROM rooms WHERE shared = ?", [shared])
        return {code for (code,) in rows}

    def idle(self, shared: float, over: float, one_screen: float) -> list[str]:
        """The rooms last used before these times: shared, finished, or all on one screen."""
        rows = self.database.read(
            "SELECT code FROM rooms LEFT JOIN games ON games.id = rooms.game"
            " WHERE max(rooms.touched, coalesce(games.touched, 0))"
            " < CASE WHEN winner IS NOT NULL THEN ? WHEN shared THEN ?"
            " WHEN rooms.game IS NULL THEN ? END",
            [over, shared, one_screen],
        )
        return [code for (code,) in rows]

    def surplus(self, *, each: int, in_all: int, before: float) -> list[str]:
        """The rooms of unfinished one-device games that are past a count, least recent first.

        `each` is for one browser. `in_all` takes only games last played before this time.
        """
        rows = self.database.read(
            "SELECT code FROM (SELECT code, games.touched,"
            " row_number() OVER (PARTITION BY owner ORDER BY games.touched DESC) AS own,"
            " row_number() OVER (ORDER BY games.touched DESC) AS overall"
            " FROM rooms JOIN games ON games.id = rooms.game WHERE winner IS NULL AND NOT shared)"
            " WHERE own > ? OR (overall > ? AND touched < ?)",
            [each, in_all, before],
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
            connection.execute(
                "DELETE FROM together WHERE winners = '[]' AND id ="
                " (SELECT json_extract(body, '$.together.game') FROM rooms WHERE code = ?)",
                [code],
            )
            connection.execute("DELETE FROM rooms WHERE code = ?", [code])

"""Saving all-together rooms. They share the `rooms` table, and so the codes, with the others."""

import json
import time
from collections.abc import Mapping

from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.record.room import Member
from pigpig.record.together.room import Choice, Options, TogetherRoom
from pigpig.store.database import Database
from pigpig.store.games import MovedOn, decoding


class TogetherRoomStore:
    """Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def check_stored(self, code: str) -> None:
        """Raise `MovedOn` if the room has been deleted."""
        if not self.database.read("SELECT 1 FROM rooms WHERE code = ?", [code]):
            raise MovedOn(f"Room {code} was deleted in another window.")

    def save(self, room: TogetherRoom, before: TogetherRoom | None) -> None:
        """Store a new room, or one that has changed since `before`."""
        options = room.options._asdict() | {"rules": rules_to_data(room.options.rules)}
        body = json.dumps({"together": room._asdict() | {"options": options}})
        with self.database.writing() as connection:
            connection.execute(
                "INSERT INTO rooms VALUES (?, NULL, ?, ?, ?) ON CONFLICT (code)"
                " DO UPDATE SET touched = excluded.touched, body = excluded.body",
                (room.code, room.shared, time.time(), body),
            )
            now, then = _browsers(room), _browsers(before) if before else set()
            for sql, owners in (
                ("DELETE FROM guests WHERE owner = ? AND room = ?", then - now),
                ("INSERT OR IGNORE INTO guests VALUES (?, ?)", now - then),
            ):
                connection.executemany(sql, ((owner, room.code) for owner in owners))

    def save_choices(self, code: str, roll: int, choices: Mapping[int, Choice]) -> None:
        """Store these seats' choices for this roll, in place of any earlier ones."""
        with self.database.writing() as connection:
            connection.executemany(
                "INSERT OR REPLACE INTO choices VALUES (?, ?, ?, ?)",
                ((code, seat, roll, move) for seat, move in choices.items()),
            )

    def load(self, code: str) -> TogetherRoom | None:
        """The all-together room with this code, if there is one."""
        rows = self.database.read("SELECT body FROM rooms WHERE code = ?", [code])
        with decoding(self.database, f"room {code}"):
            if not rows or (data := json.loads(rows[0][0]).get("together")) is None:
                return None
            options = data["options"] | {"rules": rules_from_data(data["options"]["rules"])}
            return TogetherRoom(**data)._replace(
                options=Options(**options),
                host=Member(*data["host"]),
                members=tuple(Member(*member) for member in data["members"]),
            )

    def choices(self, room: TogetherRoom) -> dict[int, Choice]:
        """The choices that wait for the room's next roll, by seat."""
        sql = "SELECT seat, move FROM choices WHERE room = ? AND roll = ?"
        return dict(self.database.read(sql, [room.code, room.roll]))

    def is_over(self, room: TogetherRoom) -> bool:
        """Whether the room's game has ended."""
        sql = "SELECT 1 FROM together WHERE id = ? AND winners != '[]'"
        return bool(self.database.read(sql, [room.game]))

    def hosted(self, owner: str) -> list[TogetherRoom]:
        """The rooms that this browser opened, the one last used first."""
        rows = self.database.read(
            "SELECT code FROM guests JOIN rooms ON code = room"
            " WHERE owner = ? AND game IS NULL ORDER BY touched DESC",
            [owner],
        )
        return [room for (code,) in rows if (room := self.load(code)) and room.owner == owner]


def _browsers(room: TogetherRoom) -> set[str]:
    return {member.browser for member in (room.host, *room.members) if member.browser}

"""Saving rooms of every kind. A room's game is stored like any other."""

import json
import time
from collections.abc import Mapping
from typing import Any

from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.record.room import CODE_LENGTH, OPTIONS, Choice, Member, Room
from pigpig.store.database import Database
from pigpig.store.games import LOCAL, MovedOn, decoding

_TOGETHER = "json_extract(rooms.body, '$.together.game')"
_GOING = (
    "EXISTS (SELECT 1 FROM games WHERE id = rooms.game AND winner IS NULL"
    f" UNION ALL SELECT 1 FROM together WHERE id = {_TOGETHER} AND winners = '[]')"
)


class RoomStore:
    """The saved rooms. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def check_stored(self, code: str) -> None:
        """Raise `MovedOn` if the room has been deleted."""
        if not self.database.read("SELECT 1 FROM rooms WHERE code = ?", [code]):
            raise MovedOn(f"Room {code} was deleted in another window.")

    def save(self, room: Room[Any], before: Room[Any] | None) -> None:
        """Store a new room, or one changed since `before`. Its game must be stored already."""
        data = room._asdict() | room.options._asdict() | {"rules": rules_to_data(room.rules)}
        del data["kind"], data["options"]
        with self.database.writing() as connection:
            connection.execute(
                "INSERT INTO rooms (code, game, shared, touched, body)"
                " VALUES (?, (SELECT id FROM games WHERE id = ?), ?, ?, ?)"
                " ON CONFLICT (code) DO UPDATE"
                " SET game = excluded.game, touched = excluded.touched, body = excluded.body",
                (room.code, room.game, room.shared, time.time(), json.dumps({room.kind: data})),
            )
            if before and (before.people, before.game) == (room.people, room.game):
                return
            browsers = {member.browser for member in room.people if member.browser}
            pigs = json.dumps([member.pig for member in room.members])
            connection.execute("DELETE FROM guests WHERE room = ?", [room.code])
            connection.executemany(
                "INSERT INTO guests VALUES (?, ?)", ((owner, room.code) for owner in browsers)
            )
            connection.executemany(
                "INSERT OR REPLACE INTO attended SELECT ?, id, ?, ? FROM games WHERE id = ?",
                (
                    (owner, room.shared, pigs, room.game)
                    for owner in (browsers if room.shared else [room.owner])
                ),
            )

    def load(self, code: str) -> Room[Any] | None:
        """The room with this code, if there is one."""
        rows = self.database.read("SELECT body FROM rooms WHERE code = ?", [code])
        with decoding(self.database, f"room {code}"):
            return _room(json.loads(rows[0][0]))._replace(code=code) if rows else None

    def formerly(self, code: str) -> list[Room[Any]]:
        """The rooms that gave up this code, the one last used first."""
        sql = "SELECT code FROM rooms WHERE former = ? ORDER BY touched DESC"
        return [room for (now,) in self.database.read(sql, [code]) if (room := self.load(now))]

    def save_choices(self, code: str, roll: int, choices: Mapping[int, Choice]) -> None:
        """Store these seats' choices for this roll, in place of any earlier ones."""
        self.check_stored(code)
        with self.database.writing() as connection:
            connection.executemany(
                "INSERT OR REPLACE INTO choices VALUES (?, ?, ?, ?)",
                ((code, seat, roll, choice) for seat, choice in choices.items()),
            )

    def choices(self, code: str, roll: int) -> dict[int, Choice]:
        """The choices that wait for this roll, by seat."""
        sql = "SELECT seat, move FROM choices WHERE room = ? AND roll = ?"
        return dict(self.database.read(sql, [code, roll]))

    def visited(self, owner: str) -> list[tuple[Room[Any], float]]:
        """This browser's rooms that have no game in `games`, and when each was last used."""
        rows = self.database.read(
            "SELECT code, touched FROM guests JOIN rooms ON code = room"
            " WHERE owner = ? AND game IS NULL ORDER BY touched",
            [owner],
        )
        return [(room, touched) for code, touched in rows if (room := self.load(code))]

    def codes(self) -> set[str]:
        """The codes that shared rooms have now."""
        sql = "SELECT code FROM rooms WHERE shared AND length(code) = ?"
        return {code for (code,) in self.database.read(sql, [CODE_LENGTH])}

    def idle(self, shared: float, over: float, one_screen: float) -> list[str]:
        """The rooms to clear, as last used before these times: shared, over, or on one screen."""
        rows = self.database.read(
            "SELECT code FROM rooms LEFT JOIN games ON games.id = rooms.game"
            " WHERE max(rooms.touched, coalesce(games.touched, 0))"
            " < CASE WHEN winner IS NOT NULL THEN ? WHEN shared AND length(code) = ? THEN ?"
            f" WHEN rooms.game IS NULL AND NOT {_GOING} THEN ? END",
            [over, CODE_LENGTH, shared, one_screen],
        )
        return [code for (code,) in rows]

    def clear(self, code: str, resting: str) -> None:
        """Free a code. A room with an unfinished game is kept: if shared, under `resting`."""
        with self.database.writing() as connection:
            connection.execute(f"DELETE FROM rooms WHERE code = ? AND NOT {_GOING}", [code])
            sql = "UPDATE rooms SET former = code WHERE code = ? AND shared"
            if connection.execute(sql, [code]).rowcount:
                self.move(code, resting)

    def move(self, code: str, to: str) -> None:
        """Give a room another code."""
        with self.database.writing() as connection:
            connection.execute("PRAGMA defer_foreign_keys = ON")
            for table, column in (("rooms", "code"), ("guests", "room"), ("choices", "room")):
                sql = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
                connection.execute(sql, [to, code])

    def touch(self, code: str) -> None:
        """Note that a room is in use."""
        with self.database.writing() as connection:
            connection.execute("UPDATE rooms SET touched = ? WHERE code = ?", [time.time(), code])

    def stale(self, before: float) -> list[str]:
        """The ids of browsers' and scripts' unfinished games last played before this time."""
        rows = self.database.read(
            "SELECT id FROM (SELECT id, owner, touched FROM games WHERE winner IS NULL UNION ALL"
            " SELECT id, owner, touched FROM together WHERE winners = '[]' UNION ALL"
            " SELECT id, owner, touched FROM adventures WHERE winner IS NULL)"
            " WHERE owner != ? AND touched < ?",
            [LOCAL, before],
        )
        return [id for (id,) in rows]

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
                f" (SELECT {_TOGETHER} FROM rooms WHERE code = ?)",
                [code],
            )
            connection.execute("DELETE FROM rooms WHERE code = ?", [code])


def _room(body: dict[str, Any]) -> Room[Any]:
    """Formats 1 and 2 name no kind for turns, and nest an all-together room's options and host."""
    kind, data = body.popitem() if len(body) == 1 else ("turns", body)
    data |= data.pop("options", {})
    if isinstance(data.get("host"), list):
        host = data.pop("host")
        data["moderator"] = None if host[0] in (each[0] for each in data["members"]) else host
    options = {name: data.pop(name) for name in OPTIONS[kind]._fields if name in data}
    data["rules"] = rules_from_data(data["rules"])
    for group in ("members", "latecomers"):
        data[group] = tuple(Member(*member) for member in data.get(group, ()))
    data["moderator"] = Member(*data["moderator"]) if data.get("moderator") else None
    return Room(kind, options=OPTIONS[kind](**options), **data)

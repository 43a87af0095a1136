"""Giving a player another name, in all that one owner keeps."""

import json
from dataclasses import replace

from pigpig.record import Setup
from pigpig.record.names import check_distinct, likeness, name_key
from pigpig.shapes import read, write
from pigpig.store.database import Database
from pigpig.store.games import decoding
from pigpig.store.players import PlayerStore
from pigpig.store.rooms import RoomStore

# Whatever is kept for a player has these three columns.
_KEPT = """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
WHERE t.type = 'table' AND c.name IN ('owner', 'key', 'name') GROUP BY t.name HAVING count(*) = 3"""
_OWN_GAMES = """SELECT number, setup, code FROM games LEFT JOIN rooms ON game = id
WHERE owner = ? AND players = ?
AND NOT EXISTS (SELECT 1 FROM attended WHERE attended.game = id AND attended.shared)"""


def rename(database: Database, owner: str, old: str, new: str) -> list[str]:
    """Rename a player, and give the codes of the rooms that changed. Shared games stay as played.

    Raises `BadInput`, and changes nothing, if another player or one of their rivals has the name.
    """
    key, rooms, codes = name_key(old), RoomStore(database), []
    with database.writing() as connection:
        for other in PlayerStore(database).all(owner):
            if name_key(other.name) != key:
                check_distinct([other.name, new], likeness)
        for (table,) in database.read(_KEPT):
            sql = f"UPDATE OR REPLACE {table} SET key = ?, name = ? WHERE owner = ? AND key = ?"
            connection.execute(sql, [name_key(new), new, owner, key])
        for number, setup, code in _games_of(database, owner, key):
            seats = (
                seat._replace(name=new) if not seat.bot and name_key(seat.name) == key else seat
                for seat in setup.seats
            )
            renamed = replace(setup, seats=tuple(seats))
            connection.execute(
                "UPDATE games SET setup = ?, players = ?,"
                " challenger = CASE WHEN challenger IS NOT NULL THEN ? END WHERE number = ?",
                [
                    *map(json.dumps, (write(renamed), renamed.names)),
                    name_key(renamed.names[0]),
                    number,
                ],
            )
            if code and (room := rooms.load(code)):
                members = zip(room.members, renamed.names, strict=True)
                named = tuple(member._replace(name=name) for member, name in members)
                rooms.save(room._replace(members=named), room)
                codes.append(code)
    return codes


def _games_of(database: Database, owner: str, key: str) -> list[tuple[int, Setup, str | None]]:
    line_ups = database.read("SELECT DISTINCT players FROM games WHERE owner = ?", [owner])
    with decoding(database, "a player's games"):
        return [
            (number, read(json.loads(setup), Setup), code)
            for (names,) in line_ups
            if key in map(name_key, json.loads(names))
            for number, setup, code in database.read(_OWN_GAMES, [owner, names])
        ]

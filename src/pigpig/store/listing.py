"""The games that one browser began or had a seat in."""

import json
from math import inf

from pigpig.record import Seat
from pigpig.record.names import name_key
from pigpig.record.room import Entry
from pigpig.store.database import Database
from pigpig.store.players import PlayerStore
from pigpig.store.rooms import RoomStore

_COLUMNS = (
    "SELECT id, json_extract(setup, '$.seats'), scores, winner, level, stars,"
    " CASE WHEN daily IS NULL THEN rules ELSE 'daily' END, games.touched, games.owner, pigs, code,"
    " daily, source = 'swapped'"
    " FROM games LEFT JOIN rooms ON rooms.game = id"
    " LEFT JOIN attended ON attended.game = id AND attended.owner = :owner"
)
_ENDED = "SELECT 1 FROM together WHERE id = ? AND winners != '[]'"


class Listing:
    """Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def going(self) -> list[Entry]:
        """Unfinished games and open rooms, the one last played first; then those at Game over."""
        entries = self._entries(
            "winner IS NULL AND games.owner = :owner AND code IS NOT NULL",
            "winner IS NULL AND code IN (SELECT room FROM guests WHERE owner = :owner)",
        )
        for room, touched in RoomStore(self.database).visited(self.owner):
            entry = Entry.of_lobby(room, touched)
            if room.kind == "together":  # A list has no space for a class.
                ended = bool(self.database.read(_ENDED, [room.game]))
                entry = entry._replace(seats=[Seat("")], pigs=[None], scores=())
                entry = entry._replace(id=room.game, ended=ended)
            if room.shared or not entry.ended:
                entries.append(entry)
        return sorted(entries, key=lambda entry: (entry.ended, -entry.touched))

    def finished(self, before: float | None, count: int, shared: bool = False) -> list[Entry]:
        """The latest games that ended before this time, newest first; or only the `shared`."""
        over = "winner IS NOT NULL AND games.touched < :before"
        return self._entries(
            *([] if shared else [f"{over} AND games.owner = :owner"]),
            f"{over} AND id IN (SELECT game FROM attended WHERE owner = :owner AND shared)",
            before=before or inf,
            count=count,
        )

    def finished_game(self, id: str) -> Entry | None:
        """The finished game with this id, if it is one of them."""
        mine = "id = :id AND winner IS NOT NULL AND :owner IN (games.owner, attended.owner)"
        return next(iter(self._entries(mine, id=id)), None)

    def challenge(self, name: str, level: int) -> str | None:
        """The room of this player's latest unfinished game for stars against this monster."""
        rows = self.database.read(
            "SELECT code FROM games JOIN rooms ON game = id WHERE owner = ? AND winner IS NULL"
            " AND challenger = ? AND level = ? AND source = 'fair' ORDER BY games.touched DESC",
            [self.owner, name_key(name), level],
        )
        return rows[0][0] if rows else None

    def _entries(self, *conditions: str, count: int = -1, **values: object) -> list[Entry]:
        selects = " UNION ALL ".join(f"{_COLUMNS} WHERE {condition}" for condition in conditions)
        rows = self.database.read(
            f"{selects} ORDER BY 8 DESC LIMIT :count",
            {"owner": self.owner, "count": count, **values},
        )
        entries, today = [], PlayerStore(self.database).pigs(self.owner)
        for *row, daily, swapped in rows:
            id, seats, scores, winner, level, stars, rules, touched, owner, pigs, code = row
            seated = [Seat(**seat) for seat in json.loads(seats)]
            worn = [None if seat.bot else today.get(name_key(seat.name)) for seat in seated]
            looks = json.loads(pigs) if pigs else worn  # A game from a backup has no pigs.
            room = RoomStore(self.database).load(code) if code else None
            game = (
                seated,
                looks,
                json.loads(scores),
                winner,
                level,
                stars,
                rules,
                daily,
                swapped == 1,
            )
            entries.append(Entry(id, room, owner != self.owner, touched, *game))
        return entries

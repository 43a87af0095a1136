"""One player's daily games."""

from datetime import date
from typing import NamedTuple

from pigpig.record.names import name_key
from pigpig.store.database import Database
from pigpig.store.games import decoding


class Try(NamedTuple):
    """One go at a date's game. On the page it has a room, until that is cleared away."""

    id: str
    over: bool
    room: str | None


class DailyStore:
    """Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str, name: str) -> None:
        self.database, self._whose = database, (owner, name_key(name))

    def tries(self, day: date) -> list[Try]:
        """The player's tries at this date's game, the first first."""
        rows = self.database.read(
            "SELECT id, winner, code FROM games LEFT JOIN rooms ON game = id"
            " WHERE owner = ? AND challenger = ? AND daily = ? ORDER BY started, number",
            [*self._whose, day.isoformat()],
        )
        return [Try(id, winner is not None, code) for id, winner, code in rows]

    def counted(self) -> set[date]:
        """The dates on which the player finished a try that counts, whoever won it."""
        rows = self.database.read(
            "SELECT daily FROM games WHERE owner = ? AND challenger = ? AND daily IS NOT NULL"
            " AND winner IS NOT NULL AND json_extract(setup, '$.daily.counts')",
            self._whose,
        )
        with decoding(self.database, "a daily game"):
            return {date.fromisoformat(day) for (day,) in rows}

"""Taking out all that an owner has, for a backup."""

import json
from collections.abc import Iterable
from typing import Any

from pigpig.record.backup import Backup, line_of
from pigpig.store.database import Database
from pigpig.store.games import LOCAL, Store
from pigpig.store.parts import PARTS
from pigpig.store.together import TogetherStore

BATCH = 20  # Games in one write or one read, so that tables in play never wait long.

# A game that is its own twin belongs to an import that has not ended.
GAMES = """
    SELECT id, owner, started, number, twin, seq, players, NULL AS class, source, setup,
        owner = :owner OR id IN (SELECT game FROM attended WHERE owner = :owner) AS own,
        winner IS NULL AND id IN (SELECT game FROM rooms WHERE shared AND game NOT NULL) AS shared
    FROM games WHERE twin IS NOT id UNION ALL
    SELECT id, owner, started, number, twin, seq, players, class, source, setup, owner = :owner,
        winners = '[]' AND id IN (
            SELECT coalesce(json_extract(body, '$.together.game'), '') FROM rooms
            WHERE shared AND game IS NULL
        )
    FROM together WHERE twin IS NOT id
"""


class Export:
    """A browser's things; or for the terminal, everyone's. May raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner, self._everyones = database, owner, owner == LOCAL

    def ids(self) -> list[str]:
        """The games of either kind, oldest first, but for those under way in a shared room."""
        which = "twin IS NULL" if self._everyones else "own"
        query = f"SELECT id FROM ({GAMES}) WHERE {which} AND NOT shared ORDER BY started, number"
        return [id for (id,) in self.database.read(query, {"owner": self.owner})]

    def lines(self, ids: Iterable[str]) -> list[str]:
        """These games, as a backup holds them."""
        return list(map(self._line, ids))

    def backup(self, lines: list[str]) -> Backup:
        """These games, with everything else."""
        players: dict[str, tuple[str, int]] = {}
        for key, name, pig in self.database.read(
            "SELECT key, name, pig FROM players WHERE ? OR owner = ? ORDER BY chosen DESC",
            [self._everyones, self.owner],
        ):
            players.setdefault(key, (name, pig))
        parts: dict[str, tuple[Any, ...]] = {}
        for key, part in PARTS.items():
            everyone = f"SELECT DISTINCT owner FROM {part.table}"
            owners = self.database.read(everyone) if self._everyones else [(self.owner,)]
            stores = (part.store(self.database, owner) for (owner,) in owners)
            parts[key] = tuple(thing for store in stores for thing in store.all())
        return Backup(lines, dict(players.values()), parts)

    def _line(self, id: str) -> str:
        record = TogetherStore(self.database).find(id) or Store(self.database).load(id)
        worn = self.database.read("SELECT pigs FROM attended WHERE game = ? LIMIT 1", [id])
        return line_of(record, tuple(json.loads(worn[0][0])) if worn else ())

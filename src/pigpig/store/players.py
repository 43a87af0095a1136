"""The players of a browser, or of the terminal: those chosen there, and all who played alone."""

import time
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from pigpig.record.names import clean_name, likeness, name_key, new_name
from pigpig.store.database import Database
from pigpig.wardrobe import HAT_STEP, PIGS

# It steps through the index from one climber to the next, however many games each has played.
_SOLOISTS = """
WITH RECURSIVE climber(key) AS (
    SELECT min(challenger) FROM games WHERE owner = :owner AND level IS NOT NULL
    UNION ALL
    SELECT (SELECT min(challenger) FROM games
        WHERE owner = :owner AND level IS NOT NULL AND challenger > key)
    FROM climber WHERE key IS NOT NULL
)
SELECT json_extract(players, '$[0]'), started, number FROM games WHERE number IN (
    SELECT (SELECT max(number) FROM games
        WHERE owner = :owner AND level IS NOT NULL AND challenger = key) FROM climber
    UNION ALL
    SELECT max(number) FROM games WHERE owner = :owner AND daily IS NOT NULL GROUP BY challenger
)
UNION ALL SELECT name, max(started), NULL FROM runs WHERE owner = :owner GROUP BY key
UNION ALL SELECT name, max(started), NULL FROM adventures WHERE owner = :owner GROUP BY key
UNION ALL SELECT name, '', NULL FROM workshops WHERE owner = :owner
UNION ALL SELECT name, '', NULL FROM kept_dice WHERE owner = :owner GROUP BY key
ORDER BY 2 DESC, 3 DESC"""


class Player(NamedTuple):
    """A name, its pig, and whether it is one of the `soloists`."""

    name: str
    pig: int = 0
    has_games: bool = False


class PlayerStore:
    """Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def all(self, owner: str) -> list[Player]:
        """The one last chosen comes first."""
        chosen = self.database.read(
            "SELECT name, pig FROM players WHERE owner = ? ORDER BY chosen DESC", [owner]
        )
        players = {name_key(name): Player(name, pig) for name, pig in chosen}
        for name in self.soloists(owner):
            known = players.get(name_key(name), Player(name))
            players[name_key(name)] = known._replace(has_games=True)
        return list(players.values())

    def pigs(self, owner: str) -> dict[str, int]:
        """The pig that each player has chosen, by `name_key`."""
        return dict(self.database.read("SELECT key, pig FROM players WHERE owner = ?", [owner]))

    def soloists(self, owner: str) -> list[str]:
        """Who has played alone, the latest first, or has made a bot or a die."""
        names: dict[str, str] = {}
        for name, _, _ in self.database.read(_SOLOISTS, {"owner": owner}):
            names.setdefault(name_key(name), name)
        return list(names.values())

    def find(self, owner: str, name: str) -> Player:
        """The player of this name or one that looks like it; or a new one, in an unused coat.

        Raises `BadInput` for a bad new name.
        """
        known, name = self.all(owner), clean_name(name)
        for key in (name_key, likeness):
            for player in known:
                if key(player.name) == key(name) and (key is name_key or likeness(name)):
                    return player
        unused = next(pig for pig in count() if all(pig != each.pig % HAT_STEP for each in known))
        return Player(new_name(name), unused % PIGS)

    def choose(self, owner: str, player: Player) -> None:
        """Store a player as the one last chosen."""
        with self.database.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?)",
                (owner, name_key(player.name), player.name, player.pig, time.time()),
            )

    def dress(self, owner: str, players: Iterable[Player]) -> None:
        """Store these players' pigs. Any not yet chosen here come after those who are, in order."""
        with self.database.writing() as connection:
            connection.executemany(
                "INSERT INTO players VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (owner, key) DO UPDATE SET pig = excluded.pig",
                [(owner, name_key(p.name), p.name, p.pig, -n) for n, p in enumerate(players)],
            )

    def remove(self, owner: str, player: Player) -> None:
        """Forget that a player was chosen."""
        with self.database.writing() as connection:
            connection.execute(
                "DELETE FROM players WHERE owner = ? AND key = ?", (owner, name_key(player.name))
            )

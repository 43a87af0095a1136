"""Each player's work in the app's workshop."""

from typing import NamedTuple

from pigpig.record.names import name_key
from pigpig.store.database import Database


class Work(NamedTuple):
    """A player's bot as they typed it, and how many steps they have `done`."""

    name: str
    code: str
    done: int


class WorkshopStore:
    """One owner's players' work. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def find(self, name: str) -> Work | None:
        """This player's work, if they have begun."""
        rows = self.database.read(
            "SELECT name, code, done FROM workshops WHERE owner = ? AND key = ?",
            (self.owner, name_key(name)),
        )
        return Work(*rows[0]) if rows else None

    def save(self, work: Work) -> None:
        """Store a player's work in the place of their last."""
        with self.database.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO workshops VALUES (?, ?, ?, ?, ?)",
                (self.owner, name_key(work.name), *work),
            )

    def delete(self, name: str) -> None:
        """Forget a player's work."""
        with self.database.writing() as connection:
            connection.execute(
                "DELETE FROM workshops WHERE owner = ? AND key = ?", (self.owner, name_key(name))
            )

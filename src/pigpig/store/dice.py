"""The dice that each player has made and kept."""

from typing import Annotated, NamedTuple

from pigpig.engine.faces import Die, read_die, written
from pigpig.record.fields import Name
from pigpig.record.names import name_key
from pigpig.shapes import Via
from pigpig.store.database import Database
from pigpig.store.games import decoding


class Kept(NamedTuple):
    """A player's name, and one of their dice."""

    name: Name
    faces: Annotated[Die, Via(list[int | str], read_die)]


class DiceStore:
    """One owner's players' dice. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def all(self) -> list[Kept]:
        """In the order in which they were kept."""
        rows = self.database.read(
            "SELECT name, faces FROM kept_dice WHERE owner = ? ORDER BY rowid", [self.owner]
        )
        with decoding(self.database, "a kept die"):
            return [Kept(name, read_die(faces)) for name, faces in rows]

    def of(self, name: str) -> list[Die]:
        """This player's, the latest first."""
        return [kept.faces for kept in self.all()[::-1] if name_key(kept.name) == name_key(name)]

    def add(self, kept: Kept) -> bool:
        """Keep a die, and say whether it is new to its player."""
        with self.database.writing() as connection:
            row = (self.owner, name_key(kept.name), kept.name, written(kept.faces))
            sql = "INSERT OR IGNORE INTO kept_dice VALUES (?, ?, ?, ?)"
            return connection.execute(sql, row).rowcount > 0

    def delete(self, kept: Kept) -> None:
        """Forget a die."""
        with self.database.writing() as connection:
            connection.execute(
                "DELETE FROM kept_dice WHERE owner = ? AND key = ? AND faces = ?",
                (self.owner, name_key(kept.name), written(kept.faces)),
            )

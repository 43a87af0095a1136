"""Each player's work in the app's workshop."""

from typing import Annotated, NamedTuple

from pigpig.messages import pgettext
from pigpig.record.fields import Name
from pigpig.record.names import name_key
from pigpig.shapes import Only, within
from pigpig.store.database import Database

_WHOLE = Only(
    lambda text: text.encode(errors="ignore").decode() == text,
    pgettext("must be", "text of whole characters"),
)


class Work(NamedTuple):
    """A player's bot as they typed it, and how many steps they have `done`."""

    name: Name
    code: Annotated[str, _WHOLE]
    done: Annotated[int, within(0, 999)]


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

    def all(self) -> list[Work]:
        """Every player's work."""
        query = "SELECT name, code, done FROM workshops WHERE owner = ? ORDER BY key"
        return [Work(*row) for row in self.database.read(query, [self.owner])]

    def add(self, work: Work) -> bool:
        """Take work from a backup, never in the place of other code. Say whether it is new."""
        if here := self.find(work.name):
            if here.code == work.code and here.done < work.done:
                self.save(here._replace(done=work.done))
            return False
        self.save(work)
        return True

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

"""A room as it is stored: who has a seat, and what they have chosen to play."""

from typing import NamedTuple

from pigpig.engine import Rules


class Member(NamedTuple):
    """Whoever has a seat. `id` is public, and stays the same when the seats move up.

    `key` is the hash of a person's token; a bot has none.
    """

    id: int
    name: str
    key: str | None = None
    bot: str | None = None
    left: bool = False


class Room(NamedTuple):
    """Anyone with the code can join a `shared` one; the others live on one device.

    `changes` counts all that has happened here but for the present game's events. `note` says
    how even that game's fair starts leave it.
    """

    code: str
    shared: bool
    owner: str
    rules: Rules
    members: tuple[Member, ...]
    fair: bool = False
    note: str | None = None
    game: str | None = None
    changes: int = 0

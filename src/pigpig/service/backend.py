"""What the service needs from the program that runs it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, Protocol, TypeVar

from pigpig.engine import OwnDice, Rules
from pigpig.record import Setup
from pigpig.store import Database

T = TypeVar("T")


class Storage(Protocol):
    """The saved games."""

    async def read(self, query: Callable[[Database], T]) -> T:
        """Run a query on what is stored."""

    async def write(self, change: Callable[[Database], object]) -> None:
        """Return once all of the change is stored; or raise, and none of it is."""


class Jobs(Protocol):
    """Work that would hold up other tables. Given too large a game, it raises `BadInput`."""

    def prepare(self, rules: Rules, dice: OwnDice = ()) -> None:
        """Begin solving a game that may be needed soon."""

    async def short(self, rules: Rules | None, work: Callable[[], T], dice: OwnDice = ()) -> T:
        """Do a moment's work, once any rules given are solved for these dice."""

    async def long(self, game: Setup, key: Hashable, work: Callable[[], T]) -> T:
        """Do longer work on a game, once it is solved. The work must pickle.

        Everyone who gives the same key shares it. With None it is neither shared nor remembered.
        """


class Backend(NamedTuple):
    """The server has one, and the app another."""

    storage: Storage
    jobs: Jobs

"""A call to a route, however it arrived."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from pigpig.engine import Rules
from pigpig.engine.house import plain_name
from pigpig.presenter.actions import seat_of
from pigpig.presenter.room_json import Json
from pigpig.service.live import LiveRoom
from pigpig.service.rooms import Rooms

T = TypeVar("T")


class Call(NamedTuple):
    """`key` is the hash of the caller's token, and `address` what limits are counted against.

    `read` gives the body as an instance of a dataclass, or raises `Refused`.
    """

    rooms: Rooms
    path: dict[str, str]
    key: str | None
    address: str
    read: Callable[[Any], Any]

    def body(self, shape: type[T]) -> T:
        """The body. Raises `Refused` unless it has this shape."""
        body: T = self.read(shape)
        return body

    async def room(self) -> LiveRoom:
        """The room that the path names. A seat's token counts as a sign of life."""
        live = await self.rooms.find(self.path["code"], self.address, self.key)
        if self.key and any(member.key == self.key for member in live.state.room.members):
            live.presence.heard(self.key)
        return live

    async def own_room(self) -> LiveRoom:
        """As `room`, but refusing a caller who holds no seat."""
        live = await self.room()
        seat_of(live.state, self.key)
        return live


class Route(NamedTuple):
    """`answer` returns JSON data, or bytes that are JSON already."""

    method: str
    path: str
    answer: Callable[[Call], Awaitable[Json | bytes]]
    status: int = 200


@dataclass(kw_only=True)
class RulesBody:
    """A preset's name, never a file's, and a goal."""

    rules: str | None = None
    goal: int | None = None

    def chosen(self) -> Rules:
        """The rules meant. Raises `BadInput`."""
        name = "classic" if self.rules is None else plain_name(self.rules[:40])
        return Rules.preset(name, goal=self.goal)

"""A call to a route, however it arrived."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from pigpig.engine import Rules
from pigpig.engine.house import plain_name, rules_from_data
from pigpig.presenter.room_json import Json
from pigpig.record import Record
from pigpig.room.limits import check_dice
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.encoding import Broadcast, parse
from pigpig.service.keys import key_of, owner_of
from pigpig.service.live import AnyLive
from pigpig.service.rooms import Rooms
from pigpig.store import Store
from pigpig.store.listing import Listing

T = TypeVar("T")
Kind = TypeVar("Kind", bound=AnyLive)


class Call:
    """`address` is what limits are counted against."""

    def __init__(
        self,
        rooms: Rooms,
        path: dict[str, str],
        token: str | None,
        address: str,
        raw: str | bytearray,
    ) -> None:
        self.rooms, self.backend, self.path, self.address = rooms, rooms.backend, path, address
        self.token, self.key, self._raw = token, key_of(token) if token else None, raw

    @property
    def owner(self) -> str:
        """The browser that the token stands for. Raises `Refused` if there is no token."""
        if self.token is None:
            raise Refused(
                401, "no_token", "Send the browser's token as: Authorization: Bearer TOKEN"
            )
        return owner_of(key_of(self.token))

    def body(self, shape: type[T]) -> T:
        """The body. Raises `Refused` unless it has this shape."""
        return parse(self._raw, shape)

    async def room(self, kind: type[Kind]) -> Kind:
        """As `any_room`, but refusing one of another kind."""
        if not isinstance(live := await self.any_room(), kind):
            raise Refused(409, live.state.room.kind, "That cannot be done in this kind of room.")
        return live

    async def any_room(self) -> AnyLive:
        """The room that the path names. `key` is then that of the caller's seat, if any."""
        live = await self.rooms.find(self.path["code"], self.address, self.key)
        if key := live.seat_key(self.key):
            self.key = key
            live.presence.heard(key)
        return live

    async def own_game(self) -> tuple[Record, Sequence[int | None]]:
        """The browser's finished game that the path names, and its pigs. Raises `Refused`."""
        owner, id, read = self.owner, self.path["id"], self.backend.storage.read
        entry = await read(lambda database: Listing(database, owner).finished_game(id))
        if entry is None:
            raise Refused(404, "no_game", "This browser has no such game.")
        return await read(lambda database: Store(database).load(id)), entry.pigs

    async def own_room(self, kind: type[Kind]) -> Kind:
        """As `room`, but refusing a caller who is neither a player nor the host."""
        live = await self.room(kind)
        live.state.caller(self.key)
        return live


class Route(NamedTuple):
    """`answer` returns what `encode` takes."""

    method: str
    path: str
    answer: Callable[[Call], Awaitable[Json | Broadcast]]
    status: int = 200
    body_bytes: int = limits.BODY_BYTES


@dataclass(kw_only=True)
class House:
    """Changes to a preset, under the keys of a house-rules file."""

    dice: int | None = None
    sides: int | None = None
    bust: list[int] | None = None
    special: dict[str, int | str] | None = None
    must_roll: bool | None = None
    roll_off: bool | None = None
    doubles_force_roll: bool | None = None

    def over(self, base: Rules) -> Rules:
        """The preset with these changes. Raises `BadInput`."""
        check_dice(self.dice or base.dice, self.sides or base.sides)
        changes = {key: value for key, value in vars(self).items() if value is not None}
        return rules_from_data({"base": base.name, "goal": base.goal, **changes})


@dataclass(kw_only=True)
class RulesBody:
    """A preset's name, never a file's; a goal; and any house rules."""

    rules: str | None = None
    goal: int | None = None
    house: House | None = None

    def chosen(self) -> Rules:
        """The rules meant. Raises `BadInput`."""
        name = "classic" if self.rules is None else plain_name(self.rules[:40])
        preset = Rules.preset(name, goal=self.goal)
        return self.house.over(preset) if self.house else preset

"""A call to a route, however it arrived."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import MISSING, dataclass, make_dataclass
from inspect import signature
from typing import Any, NamedTuple, TypeVar

from pigpig.engine import Rules
from pigpig.engine.house import plain_name, rules_from_data
from pigpig.messages import Language, _
from pigpig.presenter.room_json import Json
from pigpig.record import Record
from pigpig.room.limits import check_dice
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.backend import Backend
from pigpig.service.encoding import Broadcast, Raw, parse
from pigpig.service.keys import key_of, owner_of
from pigpig.service.live import AnyLive
from pigpig.service.rooms import Rooms
from pigpig.store import Store
from pigpig.store.listing import Listing

T = TypeVar("T")
Kind = TypeVar("Kind", bound=AnyLive)
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Json | Broadcast]])


class Service:
    """All that one server, or one tab of the app, keeps in memory."""

    def __init__(self, backend: Backend) -> None:
        self.rooms = Rooms(backend)
        self.new_runs = limits.Allowance(limits.PRIVATE_ROOMS_AN_HOUR)
        self.importing: set[str] = set()  # Two at once for one owner could each add the same game.


class Call:
    """`address` is what limits are counted against. `read` and `write` are the `Storage`'s."""

    def __init__(
        self,
        service: Service,
        path: dict[str, str],
        token: str | None,
        address: str,
        raw: Raw,
        language: Language | None = None,
    ) -> None:
        self.language = language
        self.service, self.rooms, self.path, self.address = service, service.rooms, path, address
        storage, self.jobs = service.rooms.backend
        self.read, self.write = storage.read, storage.write
        self.token, self.key, self.raw = token, key_of(token) if token else None, raw

    @property
    def owner(self) -> str:
        """The browser that the token stands for. Raises `Refused` if there is no token."""
        if self.token is None:
            send = _("Send the browser's token as: {header}", header="Authorization: Bearer TOKEN")
            raise Refused(401, "no_token", send)
        return owner_of(key_of(self.token))

    def body(self, shape: type[T]) -> T:
        """The body. Raises `Refused` unless it has this shape."""
        return parse(self.raw, shape)

    async def room(self, kind: type[Kind]) -> Kind:
        """As `any_room`, but refusing one of another kind."""
        if not isinstance(live := await self.any_room(), kind):
            raise Refused(409, live.state.room.kind, _("That cannot be done in this kind of room."))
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
        id = self.path["id"]
        entry = await self.read(lambda db: Listing(db, self.owner).finished_game(id))
        if entry is None:
            raise Refused(404, "no_game", _("This browser has no such game."))
        return await self.read(lambda db: Store(db).load(id)), entry.pigs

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
    status: int
    body_bytes: int


ROUTES: list[Route] = []


def route(
    line: str, status: int = 200, body_bytes: int = limits.BODY_BYTES
) -> Callable[[Handler], Handler]:
    """Add a route, such as `POST /page/games`. Any arguments after the call are its body."""

    def add(handler: Handler) -> Handler:
        arguments = arguments_of(handler, 1)

        def answer(call: Call) -> Awaitable[Json | Broadcast]:
            return handler(call, *arguments(call))

        method, path = line.split()
        ROUTES.append(Route(method, path, answer, status, body_bytes))
        return handler

    return add


def arguments_of(function: Callable[..., object], skip: int) -> Callable[[Call], list[Any]]:
    """What reads a function's later arguments from a body. `rules` comes from a `RulesBody`."""
    wanted = [p for p in signature(function).parameters.values() if p.kind != p.KEYWORD_ONLY][skip:]
    fields = [
        (p.name, p.annotation, MISSING if p.default is p.empty else p.default)
        for p in wanted
        if p.name != "rules"
    ]
    bases = () if len(fields) == len(wanted) else (RulesBody,)
    shape: Any = wanted and make_dataclass("Body", fields, bases=bases)

    def arguments(call: Call) -> list[Any]:
        body: Any = wanted and call.body(shape)
        return [body.chosen() if p.name == "rules" else getattr(body, p.name) for p in wanted]

    return arguments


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
    faces: list[int | str] | str | None = None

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

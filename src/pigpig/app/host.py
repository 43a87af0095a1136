"""Answers the page's calls and feeds, as the server would."""

import asyncio
import json
import random
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import lru_cache
from typing import TypeVar
from urllib.parse import parse_qs, unquote

from pigpig.app import workshop  # noqa: F401 (It adds its routes.)
from pigpig.app.device import Device
from pigpig.app.jobs import DeviceJobs
from pigpig.app.storage import DeviceStorage
from pigpig.messages import Language, _
from pigpig.room.refusal import Refused
from pigpig.service.backend import Backend
from pigpig.service.calls import Call, Route, Service
from pigpig.service.encoding import Broadcast, encode
from pigpig.service.keys import key_of
from pigpig.service.live import RECONNECT, AnyLive
from pigpig.service.presence import Listener
from pigpig.service.refusals import log, no_route, refusal, too_big
from pigpig.service.routes import ROUTES
from pigpig.store import CannotWrite, Damaged, MovedOn

T = TypeVar("T")

_ADDRESS = "this device"
_TRIES = 5  # For a call that another tab keeps overtaking.


class Host:
    """One tab's service. Each method but `unfollow` answers with a status, a space and JSON."""

    def __init__(self, device: Device) -> None:
        random.seed()  # Python may have started from a snapshot, with the same state as last time.
        self._device, self._storage = device, DeviceStorage(device)
        self._service = Service(Backend(self._storage, DeviceJobs(device)))
        self._running, self._opening = AsyncExitStack(), 0
        self._catching_up = asyncio.Lock()
        self._feeds: dict[int, tuple[AnyLive, Listener] | None] = {}
        self._languages: dict[str, Language | None] = {"en": None}

    async def call(self, method: str, path: str, token: str, body: str) -> str:
        """Ask a route. The path may end in `?lang=TAG`."""
        path, query = (*path.split("?", 1), "")[:2]
        language = await self._language(parse_qs(query).get("lang", ["en"])[-1])

        async def answer() -> tuple[int, object]:
            route, named = _route(method, path)
            if len(body) > route.body_bytes:
                raise too_big(route.body_bytes)
            call = Call(self._service, named, token or None, _ADDRESS, body, language)
            return route.status, await route.answer(call)

        # A move that is accepted is written, and writing notices another tab's changes anyway.
        return await self._answered(answer, language, at_once=path.endswith("/moves"))

    async def follow(self, feed: int, code: str, token: str, tag: str) -> str:
        """Post the room to this feed, now and at each change."""
        self._feeds.setdefault(feed)
        language = await self._language(tag)

        def post(message: Broadcast | int) -> None:
            ready = message if isinstance(message, int) else encode(message, language)
            self._device.post(feed, ready)

        async def answer() -> tuple[int, object]:
            key = key_of(token) if token else None
            live = await self._service.rooms.find(code, _ADDRESS, key)
            if feed in self._feeds:  # The page may have left meanwhile.
                self.unfollow(feed)
                self._feeds[feed] = live, post
                live.presence.add(post, key := live.seat_key(key))
                post(RECONNECT if live.closed else live.shown(key))
            return 200, {}

        return await self._answered(answer, language)

    def unfollow(self, feed: int) -> None:
        """Post no more to this feed."""
        if following := self._feeds.pop(feed, None):
            live, listener = following
            live.presence.remove(listener)

    async def catch_up(self) -> None:
        """If another tab has changed the games, put every room away. Their feeds then reconnect."""
        async with self._catching_up:
            await self._storage.catch_up()
            if self._opening != (opening := self._storage.openings):
                # This cancels the bots' tasks. None is in mid-write, as nothing has run meanwhile.
                await self._running.aclose()
                await self._running.enter_async_context(self._service.rooms.running())
                self._opening = opening

    async def _language(self, tag: str) -> Language | None:
        if tag not in self._languages and (compiled := await self._device.catalogue(tag)):
            self._languages[tag] = Language(*json.loads(compiled))
        return self._languages.get(tag)

    async def _answered(
        self,
        answer: Callable[[], Awaitable[tuple[int, object]]],
        language: Language | None,
        *,
        at_once: bool = False,
    ) -> str:
        try:
            if not (at_once and 0 < self._opening == self._storage.openings):
                await self.catch_up()
            status, data = await self._up_to_date(answer)
            return f"{status} {encode(data, language)}"
        except Exception as error:
            refused = _refusal(error)
            return f"{refused.status} {encode(refused.json(), language)}"

    async def _up_to_date(self, answer: Callable[[], Awaitable[T]]) -> T:
        """A call that failed because another tab wrote first changed nothing, so it runs again."""
        for _try in range(_TRIES):
            opening = self._opening
            try:
                return await answer()
            except (Refused, MovedOn):
                await self.catch_up()
                if opening == self._opening:
                    raise
        raise Refused(409, "stale", _("Another tab is changing the games. Close it and try again."))


@lru_cache
def _route(method: str, path: str) -> tuple[Route, dict[str, str]]:
    given = path.split("/")
    for route in ROUTES:
        wanted = route.path.split("/")
        if route.method == method and len(wanted) == len(given):
            pairs = list(zip(wanted, given, strict=True))
            if all(want == have or want.startswith("{") for want, have in pairs):
                return route, {want[1:-1]: unquote(have) for want, have in pairs if want != have}
    raise no_route()


def _refusal(error: Exception) -> Refused:
    """As the server's, in words that fit a device."""
    if isinstance(error, CannotWrite | Damaged):
        log.error("%s", error)
        return Refused(
            503,
            "cannot_save",
            _(
                "The saved games cannot be opened, and were left as they are. "
                "Close Pig Pig's other tabs, and open it again with the network on."
            ),
        )
    if (refused := refusal(error)).status == 500:
        return Refused(500, refused.error, _("Something went wrong. Try again."))
    return refused

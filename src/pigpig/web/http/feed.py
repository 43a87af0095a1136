"""The WebSocket: the room now, and at each change. No move is made over it."""

import asyncio
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass

from starlette.websockets import WebSocket, WebSocketDisconnect

from pigpig.engine import PigError
from pigpig.messages import Language, _
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.encoding import Broadcast, encode, parse
from pigpig.service.keys import key_of
from pigpig.service.live import RECONNECT, AnyLive
from pigpig.service.presence import Listener
from pigpig.service.refusals import refusal
from pigpig.service.rooms import Rooms
from pigpig.web.http.answers import language_of
from pigpig.web.http.guard import address_of


@dataclass
class Message:
    """`token` claims a seat. `ping` asks for `{"pong": true}`, which a browser can see."""

    token: str | None = None
    ping: bool = False

    @property
    def key(self) -> str | None:
        return None if self.token is None else key_of(self.token)


class Outbox:
    """Messages on their way to one socket. Posting never waits: a slow reader misses old ones."""

    def __init__(self, language: Language | None) -> None:
        self._language = language
        self._messages: deque[str | int] = deque(maxlen=limits.OUTBOX)
        self._posted = asyncio.Event()

    def post(self, message: Broadcast | int) -> None:
        """Queue a message; a number is the code with which to close the socket."""
        ready = message if isinstance(message, int) else encode(message, self._language)
        self._messages.append(ready)
        self._posted.set()

    async def deliver(self, socket: WebSocket) -> None:
        """Send the messages as they come."""
        with suppress(WebSocketDisconnect, RuntimeError):  # RuntimeError: it is closed already.
            while await self._posted.wait():
                self._posted.clear()
                while self._messages:
                    if isinstance(message := self._messages.popleft(), int):
                        await socket.close(message)
                        return
                    await socket.send_text(message)


class Feeds:
    """All the sockets, counted by address."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._open: Counter[str] = Counter()

    async def serve(self, socket: WebSocket) -> None:
        """Serve one socket. A refusal closes it with 4000 plus the HTTP status."""
        address = address_of(socket)
        self._open[address] += 1
        try:
            await socket.accept()
            mine, everyones = self._open[address], self._open.total()
            if mine > limits.SOCKETS_PER_ADDRESS or everyones > limits.SOCKETS:
                raise _too_many()
            await self._follow(socket, address)
        except WebSocketDisconnect:
            pass
        except (Refused, PigError) as error:
            refused = refusal(error)
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(4000 + refused.status, refused.error)
        finally:
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]

    async def _follow(self, socket: WebSocket, address: str) -> None:
        # Some limits stop watchers only. Under one of those, wait to see if a token comes.
        code = socket.path_params["code"]
        waits = await self._rooms.needs_token(code, address)
        message = await _first(socket) if waits else Message()
        live = await self._rooms.find(code, address, message.key)
        if message.key is None and live.presence.sockets[None] >= limits.WATCHERS_PER_ROOM:
            message = await _first(socket)
        outbox = Outbox(language_of(socket))
        allowance = limits.Allowance(limits.MESSAGES_A_MINUTE, 60)
        _admit(live, outbox.post, message.key)
        outbox.post(RECONNECT if live.closed else live.shown(live.seat_key(message.key)))
        delivering = asyncio.create_task(outbox.deliver(socket))
        try:
            while True:
                if message.key:
                    _admit(live, outbox.post, message.key)
                live.check_attendance()
                if message.ping:
                    outbox.post(Broadcast({"pong": True}))
                message = await _read(socket)
                if not allowance.take():
                    raise _too_many()
        finally:
            live.presence.remove(outbox.post)
            delivering.cancel()


def _admit(live: AnyLive, listener: Listener, key: str | None) -> None:
    if key:
        if (key := live.seat_key(key)) is None:
            raise Refused(403, "wrong_token", _("That token holds no seat in this room."))
        if key == live.presence.listeners.get(listener):
            return
    if live.presence.sockets[key] >= (limits.SOCKETS_PER_SEAT if key else limits.WATCHERS_PER_ROOM):
        raise _too_many()
    live.presence.add(listener, key)
    if key and live.view.audience(key) != live.view.audience(None):  # They are shown more.
        listener(live.shown(key))


async def _first(socket: WebSocket) -> Message:
    with suppress(TimeoutError):
        return await asyncio.wait_for(_read(socket), limits.AWAY_AFTER)
    return Message()


async def _read(socket: WebSocket) -> Message:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return parse(received.get("bytes") or received.get("text") or "", Message)


def _too_many() -> Refused:
    return Refused(429, "too_many", _("Too many sockets or messages. Wait a little and try again."))

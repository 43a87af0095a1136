"""Who is at a room now. None of it is stored."""

import time
from collections import Counter
from collections.abc import Callable, Container
from typing import Any

from pigpig.record.room import Key, Member, Room
from pigpig.service import limits
from pigpig.service.encoding import Broadcast

Listener = Callable[[Broadcast | int], None]
"""Takes the room, or the code with which to close its feed. It must not wait."""


class Presence:
    """A room's listeners, and when each token's holder was last heard from."""

    def __init__(self) -> None:
        self.listeners: dict[Listener, Key] = {}  # Each one's key; None for a watcher.
        self.sockets: Counter[Key] = Counter()  # How many listen under each key.
        self._opened = time.monotonic()
        self._heard: dict[str, float] = {}
        self._had_socket: set[str] = set()

    def heard(self, key: str) -> None:
        """Note a sign of life."""
        self._heard[key] = time.monotonic()

    def add(self, listener: Listener, key: Key) -> None:
        """Let someone listen, as a watcher or for a seat. They may be listening already."""
        self.remove(listener)
        self.listeners[listener] = key
        self.sockets[key] += 1
        if key:
            self._had_socket.add(key)

    def remove(self, listener: Listener) -> None:
        """Forget a listener."""
        if listener in self.listeners:
            key = self.listeners.pop(listener)
            self.sockets[key] -= 1
            if key:
                self.heard(key)

    def host(self, room: Room[Any], unable: Container[Member] = ()) -> Key:
        """The usual host; or while they cannot host, the first person who can."""
        people = [member for member in room.people if member.key and not member.left]
        usual, *_ = *(member for member in people if member.id == room.host), *people, None
        for member in (usual, *people) if usual and room.shared and not room.moderator else ():
            here = member is usual or member.browser or self.sockets[member.key]
            if here and member not in unable and not self.away(member):
                return member.key
        return usual.key if usual else None

    def away(self, member: Member) -> bool:
        """Whether a person has gone. A script, which opens no socket, is given longer."""
        if member.left or member.key is None or self.sockets[member.key]:
            return member.left
        patience = limits.POLLING_AWAY_AFTER if member.browser else limits.SILENT_AFTER
        if member.key in self._had_socket:
            patience = limits.AWAY_AFTER
        return time.monotonic() - self._heard.get(member.key, self._opened) > patience

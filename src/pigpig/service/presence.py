"""Who is at a room now. None of it is stored."""

import time
from collections import Counter
from collections.abc import Callable

from pigpig.presenter.state import Attendance, State
from pigpig.record.room import Member
from pigpig.service import limits

Listener = Callable[[bytes | int], None]
"""Takes the room as JSON, or the code with which to close its feed. It must not wait."""


class Presence:
    """A room's listeners, and when each token's holder was last heard from."""

    def __init__(self) -> None:
        self.listeners: dict[Listener, str | None] = {}  # Each one's key; None for a watcher.
        self.sockets: Counter[str | None] = Counter()  # How many listen under each key.
        self._opened = time.monotonic()
        self._heard: dict[str, float] = {}
        self._had_socket: set[str] = set()

    def heard(self, key: str) -> None:
        """Note a sign of life."""
        self._heard[key] = time.monotonic()

    def add(self, listener: Listener, key: str | None) -> None:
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

    def post(self, message: bytes | int) -> None:
        """Post a message to everyone."""
        for listener in self.listeners:
            listener(message)

    def attendance(self, state: State, changed: float) -> Attendance:
        """Who is host and who is away, in a room that last changed at this time.

        The host is the first person; while they are away, the first who is connected.
        """
        members, now = state.room.members, time.monotonic()
        away = [seat for seat, member in enumerate(members) if self._away(member, now)]
        people = [seat for seat, member in enumerate(members) if member.key and not member.left]
        host = people[0] if people else None
        if host in away:
            host = next((seat for seat in people if self.sockets[members[seat].key]), host)
        if now - changed > limits.DAWDLE_TIME and state.table and not state.table.record.over:
            away = sorted({*away, *{state.table.position.seat}.intersection(people)})
        return Attendance(host, tuple(away) if state.room.shared else ())

    def _away(self, member: Member, now: float) -> bool:
        """Whether a person has gone. A script, which opens no socket, is given longer."""
        if member.left or member.key is None or self.sockets[member.key]:
            return member.left
        patience = limits.AWAY_AFTER if member.key in self._had_socket else limits.SILENT_AFTER
        return now - self._heard.get(member.key, self._opened) > patience

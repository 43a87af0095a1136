"""Who is at a room now. None of it is stored."""

import time
from collections import Counter
from collections.abc import Callable

from pigpig.presenter.state import Attendance, State
from pigpig.record.room import Member
from pigpig.service import limits
from pigpig.service.encoding import Broadcast

Listener = Callable[[Broadcast | int], None]
"""Takes the room, or the code with which to close its feed. It must not wait."""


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

    def post(self, message: Broadcast | int) -> None:
        """Post a message to everyone."""
        for listener in self.listeners:
            listener(message)

    def attendance(self, state: State, changed: float) -> Attendance:
        """Who is host and who is away, in a room that last changed at this time."""
        room, table, now = state.room, state.table, time.monotonic()
        people = [
            seat for seat, member in enumerate(room.members) if member.key and not member.left
        ]
        if not room.shared:
            return Attendance(people[0] if people else None)
        away = [seat for seat, member in enumerate(room.members) if self.away(member)]
        host, deserted = self._host(state, people, away), set(people) <= set(away) and room.on_page
        if table and not table.record.over:
            mover = table.position.seat
            slow = mover if now - changed > limits.DAWDLE_TIME and mover in people else None
            return Attendance(host, tuple(away), False, deserted, slow)
        patience = limits.HOST_IDLE_AFTER_GAME if table else limits.HOST_IDLE_IN_LOBBY
        return Attendance(host, tuple(away), now - changed > patience and room.on_page, deserted)

    def _host(self, state: State, people: list[int], away: list[int]) -> int | None:
        """The first person, or whoever took over; while they cannot host, the first who can."""
        members, stand_ins = state.room.members, state.table.stand_ins if state.table else ()
        usual, *_ = *(seat for seat in people if members[seat].id == state.room.host), *people, None
        able = [s for s in people if s not in away and not (members[s].browser and s in stand_ins)]
        if usual in able:
            return usual
        return next((s for s in able if members[s].browser or self.sockets[members[s].key]), usual)

    def away(self, member: Member) -> bool:
        """Whether a person has gone. A script, which opens no socket, is given longer."""
        if member.left or member.key is None or self.sockets[member.key]:
            return member.left
        patience = limits.POLLING_AWAY_AFTER if member.browser else limits.SILENT_AFTER
        if member.key in self._had_socket:
            patience = limits.AWAY_AFTER
        return time.monotonic() - self._heard.get(member.key, self._opened) > patience

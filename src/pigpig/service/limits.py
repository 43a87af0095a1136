"""The server's limits, as docs/hosting.md states them. Times are in seconds."""

import time
from collections import OrderedDict

HOUR = 3600

HEAD_BYTES = 64 << 10
BODY_BYTES = 16 << 10
BACKUPS_AT_ONCE = 2
REQUEST_TIME = 15.0  # To send the whole of a request, or each `REQUEST_STEP` bytes of a backup.
REQUEST_STEP = 1 << 20
ANSWERS_KEPT = 2_000  # For requests that may be sent again.

MESSAGE_BYTES = 1 << 10
MESSAGES_A_MINUTE = 120
OUTBOX = 8  # Messages that wait for one socket. Each is the whole room, so old ones can go.
STALL_TIME = 20.0  # A connection that takes nothing for this long is cut.

CONNECTIONS = 20_000
SOCKETS = 8_000
SOCKETS_PER_ADDRESS = 5_000
WATCHERS_PER_ROOM = 2_000
SOCKETS_PER_SEAT = 20

SHARED_ROOMS = 5_000
ROOMS_IN_MEMORY = 50_000
PLAYERS_PER_BROWSER = 50
GAMES_PER_LESSON = 50
SHARED_ROOMS_AN_HOUR = 2_000  # For one address, like the next three.
PRIVATE_ROOMS_AN_HOUR = 15_000
WRONG_CODES_AN_HOUR = 100
EARNED_CODES_AN_HOUR = 300  # Or a guesser could earn without end, by joining their own rooms.

JOB_TIME = 120.0
JOBS_AT_ONCE = 2  # In each of the queues.
JOBS_WAITING = 500

AWAY_AFTER = 5.0  # Since a seat's last socket closed.
POLLING_AWAY_AFTER = 8.0  # Since the last request of a page that has never had a socket.
SILENT_AFTER = 60.0  # The same for a script.
HOST_IDLE_AFTER_GAME = 20.0  # With no change, before anyone on the page may take over as host.
HOST_IDLE_IN_LOBBY = 120.0
DAWDLE_TIME = 60.0  # On one move, before the others may hand the seat to a bot.

IDLE_SHARED = 24.0 * HOUR
IDLE_PRIVATE = 7 * 24.0 * HOUR  # All together on one screen, once the game is over.
IDLE_OVER = 2.0 * HOUR
IDLE_IN_MEMORY = 300.0
SWEEP_EVERY = 60.0


class Allowance:
    """Lets each key do something `count` times at once, and earns that back over `period`."""

    _KEYS = 50_000

    def __init__(self, count: int, period: float = HOUR) -> None:
        self._cost = period / count
        self._period = period
        self._paid_off: OrderedDict[str, float] = OrderedDict()

    def spent(self, key: str = "") -> bool:
        """Whether one more would be too many."""
        if key not in self._paid_off:
            return False
        return self._paid_off[key] - time.monotonic() + self._cost > self._period

    def owes(self, key: str) -> bool:
        """Whether any is used up."""
        return self._paid_off.get(key, 0.0) > time.monotonic()

    def give_back(self, key: str) -> None:
        """Undo one `take`, for a key that `owes`."""
        self._paid_off[key] -= self._cost

    def take(self, key: str = "") -> bool:
        """Use up one, if there is one left."""
        if self.spent(key):
            return False
        self._paid_off[key] = max(self._paid_off.pop(key, 0.0), time.monotonic()) + self._cost
        if len(self._paid_off) > self._KEYS:
            self._paid_off.popitem(last=False)
        return True

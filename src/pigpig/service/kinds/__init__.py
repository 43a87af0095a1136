"""The kinds of game that a room can hold. Each is only what it does differently from `Live`."""

from pigpig.service.kinds.together import LiveTogether
from pigpig.service.kinds.turns import LiveTurns
from pigpig.service.live import AnyLive

KINDS: dict[str, type[AnyLive]] = {"turns": LiveTurns, "together": LiveTogether}

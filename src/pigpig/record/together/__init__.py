"""An all-together game as its set-up and its events."""

from pigpig.record.together.position import Event, Position, Setup
from pigpig.record.together.record import TogetherRecord

__all__ = ["Event", "Position", "Setup", "TogetherRecord"]

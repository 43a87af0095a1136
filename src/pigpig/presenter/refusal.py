"""The name under which `app/jobs.py` still asks for `room.refusal`."""

from pigpig.room.refusal import Refused

__all__ = ["Refused"]

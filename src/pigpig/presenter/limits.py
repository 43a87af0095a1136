"""The name under which `app/jobs.py` still asks for `room.limits`."""

from pigpig.room.limits import check_solvable, largest_goal, solvable

__all__ = ["check_solvable", "largest_goal", "solvable"]

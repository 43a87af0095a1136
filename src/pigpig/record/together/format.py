"""The names under which the all-together presenter still asks for `record.format`."""

from pigpig.record.format import export as export_together
from pigpig.record.format import read_claim as read_together
from pigpig.record.together.record import sole_winner

__all__ = ["export_together", "read_together", "sole_winner"]

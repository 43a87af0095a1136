"""A game in progress, as a value. The terminal and the server both play through `Table`."""

from pigpig.table.seating import seat_players
from pigpig.table.table import Played, Table

__all__ = ["Played", "Table", "seat_players"]

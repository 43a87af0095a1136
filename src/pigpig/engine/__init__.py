"""The rules of Pig: pure, immutable, and written nowhere else."""

from pigpig.engine.errors import BadInput, IllegalMove, PigError
from pigpig.engine.game import MAX_PLAYERS, MIN_PLAYERS, Game, Move
from pigpig.engine.roll_off import RollOff
from pigpig.engine.rules import PRESETS, Faces, Outcome, Rules
from pigpig.engine.together import Together

__all__ = [
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "PRESETS",
    "BadInput",
    "Faces",
    "Game",
    "IllegalMove",
    "Move",
    "Outcome",
    "PigError",
    "RollOff",
    "Rules",
    "Together",
]

"""The rules of Pig: pure, immutable, and written nowhere else."""

from pigpig.engine.errors import BadInput, IllegalMove, PigError
from pigpig.engine.faces import Die, OwnDice
from pigpig.engine.game import MAX_PLAYERS, MIN_PLAYERS, Game, Move
from pigpig.engine.roll_off import RollOff
from pigpig.engine.rules import PRESETS, Faces, Outcome, Rules
from pigpig.engine.together import Together

__all__ = [
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "PRESETS",
    "BadInput",
    "Die",
    "Faces",
    "Game",
    "IllegalMove",
    "Move",
    "Outcome",
    "OwnDice",
    "PigError",
    "RollOff",
    "Rules",
    "Together",
]

"""Pig Pig: play, learn and study the dice game Pig.

>>> from pigpig import Game, Rules
>>> game = Game.new(Rules.preset("pig-pig")).roll((3, 4)).hold()
>>> game.scores, game.seat
((7, 0), 1)

The names in `__all__` are the public API, with `pigpig.rl`. The subpackages are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pigpig.engine import BadInput, Game, IllegalMove, PigError, Rules, Together

if TYPE_CHECKING:
    from pigpig.analysis import Odds, Solution, solve
    from pigpig.bots import View
    from pigpig.files.house_rules import load_rules
    from pigpig.lab.exploit import exploit
    from pigpig.lab.figures import figures
    from pigpig.lab.match import match
    from pigpig.lab.plot import plot
    from pigpig.lab.review import review
    from pigpig.lab.tournament import tournament
    from pigpig.lab.turn import turn

__all__ = [
    "BadInput",
    "Game",
    "IllegalMove",
    "Odds",
    "PigError",
    "Rules",
    "Solution",
    "Together",
    "View",
    "exploit",
    "figures",
    "load_rules",
    "match",
    "plot",
    "review",
    "solve",
    "tournament",
    "turn",
]

# Imported at first use, so that a game starts without them. The rest have a module each in `lab`.
_HOMES = dict.fromkeys(("Odds", "Solution", "solve"), "analysis")
_HOMES |= {"View": "bots", "load_rules": "files.house_rules"}


def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module("pigpig." + _HOMES.get(name, f"lab.{name}")), name)
    raise AttributeError(f"module 'pigpig' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

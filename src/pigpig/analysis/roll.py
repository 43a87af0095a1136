"""A rule set as the mathematics sees it: a goal, and the chances of what one roll does."""

from collections import Counter
from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

from pigpig.engine import BadInput, Rules
from pigpig.engine.rules import Result, roll_table

MODELLED = {"goal", "dice", "sides", "bust", "special", "doubles_force_roll", "faces"}
"""The fields of `Rules` whose whole effect is in a `Roll`."""
IRRELEVANT = {"name", "must_roll", "roll_off"}
"""The fields that change no odds, since the odds take every turn to open with a roll."""


class Roll(NamedTuple):
    """One roll has one of the `gains`, each with its chance, or else it busts or wipes.

    The gains ascend, and any past the goal counts as the goal. Rule sets with the same `Roll`
    have the same solution.
    """

    goal: int
    gains: tuple[tuple[Result, float], ...]
    bust: float
    wipe: float

    @property
    def points(self) -> tuple[int, ...]:
        """What a roll can add, in ascending order."""
        return tuple(dict.fromkeys(gain.points for gain, _ in self.gains))


@lru_cache(maxsize=64)
def roll_of(rules: Rules) -> Roll:
    """Read the engine's table. Raises `BadInput` for a rule that is not known to be in it."""
    for field in fields(rules):
        if field.name not in MODELLED | IRRELEVANT:
            raise BadInput(f"The solver does not model the rule {field.name}. Play without odds.")
    if rules.faces and {"half", "bank", "double"} & set(rules.faces):
        raise BadInput("The solver does not model half, bank or double. Play without odds.")
    ways: Counter[Result] = Counter()
    for result, count in roll_table(rules).items():
        ways[result._replace(points=min(result.points, rules.goal))] += count
    chances = {result: count / ways.total() for result, count in ways.items()}
    bust, wipe = chances.pop(Result("bust"), 0.0), chances.pop(Result("wipe"), 0.0)
    return Roll(rules.goal, tuple(chances.items()), bust, wipe)

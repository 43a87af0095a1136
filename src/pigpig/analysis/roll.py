"""A rule set as the mathematics sees it: a goal, and the chances of what one roll does."""

from collections import Counter
from dataclasses import fields
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pigpig.engine import BadInput, OwnDice, Rules
from pigpig.engine.rules import Result, roll_table, with_die
from pigpig.messages import _

MODELLED = {"goal", "dice", "sides", "bust", "special", "doubles_force_roll", "faces"}
"""The fields of `Rules` whose whole effect is in a `Roll`."""
IRRELEVANT = {"name", "must_roll", "roll_off"}
"""The fields that change no odds, since the odds take every turn to open with a roll."""


class Roll(NamedTuple):
    """One roll has one of the `gains`, each with its chance, or else one of the other results.

    The gains ascend, and any past the goal counts as the goal. Rule sets with the same `Roll`
    have the same solution.
    """

    goal: int
    gains: tuple[tuple[Result, float], ...]
    bust: float
    wipe: float
    half: float = 0.0
    bank: float = 0.0
    double: float = 0.0

    @property
    def simple(self) -> bool:
        """Whether it only gains, busts or wipes, as the methods for three or more assume."""
        return not (self.half or self.bank or self.double)

    @property
    def points(self) -> tuple[int, ...]:
        """What a roll can add, in ascending order."""
        return tuple(dict.fromkeys(gain.points for gain, _ in self.gains))


@lru_cache(maxsize=64)
def roll_of(rules: Rules) -> Roll:
    """Read the engine's table. Raises `BadInput` for a rule that is not known to be in it."""
    for field in fields(rules):
        if field.name not in MODELLED | IRRELEVANT:
            raise BadInput(
                _("The solver does not model the rule {rule}. Play without odds.", rule=field.name)
            )
    ways: Counter[Result] = Counter()
    for result, count in roll_table(rules).items():
        ways[result._replace(points=min(result.points, rules.goal))] += count
    chances = {result: count / ways.total() for result, count in ways.items()}
    gains = tuple((result, p) for result, p in chances.items() if result.kind == "gain")
    others = {str(result.kind): p for result, p in chances.items() if result.kind != "gain"}
    return Roll(rules.goal, gains, **{"bust": 0.0, "wipe": 0.0} | others)


def rolls_of(rules: Rules, dice: OwnDice, players: int = 2) -> tuple[Roll, ...]:
    """Each seat's roll. With `dice`, there is one for each of those."""
    table = roll_of(rules)
    return tuple(
        roll_of(with_die(rules, die)) if die else table for die in dice or [None] * players
    )


def duels_of(rolls: tuple[Roll, ...]) -> list[tuple[Roll, Roll]]:
    """Each pair of rolls that meets at this table, once, and in ascending order."""
    return list(dict.fromkeys(combinations(sorted(rolls), 2)))


def alike_and_simple(rolls: tuple[Roll, ...]) -> bool:
    """Whether everyone has the same `simple` roll."""
    return rolls[0].simple and len(set(rolls)) == 1

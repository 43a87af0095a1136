"""The totals at which a turn can offer a choice, read from the engine's table of rolls."""

from functools import lru_cache

from pigpig.engine import Rules
from pigpig.engine.rules import Result, roll_table


def gains_of(rules: Rules) -> list[Result]:
    """The rolls that add points and leave them at risk."""
    return [roll for roll in roll_table(rules) if roll.kind in ("gain", "double")]


@lru_cache(maxsize=8)
def choice_totals(rules: Rules) -> tuple[int, ...]:
    """The points at which a turn can stand when the player has a choice, in order."""
    gains, reached, choices = gains_of(rules), {0}, set[int]()
    for turn in range(rules.goal):
        if turn in reached:
            reached.update(turn + gain.at(turn).points for gain in gains)
            choices.update(turn + gain.at(turn).points for gain in gains if not gain.forces_roll)
    return tuple(sorted(turn for turn in choices if turn < rules.goal))

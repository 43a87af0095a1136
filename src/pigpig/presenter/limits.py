"""How large a game on the page may be, as docs/hosting.md states it."""

from pigpig.engine import BadInput, Rules
from pigpig.record import Record

EVENTS_PER_GAME = 100_000
REVIEWED_EVENTS = 5_000
SOLVED_GOAL = 500


def solvable(rules: Rules) -> bool:
    """Whether this game gets odds."""
    return rules.goal <= SOLVED_GOAL


def check_solvable(rules: Rules) -> None:
    """Raise `BadInput`, naming the limit, unless this game gets odds."""
    if not solvable(rules):
        raise BadInput(
            f"Hints, reviews, fair starts and perfect bots need a goal of {SOLVED_GOAL} "
            f"or less here, not {rules.goal:,}. Choose a smaller goal."
        )


def reviewable(record: Record) -> bool:
    """Whether this game gets a review once it is over."""
    return solvable(record.setup.rules) and len(record.events) <= REVIEWED_EVENTS

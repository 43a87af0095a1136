"""How large a game on the page may be, as docs/hosting.md and docs/app.md state it."""

import sys
from math import comb

from pigpig.analysis.limits import largest_plain_goal
from pigpig.engine import BadInput, OwnDice, Rules
from pigpig.messages import _
from pigpig.record import Record

EVENTS_PER_GAME = 100_000
REVIEWED_EVENTS = 5_000
SOLVED_GOAL = 500
FEW_DICE, SIDES_OF_MANY = 3, 12  # Each roll is listed now and then, while other tables wait.


def check_dice(dice: int, sides: int) -> None:
    """Raise `BadInput` if these dice have too many different rolls."""
    if dice > FEW_DICE and sides > SIDES_OF_MANY:
        raise BadInput(
            _(
                "More than {dice} dice can have up to {sides} sides here. "
                "Choose fewer dice or fewer sides.",
                dice=FEW_DICE,
                sides=SIDES_OF_MANY,
            )
        )


_IN_APP = sys.platform == "emscripten"  # Where the solver is not compiled.


def largest_goal(rules: Rules, dice: OwnDice = ()) -> int:
    """The largest goal at which these rules get odds. Each pair of different dice is a solve."""
    most = int(SOLVED_GOAL / max(1, comb(len(set(dice)), 2)) ** (1 / 3))
    return min(most, largest_plain_goal(rules, dice)) if _IN_APP else most


def solvable(rules: Rules, dice: OwnDice = ()) -> bool:
    """Whether this game gets odds."""
    return rules.goal <= largest_goal(rules, dice)


def check_solvable(rules: Rules, dice: OwnDice = ()) -> None:
    """Raise `BadInput`, naming the limit, unless this game gets odds."""
    if not solvable(rules, dice):
        raise BadInput(
            _(
                "Hints, reviews, fair starts and perfect bots need a goal of {most} "
                "or less here, not {goal:,}. Choose a smaller goal.",
                most=largest_goal(rules, dice),
                goal=rules.goal,
            )
        )


def reviewable(record: Record) -> bool:
    """Whether this game gets a review once it is over."""
    setup = record.setup
    return solvable(setup.rules, setup.own_dice) and len(record.events) <= REVIEWED_EVENTS

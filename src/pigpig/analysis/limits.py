"""Which games are small enough to solve."""

from pigpig.analysis.roll import alike_and_simple, duels_of, rolls_of
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, OwnDice, Rules
from pigpig.engine.rules import check_number, check_rules
from pigpig.messages import _

MAX_SOLVED_GOAL = 1_000
MEMORY_GB = 2.0
"""What a game of three or more may take, unless the caller allows more."""
PLAIN_STEPS = 200_000_000
"""The most work for a solver that is not compiled: about half a minute in a laptop's browser."""
_SWEEPS_FOR_WIPES = 8


def check_solvable(
    rules: Rules, players: int = 2, *, memory: float = MEMORY_GB, dice: OwnDice = ()
) -> None:
    """Raise `BadInput`, naming the limit, if `solve` would refuse this game."""
    check_rules(rules)
    check_number(_("The number of players"), players, MIN_PLAYERS, MAX_PLAYERS)
    if rules.goal > MAX_SOLVED_GOAL:
        raise BadInput(
            _(
                "Odds and perfect play need a goal of {most:,} or less, not {goal:,}. "
                "Choose a smaller goal.",
                most=MAX_SOLVED_GOAL,
                goal=rules.goal,
            )
        )
    if not memory > 0:
        raise BadInput(f"The memory limit must be a number of gigabytes above 0, not {memory:g}.")
    if players == 2:
        return
    rolls = rolls_of(rules, dice)
    if not alike_and_simple(rolls):
        raise BadInput(
            "With different dice, or with half, bank or double, only two players can be solved. "
            "For more, pigpig odds without --exact gives an estimate."
        )
    wipes = bool(rolls[0].wipe)
    needs = [gigabytes(goal, players, wipes) for goal in range(1, rules.goal + 1)]
    if needs[-1] > memory:
        largest = max(1, sum(need <= memory for need in needs))
        need = f"{needs[-1]:,.0f}" if 100 <= needs[-1] < 1e9 else f"{needs[-1]:.3g}"
        raise BadInput(
            f"Solving {players} players to {rules.goal:,} would need {need} GB of memory, and the "
            f"limit is {memory:g} GB. Choose a goal of {largest} or less, or fewer players, "
            "or allow more with --memory (in Python, memory=)."
        )


def largest_plain_goal(rules: Rules, dice: OwnDice = ()) -> int:
    """The largest goal to which these rules are solved in `PLAIN_STEPS`."""
    for_each_position = sum(
        sum(len(roll.gains) + (5 if roll.simple else 8) for roll in {*pair})
        * (_SWEEPS_FOR_WIPES if any(roll.wipe for roll in pair) else 1)
        for pair in duels_of(rolls_of(rules, dice))
    )
    return int((PLAIN_STEPS / for_each_position) ** (1 / 3))


def gigabytes(goal: int, players: int, wipes: bool, *, each_seat: bool = False) -> float:
    """The memory that an equilibrium takes, or with `each_seat` an evaluation of fixed play."""
    tables, copies = (players, players) if each_seat else (2, 1)
    rows: int = goal ** (players - 1)
    remembered_for_wipes = 70 * copies if wipes else 2
    return 8 * rows * (players * (tables * goal + remembered_for_wipes) + 3) / 1e9

"""The ways a seat can play, for `evaluate` and `simulate`. Every turn opens with a roll."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from math import prod
from typing import Any, TypeAlias

from pigpig.analysis.kernels import seats as kind
from pigpig.analysis.kernels.estimate import dashes_of
from pigpig.analysis.kernels.jit import vector, view
from pigpig.analysis.progress import Progress
from pigpig.analysis.roll import alike_and_simple, rolls_of
from pigpig.analysis.solution import Solution
from pigpig.analysis.solver import solve_for
from pigpig.engine import BadInput, OwnDice, Rules

Grid: TypeAlias = Any
"""A number, nested lists of numbers, or an array such as numpy's. Leading axes may be left out."""
Plan = Callable[[int], float]
"""One turn's play: the chance of rolling again, given this turn's points."""
Planner = Callable[[int, tuple[int, ...]], Plan]
"""Gives a turn's plan, from the banked score and the rivals'."""


@dataclass(frozen=True, eq=False)
class HoldAt:
    """Rolls while this turn is under `targets[my banked, the leading rival's banked]`.

    Anything that broadcasts to goal by goal will do, so `HoldAt(20)` is `hold-20`.
    """

    targets: Grid


@dataclass(frozen=True)
class Coin:
    """Flips a fair coin for every move but the first of a turn."""


@dataclass(frozen=True)
class Optimal:
    """Follows `solve(rules).odds`: perfect against one rival, and the estimate against more."""


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """Follows the odds of `solve(rules, players)`. The seats of one game share one solution."""

    solution: Solution


@dataclass(frozen=True, eq=False)
class Policy:
    """Rolls with the chance `rolls[my banked, *the rivals' banked in playing order, this turn]`.

    A chance is a boolean, or a number from 0 to 1, so `Policy(0.5)` flips a coin.
    Each axis is as long as the goal, or 1 if the choice does not depend on it. Entries with
    this turn 0, or with banked plus this turn at the goal or past it, are never read.
    """

    rolls: Grid


Strategy = HoldAt | Coin | Optimal | Equilibrium | Policy


def pack(
    rules: Rules, strategies: Sequence[Strategy | None], progress: Progress, dice: OwnDice = ()
) -> kind.Seats:
    """Raises `BadInput` for a strategy that does not fit the game. None is a best reply."""
    players = len(strategies)
    kinds, starts, strides = (
        [kind.BEST_REPLY] * players,
        [0] * players,
        [0] * players * (players + 1),
    )
    numbers, flags, dashes = bytearray(), bytearray(), [0.0]
    duels = equilibrium = memoryview(bytes(8)).cast("d")
    for seat, strategy in enumerate(strategies):
        axes = slice(seat * (players + 1), (seat + 1) * (players + 1))
        match Policy(0.5) if strategy == Coin() else strategy:
            case HoldAt(targets):
                table, (mine, leader) = _flat(targets, rules.goal, 2)
                kinds[seat], starts[seat] = kind.TARGETS, len(numbers) // 8
                strides[axes] = mine, *[0] * (players - 1), leader
                numbers += _doubles(table)
            case Policy(rolls):
                table, strides[axes] = _flat(rolls, rules.goal, players + 1)
                if table.itemsize == 1:
                    kinds[seat], starts[seat] = kind.FLAGS, len(flags)
                    flags += table
                else:
                    kinds[seat], starts[seat] = kind.CHANCES, len(numbers) // 8
                    numbers += _doubles(table)
            case Optimal():
                each = rolls_of(rules, dice, players)
                if players > 2 and not alike_and_simple(each):
                    raise BadInput(
                        "With these dice the lab has perfect play for two players only. "
                        "Seat two bots, or another in place of optimal."
                    )
                kinds[seat], duels = kind.OPTIMAL, solve_for(rules, dice, progress)._table
                dashes = list(dashes_of(each[0])) if players > 2 else dashes
                if players == 2 and each[0] != each[1]:  # A table for each, in the rolls' order.
                    late = each[seat] > each[1 - seat]
                    starts[seat] = late * rules.goal**2
            case Equilibrium(solution):
                if solution.rules != rules or solution.players != players or players == 2:
                    raise BadInput(
                        "An Equilibrium seat needs solve(rules, players), for 3 or more."
                    )
                kinds[seat], equilibrium = kind.EQUILIBRIUM, solution._table
    tables = view(memoryview(numbers).cast("d")), view(memoryview(flags))
    solved = view(duels), vector(dashes), view(equilibrium)
    return kind.Seats(vector(kinds), vector(starts), vector(strides), *tables, *solved)


def _flat(grid: Grid, goal: int, axes: int) -> tuple["memoryview[Any]", list[int]]:
    """The grid's entries in a row, and for each axis the stride: 0 if it makes no difference."""
    shape: list[int] = []
    even = True
    if isinstance(grid, int | float | list | tuple):
        entries: list[Any] = [grid]
        while entries and hasattr(entries[0], "__len__"):
            shape.append(len(entries[0]))
            even = even and all(len(row) == shape[-1] for row in entries)
            entries = list(chain.from_iterable(entries))
        table: memoryview[Any] = memoryview(array("d", entries))
    else:
        whole: Any = memoryview(grid)
        shape, table = list(whole.shape), memoryview(whole.tobytes()).cast(whole.format)
    if not even or len(shape) > axes or set(shape) - {1, goal}:
        raise BadInput(f"This strategy needs a table of shape {(goal,) * axes}.")
    shape = [1] * (axes - len(shape)) + shape
    return table, [prod(shape[n + 1 :]) if shape[n] > 1 else 0 for n in range(axes)]


def _doubles(table: "memoryview[Any]") -> "memoryview[Any]":
    return table if table.format == "d" else memoryview(array("d", table.tolist()))

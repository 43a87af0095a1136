"""The ways a seat can play, for `evaluate` and `simulate`. Every turn opens with a roll."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pigpig.analysis.solution import Solution

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Plan = Callable[[int], float]
"""One turn's play: the chance of rolling again, given this turn's points."""
Planner = Callable[[int, tuple[int, ...]], Plan]
"""Gives a turn's plan, from the banked score and the rivals'."""


@dataclass(frozen=True, eq=False)
class HoldAt:
    """Rolls while this turn is under `targets[my banked, the leading rival's banked]`.

    Anything that broadcasts to goal by goal will do, so `HoldAt(20)` is `hold-20`.
    """

    targets: ArrayLike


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
    """Rolls where `rolls[my banked, *the rivals' banked in playing order, this turn]` is true.

    Each axis is as long as the goal, or 1 if the choice does not depend on it. Entries with
    this turn 0, or with banked plus this turn at the goal or past it, are never read.
    """

    rolls: ArrayLike


Strategy = HoldAt | Coin | Optimal | Equilibrium | Policy

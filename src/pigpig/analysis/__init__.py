"""The mathematics of Pig: perfect play, odds and fair starts.

Importing this package loads the standard library only. So does using a table that is cached.
"""

from pigpig.analysis.fair import FairStart, fair_start
from pigpig.analysis.limits import check_solvable
from pigpig.analysis.solution import Odds, Solution
from pigpig.analysis.solver import is_solved, solve, solve_for

__all__ = [
    "FairStart",
    "Odds",
    "Solution",
    "check_solvable",
    "fair_start",
    "is_solved",
    "solve",
    "solve_for",
]

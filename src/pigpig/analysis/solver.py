"""`solve`: finds a solution in memory, on disk, or by working it out."""

import os
from array import array
from collections import OrderedDict
from pathlib import Path
from threading import Lock
from time import perf_counter
from weakref import WeakValueDictionary

from pigpig.analysis import cache as disk
from pigpig.analysis.kernels.jit import Floats, fast, floats, view
from pigpig.analysis.limits import MEMORY_GB, check_solvable
from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.roll import Roll, roll_of
from pigpig.analysis.solution import Solution
from pigpig.engine import PigError, Rules

MAX_REMEMBERED = 32
MAX_REMEMBERED_BYTES = 100_000_000
FIGURES = 3
"""A table is followed by its residual, its gap and its seconds."""

_remembered: "OrderedDict[Path, memoryview[float]]" = OrderedDict()
_solving: "WeakValueDictionary[Path, Lock]" = WeakValueDictionary()
_guard = Lock()


def solve(
    rules: Rules,
    players: int = 2,
    *,
    cache: bool = True,
    progress: Progress | None = None,
    memory: float = MEMORY_GB,
) -> Solution:
    """Best play under these rules: perfect for two players, an equilibrium for more.

    The two-player solution also gives estimated odds at any larger table. With `cache=False`
    nothing is looked up or kept. `progress` is called with the fraction done while a table is
    being computed; an exception raised in it stops the work. Raises `BadInput` at once if the
    goal is over 1,000, or if three or more players need over `memory` gigabytes.
    """
    check_solvable(rules, players, memory=memory)
    roll, report = roll_of(rules), progress or quietly
    try:
        numbers = (_find if cache else _compute)(roll, players, report)
    except MemoryError:
        raise PigError("This computer ran out of memory. Choose a smaller goal.") from None
    residual, gap, seconds = numbers[-FIGURES:]
    table = numbers[:-FIGURES].toreadonly()
    return Solution(rules, players, residual, gap if players > 2 else None, seconds, table)


def is_solved(rules: Rules) -> bool:
    """Whether the two-player table is cached, so that `solve(rules)` will answer at once."""
    path = disk.table_path(roll_of(rules), 2)
    return path in _remembered or os.path.exists(path)  # noqa: PTH110 (Path.exists can raise.)


def _find(roll: Roll, players: int, progress: Progress) -> "memoryview[float]":
    """Threads that want the same table wait for the first one to finish it."""
    path = disk.table_path(roll, players)
    with _guard:
        solving = _solving.setdefault(path, Lock())
    while not solving.acquire(timeout=0.2):
        progress(0.0)
    try:
        numbers = _remembered.get(path) or disk.load(path, _size(roll.goal, players))
        if numbers is None:
            numbers = _compute(roll, players, progress)
            disk.save(path, numbers)
        with _guard:
            _remembered[path] = numbers
            _remembered.move_to_end(path, last=numbers.nbytes <= MAX_REMEMBERED_BYTES)
            while (
                len(_remembered) > MAX_REMEMBERED
                or sum(table.nbytes for table in _remembered.values()) > MAX_REMEMBERED_BYTES
            ):
                _remembered.popitem(last=False)
        return numbers
    finally:
        solving.release()


def _size(goal: int, players: int) -> int:
    positions: int = goal**players
    return positions * (players if players > 2 else 1) + FIGURES


def _compute(roll: Roll, players: int, progress: Progress) -> "memoryview[float]":
    progress(0.0)
    numbers = memoryview(array("d", [0.0]) * _size(roll.goal, players)).cast("B").cast("d")
    if players == 2:
        figures = _solve_two(roll, numbers, progress)
    else:
        from pigpig.analysis.kernels.equilibrium import solve_many

        figures = solve_many(roll, players, view(numbers[:-FIGURES]), progress)
    numbers[-FIGURES:] = array("d", figures)
    progress(1.0)
    return numbers


def _solve_two(roll: Roll, table: Floats, progress: Progress) -> tuple[float, float, float]:
    """Fill the table with the mover's chances. Returns the residual, no gap, and the seconds."""
    from pigpig.analysis.kernels.room import new_room
    from pigpig.analysis.kernels.rounds import replying, sweep_all
    from pigpig.analysis.kernels.wipes import clip

    goal, after = roll.goal, floats(2 * roll.goal**2, 0.5)
    batch = replying(None, after)
    batch(new_room(roll, 2), 2 * goal, range(1))  # No round has this sum: it only compiles.
    started = perf_counter()
    residual = sum(sweep_all(roll, 2, after, batch, progress))
    seconds = perf_counter() - started
    fast(clip)(after)
    for at in range(0, goal**2, goal):
        table[at : at + goal] = array("d", after[2 * at : 2 * at + goal])
    return residual, 0.0, seconds

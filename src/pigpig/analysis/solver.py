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
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.analysis.roll import Roll, duels_of, rolls_of
from pigpig.analysis.solution import Solution
from pigpig.engine import OwnDice, PigError, Rules
from pigpig.engine.faces import AnyDice, read_dice
from pigpig.messages import _

MAX_REMEMBERED = 64  # Ten different dice make 45 pairs.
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
    dice: AnyDice = None,
) -> Solution:
    """Best play under these rules: perfect for two players, an equilibrium for more.

    The two-player solution also gives estimated odds at any larger table. With `cache=False`
    nothing is looked up or kept. `progress` is called with the fraction done while a table is
    being computed; an exception raised in it stops the work. Raises `BadInput` at once if the
    goal is over 1,000, or if three or more players need over `memory` gigabytes.

    `dice` is each seat's own die, as for `Game.new`. Only two players may have different dice.
    """
    own = read_dice(dice, players)
    check_solvable(rules, players, memory=memory, dice=own)
    return _solve(rules, players, own, cache, progress or quietly)


def solve_for(rules: Rules, dice: OwnDice, progress: Progress | None = None) -> Solution:
    """The solution that gives a game's odds, at a table of any size: that of each pair of dice."""
    check_solvable(rules)
    return _solve(rules, 2, dice, True, progress or quietly)


def table_paths(rules: Rules, dice: OwnDice = ()) -> list[Path]:
    """The files that `solve_for` reads or writes: one, unless three or more have different dice."""
    return [disk.table_path(one, 2, other) for one, other in duels_of(rolls_of(rules, dice))]


def is_solved(rules: Rules, dice: OwnDice = ()) -> bool:
    """Whether the two-player tables are cached, so that `solve_for` will answer at once."""
    paths = table_paths(rules, dice)
    return all(path in _remembered or os.path.exists(path) for path in paths)  # noqa: PTH110 (Path.exists can raise.)


def _solve(rules: Rules, players: int, dice: OwnDice, cache: bool, progress: Progress) -> Solution:
    pairs, duels = duels_of(rolls_of(rules, dice)), {}
    for done, (one, other) in enumerate(pairs):
        report = part(progress, done / len(pairs), 1 / len(pairs))
        try:
            numbers = (_find if cache else _compute)(one, other, players, report)
        except MemoryError:
            raise PigError(_("This computer ran out of memory. Choose a smaller goal.")) from None
        table = numbers[:-FIGURES].toreadonly()
        half = len(table) if one == other else len(table) // 2
        duels[one, other], duels[other, one] = table[:half], table[-half:]
    residual, gap, seconds = numbers[-FIGURES:]
    figures = residual, gap if players > 2 else None, seconds
    return Solution(rules, players, *figures, dice, table, duels)


def _find(roll: Roll, second: Roll, players: int, progress: Progress) -> "memoryview[float]":
    """Threads that want the same table wait for the first one to finish it."""
    path = disk.table_path(roll, players, second)
    with _guard:
        solving = _solving.setdefault(path, Lock())
    while not solving.acquire(timeout=0.2):
        progress(0.0)
    try:
        numbers = _remembered.get(path) or disk.load(path, _size(roll, second, players))
        if numbers is None:
            numbers = _compute(roll, second, players, progress)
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


def _size(roll: Roll, second: Roll, players: int) -> int:
    positions: int = roll.goal**players
    return positions * (players if players > 2 or roll != second else 1) + FIGURES


def _compute(roll: Roll, second: Roll, players: int, progress: Progress) -> "memoryview[float]":
    progress(0.0)
    numbers = memoryview(array("d", [0.0]) * _size(roll, second, players)).cast("B").cast("d")
    if players == 2:
        figures = _solve_two(roll, second, numbers, progress)
    else:
        from pigpig.analysis.kernels.equilibrium import solve_many

        figures = solve_many(roll, players, view(numbers[:-FIGURES]), progress)
    numbers[-FIGURES:] = array("d", figures)
    progress(1.0)
    return numbers


def _solve_two(
    roll: Roll, second: Roll, table: Floats, progress: Progress
) -> tuple[float, float, float]:
    """Fill the table with each mover's chances. Returns the residual, no gap, and the seconds."""
    from pigpig.analysis.kernels.rounds import replying, sweep_all
    from pigpig.analysis.kernels.wipes import clip
    from pigpig.analysis.kernels.workspace import new_workspace

    goal, size = roll.goal, len({roll, second}) * roll.goal**2
    after = floats(2 * size, 0.5)
    batch = replying(None, after)
    batch(new_workspace(roll, 2), 2 * goal, range(1))  # No round has this sum: it only compiles.
    started = perf_counter()
    residual = sum(sweep_all(roll, 2, after, batch, progress, second=second))
    seconds = perf_counter() - started
    fast(clip)(after)
    for at in range(0, size, goal):
        table[at : at + goal] = array("d", after[2 * at : 2 * at + goal])
    return residual, 0.0, seconds

"""The bot that a student saw in their notebook, as one file of Python."""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Sequence

from pigpig.bots.code.asking import BotFailed
from pigpig.lab.hand_ins.cells import Cell, defines
from pigpig.lab.hand_ins.needs import Step, needed

MAX_FAULTS = 20  # Each costs a start of the bot's process.

# What Jupyter defines.
_GIVEN = {"display": "display = print", "__name__": '__name__ = "__main__"'}
_KNOWN = {*dir(builtins), *_GIVEN, "get_ipython", "In", "Out", "_", "exit", "quit"}
# Errors that the student's own computer may not have had.
_ONLY_HERE = re.compile(r"(Import|ModuleNotFound|FileNotFound|Permission|OS)Error")


class Notebook:
    """As in Jupyter, cells run in the student's order, and one that fails stops only itself.

    `functions` is a pattern for the names that a bot may have.
    """

    def __init__(self, cells: Sequence[Cell], functions: str) -> None:
        self._bots, self._functions = set(functions.split("|")), functions
        self._steps = {cell.number: _steps_of(cell) for cell in cells}
        self._cells = _in_order(cells, self._steps)
        self._failed: dict[Step, str] = {}
        self._faults = 0
        bound = _KNOWN.union(*(step.binds for step in self._left()))
        bound.update(*(step.changes for step in self._left() if step.defines))
        for cell in cells:
            for step in self._steps[cell.number]:
                if cell.stopped in step.lines:
                    self._stop_at(step, cell.fault)
                # A cell that ran may have used a name from one that has since been deleted.
                elif not cell.run and "*" not in bound and (lacks := step.surely_reads() - bound):
                    self._stop_at(step, f"{min(lacks):.40} is not defined")
        self._write()

    def get_past(self, failure: BotFailed) -> bool:
        """Leave out what failed as the file loaded. False if the student's bot needs it."""
        caller = re.search(r"line (\d+) calls it", failure.reason)
        step = self._step_at.get(int(caller[1]) if caller else failure.line or 0)
        error = re.match(r"\w*(Error|Exception)\b", failure.reason)
        if not step or not error or self._faults >= MAX_FAULTS:
            return False
        why, left = f"it fails with {error[0]}", self._left()
        others = set[str]().union(*(other.binds for other in left if other is not step))
        sure = step in needed(left, self._bots, in_doubt=False)
        if not sure or (step.binds & self._bots & others and _ONLY_HERE.match(error[0])):
            self._failed[step] = why
        elif _ONLY_HERE.match(error[0]) or not self._stop_at(step, why):
            return False
        self._faults += 1
        self._write()
        return True

    def _left(self) -> list[Step]:
        steps = (step for cell in self._cells for step in self._steps[cell.number])
        return [step for step in steps if step not in self._failed]

    def _stop_at(self, step: Step, why: str) -> bool:
        """End a cell at this step, unless that leaves the bot without a name that it needs."""
        cell, left = self._steps[step.cell], self._left()
        cut = [each for each in cell[cell.index(step) :] if each not in self._failed]
        rest = [each for each in left if each not in cut]
        lost = set[str]().union(*(each.binds for each in cut))
        lost.difference_update(*(each.binds for each in rest))
        wanted = needed(rest, self._bots) if any(lost & each.mentions for each in rest) else ()
        if lost & self._bots.union(*(each.mentions for each in wanted)):
            return False
        self._failed |= dict.fromkeys(cut, why)
        return True

    def _write(self) -> None:
        """Set `source`, in which what is left out is a comment, and the `note` that lists it."""
        left, broken = self._left(), None
        bots = self._bots
        if not any(step.binds & bots for step in left):
            # Its error says best what is wrong: a broken cell's, or the name of a function.
            unread = [cell for cell in self._cells if cell.fault == "a syntax error"]
            tried = [cell for cell in unread if defines("\n".join(cell.lines), self._functions)]
            if broken := next(reversed(tried or unread), None):
                bots = set(re.findall(r"\w+", "\n".join(broken.lines)))
            else:
                bots = bots.union(*(step.binds for step in left if step.defines))
        kept = needed(left, bots)
        mentioned = set[str]().union(*(step.mentions for step in kept))
        lines = [line for name, line in _GIVEN.items() if name in mentioned]
        self._step_at, out = {}, defaultdict[str, list[str]](list)
        for cell in self._cells:
            steps = self._steps[cell.number]
            at = {line: step for step in steps if step in kept for line in step.lines}
            lines += [""] * bool(lines) + [f"# Cell {cell.number}"]
            for number, line in enumerate(cell.lines, 1):
                runs = number in at or cell is broken or line.strip()[:1] in ("", "#")
                lines.append(line if runs else f"# {line}".replace("\0", ""))
                if number in at:
                    self._step_at[len(lines)] = at[number]
            whys = [self._failed.get(s, "not needed by the bot") for s in steps if s not in kept]
            whys += [cell.fault] * (cell.tree is None and cell is not broken)
            whys += ["for Jupyter only"] * any("pass  # " in cell.lines[line - 1] for line in at)
            for why in dict.fromkeys(whys):
                whole = not at and len(set(whys)) == 1
                out[why].append(f"{'' if whole else 'part of '}cell {cell.number}")
        self.source = "\n".join(lines) + "\n"
        notes = [f"left out {', '.join(cells)} ({why})" for why, cells in out.items()]
        order = list(dict.fromkeys(step.cell for step in left if step in kept))
        if order != sorted(order):
            notes.append(f"ran cells {', '.join(map(str, order))} in the order of their last run")
        self.note = "; ".join(notes)


def _steps_of(cell: Cell) -> list[Step]:
    groups: list[tuple[range, list[ast.stmt]]] = []
    for statement in cell.tree.body if cell.tree else ():
        first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", ())])
        together = [statement]
        if groups and first in groups[-1][0]:
            lines, earlier = groups.pop()
            first, together = lines.start, [*earlier, statement]
        groups.append((range(first, (statement.end_lineno or first) + 1), together))
    return [Step(cell.number, lines, statements) for lines, statements in groups]


def _in_order(cells: Sequence[Cell], steps: dict[int, list[Step]]) -> list[Cell]:
    """By Jupyter's counts, so that what ran last prevails, even over a cell that never ran."""
    runs = [cell.run for cell in cells if cell.run]
    if not runs or len(set(runs)) < len(runs):  # Counts from several sittings say nothing.
        return list(cells)
    binds = {n: set[str]().union(*(step.binds for step in steps[n])) for n in steps}
    ordered: dict[int, Cell] = {}
    bound: set[str] = set()

    def place(cell: Cell) -> None:
        # A cell that was run again has lost its first count, but must precede what reads it.
        reads = set[str]().union(
            *(step.mentions for step in steps[cell.number] if not step.constant)
        )
        for above in reversed(cells[: cell.number - 1]):
            if above.number not in ordered and binds[above.number] & reads - bound:
                place(above)
        ordered.setdefault(cell.number, cell)
        bound.update(binds[cell.number])

    for cell in sorted(cells, key=lambda cell: cell.run):
        place(cell)
    return list(ordered.values())

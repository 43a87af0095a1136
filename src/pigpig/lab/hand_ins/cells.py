"""A Jupyter notebook's code cells, as plain Python, with what was saved of their last run."""

import ast
import json
import re
import warnings
from textwrap import dedent
from typing import Any, NamedTuple

MAX_MAGICS = 100  # In one cell.
_IS_CODE = {"code": True, "markdown": False, "raw": False}
_RUN_THEIR_CELL = ("time", "capture", "prun")
_MAGIC = re.compile(r"(\s*)(([\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?\??\s*|(pip|conda) .*)")


class Cell(NamedTuple):
    """`number` counts code cells from the top, and `run` is Jupyter's count, or 0 if it has none.

    With no `tree` it cannot run, and `fault` says why. Otherwise a `fault` is the error that its
    last run ended in, at the line `stopped`.
    """

    number: int
    lines: list[str]
    tree: ast.Module | None
    run: int
    fault: str = ""
    stopped: int = 0


def cells_in(text: str, functions: str) -> list[Cell] | None:
    """None if the text is no notebook. `functions` is a pattern for a bot's names."""
    try:
        cells = [cell for cell in json.loads(text)["cells"] if _IS_CODE[cell["cell_type"]]]
        return [_cell(number, cell, functions) for number, cell in enumerate(cells, 1)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def defines(source: str, functions: str) -> bool:
    """Whether the source seems to define one of these functions, even if it has errors."""
    return bool(re.search(rf"(?m)^[^\S\n]*(def\s+({functions})\b|({functions}) *=)", source))


def _cell(number: int, saved: dict[str, Any], functions: str) -> Cell:
    source = "".join(saved["source"]).encode(errors="replace").decode()
    lines = dedent(re.sub(r"\r\n?", "\n", source)).rstrip().split("\n")
    run = saved.get("execution_count")
    run = run if isinstance(run, int) else 0
    first = next((n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#")), 0)
    if magic := re.match(r"%%(\w+)", lines[first]):
        writes_bot = magic[1] in ("writefile", "file") and defines(source, functions)
        if magic[1] not in _RUN_THEIR_CELL and not writes_bot:
            return Cell(number, lines, None, run, f"%%{magic[1]:.20} is for Jupyter only")
        lines[first] = f"# {lines[first]}"
    if (tree := _parse(lines)) is None:
        return Cell(number, lines, None, run, "a syntax error")
    for output in saved.get("outputs") or ():
        if output.get("output_type") == "error":
            trace = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output.get("traceback", ())))
            if arrow := re.search(r"(?m)^-*> *(\d{1,9}) ", trace):
                fault = f"it stopped with {output.get('ename')!s:.40}"
                return Cell(number, lines, tree, run, fault, int(arrow[1]))
    return Cell(number, lines, tree, run)


def _parse(lines: list[str]) -> ast.Module | None:
    """Rewrites only the lines that Python refuses, since % and ! may start a line of Python."""
    for _ in range(MAX_MAGICS):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _MAGIC.fullmatch(lines[at])):
                return None
            lines[at] = magic[1] + _as_python(magic[2])
            while lines[at].endswith("\\") and "#" in lines[at] and lines[at + 1 :]:
                at += 1
                lines[at] = f"# {lines[at]}"
        except (ValueError, RecursionError, MemoryError):
            return None
    return None


def _as_python(magic: str) -> str:
    if timed := re.fullmatch(r"([\w, ]+=\s*)?%(?:time|prun) +(.+)", magic):
        return (timed[1] or "") + timed[2]
    if script := re.fullmatch(r"%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)?\s*", magic):
        return f"from {script[1]} import *  # {magic}"
    return f"pass  # {magic}"

"""What a bot's process says: a line of JSON, then any table's bytes. None of it is trusted."""

import json
from array import array
from typing import IO, Any

from pigpig.bots.bot import Task
from pigpig.bots.code.asking import Asker
from pigpig.bots.code.signature import SPELLINGS, Signature
from pigpig.bots.code.tabulate import MAX_TABLE, Table, tabulate

MAX_LINE = 1_000_000
MAX_WORDS = 2_000  # Characters of a reason.


def send(pipe: IO[bytes], kind: str, value: Any) -> None:
    """`kind` is "done", with the work's answer; "busy"; or a kind of fault."""
    tables: list[array[Any]] = []

    def set_aside(cells: "array[Any]") -> list[object]:
        tables.append(cells)
        return [cells.typecode, len(cells)]

    pipe.write(json.dumps([kind, value], default=set_aside).encode() + b"\n")
    for cells in tables:
        pipe.write(cells)
    pipe.flush()


def receive(pipe: IO[bytes], work: object, argument: Any) -> tuple[str, Any]:
    """The next reply to this request. Raises `ValueError` if there is none, or it is no such."""
    try:
        match json.loads(pipe.readline(MAX_LINE)):
            case ["busy", float(done)] if 0 <= done <= 1:
                return "busy", done
            case ["fault" | "needs trust" as kind, [int() | None as line, str(reason)]]:
                return kind, (line if 0 < (line or 0) < 10**7 else None, reason[:MAX_WORDS])
            case ["done", value]:
                return "done", _answer(pipe, work, argument, value)
    except RecursionError:
        pass
    raise ValueError


def _answer(pipe: IO[bytes], work: object, argument: Any, value: Any) -> object:
    match value:
        case None if work is None:
            return None
        case [*answers] if work in (Asker.ask_all, Asker.ask_afresh):
            if len(answers) == len(argument) and all(type(each) is bool for each in answers):
                return answers
        case [str(why), bool(remembers)] if work is tabulate and why:
            return why[:MAX_WORDS], remembers
        case [[["h" | "B" | "d" as kind, int(count)], [*shape]], False] if work is tabulate:
            return _table(pipe, argument, array(kind), count, shape), False
        case [str(name), [*fields], bool(holds), [*names]] if work is getattr:
            plain = all(isinstance(each, str) for each in (*fields, *names))
            if plain and len(fields) == len(names) and set(fields) <= SPELLINGS.keys():
                return Signature(name, tuple(map(str, fields)), holds, tuple(map(str, names)))
    raise ValueError


def _table(pipe: IO[bytes], task: Task, cells: "array[Any]", count: int, shape: object) -> Table:
    """The kernels check no index, so a table must have the very size and range that they expect."""
    goal, others, targets = task.rules.goal, task.players - 1, cells.typecode == "h"
    for rivals in goal, 1:
        expected = [goal, rivals] if targets else [goal, *[rivals] * others, goal]
        size = goal * rivals if targets else goal**2 * rivals**others
        if shape == expected and count == size and size * cells.itemsize <= MAX_TABLE:
            cells.frombytes(raw := pipe.read(size * cells.itemsize))
            if cells.typecode == "B":
                in_range = not raw.translate(None, b"\0\1")
            else:
                in_range = all(0 <= cell <= (goal if targets else 1) for cell in set(cells))
            if in_range and len(cells) == size:
                return Table(cells, tuple(expected))
    raise ValueError

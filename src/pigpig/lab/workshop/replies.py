"""Reads the runner's replies. The pupil's code can forge any of them, so each is checked."""

import json
from array import array
from base64 import b64decode
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from pigpig.bots.code.asking import Fault
from pigpig.bots.code.tabulate import Table
from pigpig.files.harmless import harmless, one_line
from pigpig.lab.workshop import MOST_PRINTED, RULES

MEDDLES = Fault(None, "it meddles with the workshop: a bot only returns True or False")
LONGEST_REASON = 600
LAST_LINE = 10**6


class Reply(NamedTuple):
    """The `answer` counts only if there is no `fault`."""

    printed: str = ""
    fault: Fault | None = None
    answer: Any = None


def read_reply(call: Sequence[object], text: str) -> Reply:
    """What the runner said to this call. Anything that it could not honestly say is a fault."""
    try:
        match json.loads(text):
            case {"printed": str(printed), "fault": [int() | None as line, str(reason)]}:
                line = int(line) if line and 0 < line < LAST_LINE else None
                return Reply(_shown(printed), Fault(line, one_line(reason[:LONGEST_REASON])))
            case {"printed": str(printed), "answer": answer}:
                return Reply(_shown(printed), None, _answer(call, answer))
    except (ValueError, RecursionError):
        pass
    return Reply(fault=MEDDLES)


def _shown(printed: str) -> str:
    whole = harmless(printed[: MOST_PRINTED + 1].expandtabs(4))
    if len(whole) <= MOST_PRINTED:
        return whole
    return (whole[:MOST_PRINTED].rpartition("\n")[0] or whole[:MOST_PRINTED]) + "\n…\n"


def _answer(call: Sequence[object], answer: object) -> object:
    match call, answer:
        case (["load", _], None) | (["try"], bool()):
            return answer
        case ["ask", list(questions), _], list(rolls) if len(rolls) == len(questions):
            return [each is True for each in rolls]
        case ["table", _], str(why):
            return one_line(why[:LONGEST_REASON])
        case ["table", _], {"kind": "h" | "B" | "d" as kind, "cells": str(cells)}:
            return _table(array(kind, b64decode(cells)))
    raise ValueError(answer)


def _table(cells: "array[Any]") -> Table:
    """Targets or chances, with or without an axis for the rival's score."""
    goal, targets = RULES.goal, cells.typecode == "h"
    most = goal if targets else 1
    for rivals in (1, goal):
        shape = (goal, rivals) if targets else (goal, rivals, goal)
        if len(cells) == prod(shape) and all(0 <= cell <= most for cell in set(cells)):
            return Table(cells, shape)
    raise ValueError(len(cells))

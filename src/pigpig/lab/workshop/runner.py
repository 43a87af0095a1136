"""Runs the pupil's code. It takes over its interpreter, and has no game's dice."""

import io
import json
import random
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from time import monotonic
from traceback import StackSummary, walk_stack
from types import CodeType
from typing import Any

from pigpig.bots.bot import Question, Task, View
from pigpig.bots.code import memory
from pigpig.bots.code.asking import (
    SECONDS,
    SECONDS_AN_ANSWER,
    TOO_SLOW,
    Asker,
    Fault,
    Foul,
    too_long,
)
from pigpig.bots.code.loading import load
from pigpig.bots.code.tabulate import Tabulation
from pigpig.lab.workshop import MOST_PRINTED, RULES, Json

FILE = "/workshop/bot.py"
WATCHED = 0.5  # The last of a stuck bot's seconds, in which its loops are noted.
BEAT = 0.25  # Seconds between signs of life.


class Runner:
    """Answers the page's calls. `beat` tells the page that a long one is still getting on."""

    def __init__(self, beat: Callable[[], None]) -> None:
        self._asker = _TimedAsker(beat)

    def stop_endless_loops(self) -> None:
        """From now on, stop a loop at its line. The page ends the worker for any other hang."""
        monitoring = vars(sys)["monitoring"]  # Any browser's Python has it, but 3.11 does not.

        def jumped(code: CodeType, source: int, target: int) -> object:
            if code.co_filename != FILE:
                return monitoring.DISABLE
            if target <= source and monotonic() > self._asker.asked_at + SECONDS - WATCHED:
                self._asker.looped(code, target)
            return None

        monitoring.use_tool_id(monitoring.DEBUGGER_ID, "pigpig")
        monitoring.register_callback(monitoring.DEBUGGER_ID, monitoring.events.JUMP, jumped)
        monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.JUMP)

    def call(self, message: str) -> str:
        """From `[name, *arguments]` to an `answer` or a `fault`, with what was `printed`."""
        name, *arguments = json.loads(message)
        work = {"load": self._load, "try": self._try, "ask": self._ask, "table": self._table}[name]
        printed, reply = _Printed(), Json()
        self._asker.start()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                reply["answer"] = work(*arguments)  # type: ignore[operator]
        except BaseException as error:
            reply["fault"] = self._asker.fault(error)
        return json.dumps(reply | {"printed": printed.getvalue()})

    def _load(self, source: str) -> None:
        self._asker = _TimedAsker(self._asker.beat)
        random.seed()
        load(self._asker, source)

    def _try(self) -> bool:
        """Whether it has a memory."""
        found = memory.remembers(self._asker, memory.play_games(self._asker, Task(RULES)))
        random.seed()
        return found

    def _ask(self, questions: list[Question], afresh: bool) -> list[bool]:
        views: list[Any] = [(*each[:2], (*each[2],), *each[3:]) for each in questions]
        return (self._asker.ask_afresh if afresh else self._asker.ask_all)(views)

    def _table(self, quick: bool) -> Json | str:
        table = Tabulation(self._asker, Task(RULES)).table(quick)
        if isinstance(table, str):
            return table
        cells = b64encode(table.cells).decode()
        return {"kind": table.cells.typecode, "cells": cells}


class _Endless(Foul):
    """A loop has used up the time for one answer."""


class _TimedAsker(Asker):
    def __init__(self, beat: Callable[[], None]) -> None:
        super().__init__(bool, FILE)
        self.beat = beat
        self._loop = (0.0, 0, 0, 0)  # It sorts first for the latest question and outermost loop.
        self.start()

    def start(self) -> None:
        self.answers = 0
        self._started = self._beaten = self.asked_at = monotonic()

    def looped(self, code: CodeType, target: int) -> None:
        """A loop went round, late in the time allowed. Raises `_Endless` once that is up.

        The outermost loop that still goes round is to blame: those inside it come to an end.
        """
        line = next(line for _, end, line in code.co_lines() if end > target and line)
        depth = sum(1 for _ in walk_stack(sys._getframe()))
        self._loop = min(self._loop, (-self.asked_at, depth, target, line))
        if monotonic() > self.asked_at + SECONDS:
            raise _Endless(too_long(SECONDS))

    def fault(self, error: BaseException, stack: StackSummary | None = None) -> Fault:
        if isinstance(error, _Endless):
            return self.blame(StackSummary.from_list([(FILE, self._loop[-1], "", "")]), str(error))
        line, reason = super().fault(error, stack)
        return Fault(line, reason.partition(". Or give the tournament")[0])  # The app has no flags.

    def ask(self, view: View) -> bool:
        self.asked_at = now = monotonic()
        if now > self._beaten + BEAT:
            self._beaten = now
            self.beat()
            if now > self._started + 2 * SECONDS + self.answers * SECONDS_AN_ANSWER:
                self.view = None
                raise Foul(TOO_SLOW)
        return super().ask(view)


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() <= MOST_PRINTED:
            super().write(text[: MOST_PRINTED + 1])
        return len(text)

    def close(self) -> None:
        """A bot must not take away what it printed."""

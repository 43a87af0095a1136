"""Asking somebody's `roll_again` function, and putting what goes wrong into a student's words."""

import traceback
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pigpig.bots.bot import Question, View, view_of
from pigpig.bots.code import tips
from pigpig.bots.code.signature import USUAL
from pigpig.engine import BadInput
from pigpig.files.harmless import one_line

RollAgain = Callable[[View], object]

SECONDS = 3.0  # To load, or to give one answer.
SECONDS_AN_ANSWER = 0.001  # On average, where very many are needed.
TOO_SLOW = "it is too slow: the lab needs a thousand answers a second, so no sleep"
_HANG = "is there an endless loop?"
CRASHES = "it crashes Python, or ends it"


class Fault(NamedTuple):
    """What a bot did wrong, and at which line of its file, if that is known."""

    line: int | None
    reason: str


class BotFailed(BadInput):
    """A bot broke down: in this file, at this line if it is known, for this reason."""

    seat = 0
    """Where the bot sat, if this happened in a simulated game."""

    def __init__(self, file: str, line: int | None, reason: str) -> None:
        super().__init__(file, line, reason)
        self.file, self.line, self.reason = file, line, reason

    def __str__(self) -> str:
        return one_line(f"{self.file}{f', line {self.line}' if self.line else ''}: {self.reason}")


class Foul(BaseException):
    """Stops a bot, with the reason. The bot's own `except Exception` lets it through."""


def too_long(seconds: float) -> str:
    """The reason given for a bot that never answers."""
    return f"it runs for over {seconds:g} seconds: {_HANG}"


class Asker:
    """Calls the function, and keeps track of where it is, for whoever has to report a fault."""

    def __init__(self, function: RollAgain, filename: str) -> None:
        self.filename, self.source, self.signature = filename, "", USUAL
        self.function = function
        self.first_line = first_line(function, filename)
        self.view: View | None = None
        self.answers = 0
        self.done = 0.0
        self.drew_on_loading = self.reads_clock = False
        self.load_seconds = 0.0
        self.reload: Callable[[], None] = lambda: None

    def ask(self, view: View) -> bool:
        """Whether the bot rolls. Raises whatever it raises, or `Foul` if it gives no answer."""
        self.view = view
        answer = self.function(view)
        self.answers += 1
        if answer is not True and answer is not False:
            answer = self._as_bool(answer)
        return answer != self.signature.holds

    def ask_all(self, questions: Iterable[Question]) -> list[bool]:
        """Whether the bot rolls, for each question in turn."""
        return [self.ask(view_of(question)) for question in questions]

    def ask_afresh(self, questions: Iterable[Question]) -> list[bool]:
        """The same at the start of a game: the bot is loaded again, and so remembers nothing."""
        self.reload()
        return self.ask_all(questions)

    def fault(self, error: BaseException, stack: traceback.StackSummary | None = None) -> Fault:
        """The error that loading or asking raised, in plain words."""
        stack = traceback.extract_tb(error.__traceback__) if stack is None else stack
        if isinstance(error, SyntaxError) and error.filename == self.filename:
            said = f"{type(error).__name__}: {error.msg}"
            return Fault(error.lineno, _with_tip(said, tips.for_syntax(error)))
        if isinstance(error, Foul):
            return self.blame(stack, str(error))
        if isinstance(error, SystemExit):
            return self.blame(stack, "it calls exit(): take that out")
        if isinstance(error, MemoryError):
            return self.blame(stack, "it uses too much memory")
        if isinstance(error, AttributeError) and isinstance(error.obj, View):
            reason = f"there is no view.{error.name}: {tips.for_field(error.name or '')}"
            return Fault(self.blame(stack, "").line, reason)
        said = " ".join(traceback.format_exception_only(error)[-1][:200].split())
        own = [frame.lineno for frame in stack if frame.filename == self.filename]
        tip = tips.for_error(error, said, self.signature)
        if self.view is None and len(own) > 1:
            tip = f"line {own[0]} calls it while the file loads, so take that out"
        elif type(error) is NameError:  # Newer Pythons add a guess of their own.
            said = f"NameError: {error}"[:200]
            if self.view is None and own:
                tip = tips.for_outside(error.name or "", self.source, own[0] or 0) or tip
        return self.blame(stack, _with_tip(said, tip))

    def blame(self, stack: traceback.StackSummary, reason: str) -> Fault:
        """A fault at the bot's innermost line, or at worst its function's, naming the position."""
        own = [frame.lineno for frame in stack if frame.filename == self.filename]
        if reason.endswith(_HANG) and own:
            reason = f"{reason} {tips.for_hang(self.source, own[-1])}".rstrip()
        if self.view is not None:
            score, turn, rivals, _ = self.view
            reason += f" (with score={score}, turn={turn}, rivals={rivals})"
        return Fault([self.first_line, *own][-1], reason)

    def _as_bool(self, answer: object) -> bool:
        """1, 0 and numpy's booleans will do. Any other value is far more likely to be a slip."""
        numpy = type(answer).__module__ == "numpy" and getattr(answer, "ndim", None) == 0
        if (numpy or isinstance(answer, int)) and answer in (0, 1):
            return bool(answer)
        fix = self.signature.reworded(tips.for_answer(answer))
        if answer is None and not self.signature.holds:
            fix = tips.for_none(self.source, self.first_line)
        raise Foul(f"{self.signature.name} returned {answer!r:.40}: {fix}")


def first_line(function: object, filename: str) -> int | None:
    """Where the function starts, if it is in this file."""
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code and code.co_filename == filename else None


def _with_tip(said: str, tip: str) -> str:
    if tip and said.endswith("?"):
        return f"{said} Fix: {tip}"
    return f"{said}; {tip}" if tip else said

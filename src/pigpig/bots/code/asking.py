"""Asking somebody's `roll_again` function, and putting what goes wrong into a student's words."""

import traceback
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pigpig.bots.bot import Question, View
from pigpig.engine import BadInput
from pigpig.files.harmless import one_line

RollAgain = Callable[[View], object]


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


class Asker:
    """Calls the function, and keeps track of where it is, for whoever has to report a fault."""

    def __init__(self, function: RollAgain, filename: str) -> None:
        self.function = function
        self.filename = filename
        self.view: View | None = None
        self.answers = 0
        self.done = 0.0
        self.drew_on_loading = False
        self.load_seconds = 0.0
        self.reload: Callable[[], None] = lambda: None

    def ask(self, view: View) -> bool:
        """Whether the bot rolls. Raises whatever it raises, or `Foul` if it gives no answer."""
        self.view = view
        answer = self.function(view)
        self.answers += 1
        return answer if answer is True or answer is False else _as_bool(answer)

    def ask_all(self, questions: Iterable[Question]) -> list[bool]:
        """Whether the bot rolls, for each question in turn."""
        return [self.ask(View(*question[:4], rolls=question[4])) for question in questions]

    def ask_afresh(self, questions: Iterable[Question]) -> list[bool]:
        """The same at the start of a game: the bot is loaded again, and so remembers nothing."""
        self.reload()
        return self.ask_all(questions)

    def fault(self, error: BaseException) -> Fault:
        """The error that loading or asking raised, in plain words."""
        stack = traceback.extract_tb(error.__traceback__)
        if isinstance(error, SyntaxError) and error.filename == self.filename:
            return Fault(error.lineno, f"{type(error).__name__}: {error.msg}")
        if isinstance(error, Foul):
            return self.blame(stack, str(error))
        if isinstance(error, SystemExit):
            return self.blame(stack, "it calls exit()")
        if isinstance(error, MemoryError):
            return self.blame(stack, "it uses too much memory")
        if isinstance(error, AttributeError) and isinstance(error.obj, View):
            fields = "score, turn, rolls, rivals and goal"
            return Fault(
                self.blame(stack, "").line, f"there is no view.{error.name}: a view has {fields}"
            )
        said = traceback.format_exception_only(error)[-1]
        return self.blame(stack, " ".join(said[:200].split()) + self._tip(error, stack))

    def _tip(self, error: BaseException, stack: traceback.StackSummary) -> str:
        own = [frame.lineno for frame in stack if frame.filename == self.filename]
        if self.view is None and len(own) > 1:
            return f"; line {own[0]} calls it while the file loads, so take that out"
        if isinstance(error, TypeError) and "'tuple'" in str(error):
            return "; view.rivals has a score for each rival, so use view.rivals[0]"
        if isinstance(error, AttributeError) and "can't set" in str(error):
            return "; a view cannot be changed, so copy the number into a variable"
        return ""

    def blame(self, stack: traceback.StackSummary, reason: str) -> Fault:
        """A fault at the bot's innermost line, or at worst its function's, naming the position."""
        if self.view is not None:
            score, turn, rivals, _ = self.view
            reason += f" (with score={score}, turn={turn}, rivals={rivals})"
        code = getattr(self.function, "__code__", None)
        lines = [code.co_firstlineno] if code and code.co_filename == self.filename else [None]
        lines += [frame.lineno for frame in stack if frame.filename == self.filename]
        return Fault(lines[-1], reason)


def _as_bool(answer: object) -> bool:
    """1, 0 and numpy's booleans will do. Any other value is far more likely to be a slip."""
    numpy = type(answer).__module__ == "numpy" and getattr(answer, "ndim", None) == 0
    if (numpy or isinstance(answer, int)) and answer in (0, 1):
        return bool(answer)
    if answer is None:
        raise Foul("roll_again returned None: every path must return True or False")
    raise Foul(f"roll_again returned {answer!r:.40}: return True to roll or False to hold")

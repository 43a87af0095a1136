"""The wall on Windows: `pydantic-monty`, an interpreter of most of Python with no way out.

It runs under our own child process, which keeps the tables and the limits. Whatever it might
answer differently from Python is `Unsupported`: such a bot needs `--trust`, and does not forfeit.
"""

import ast
import builtins
import random
import re
import traceback
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from importlib.metadata import files
from pathlib import Path
from time import perf_counter
from typing import Any, cast

from pydantic_monty import Monty, MontyError, MontyRuntimeError, MountDir

from pigpig.bots.bot import Question, View, view_of
from pigpig.bots.code.asking import Asker, Fault, Foul
from pigpig.bots.code.loading import choose, compiled
from pigpig.bots.code.signature import SPELLINGS, USUAL, Signature
from pigpig.bots.running.limits import MEMORY
from pigpig.bots.running.own_files import files_in

# A call into Monty costs as much as twenty answers, so `_pig_row` runs ahead of the questions.
_PRELUDE = """
import random as _pig_random
class _PigView:
    def __init__(self, score, turn, rivals, goal, rolls, die, rival_dice):
        self.score, self.turn, self.rivals, self.goal = score, turn, rivals, goal
        self.rolls, self.die, self.rival_dice = rolls, die, rival_dice
    def __getitem__(self, index):
        _pig_unpacked.append(True)
        return (self.score, self.turn, self.rivals, self.goal)[index]
    def __iter__(self):
        return iter(self[:])
    def __eq__(self, other):
        raise NotImplementedError("it compares views")
    def __hash__(self):
        raise NotImplementedError("it uses a view as a key")
    def __repr__(self):
        return "View" + repr((self.score, self.turn, self.rivals, self.goal, self.rolls))
_pig_answers, _pig_unpacked = [], []
def _pig_all(views):
    for view in views:
        _pig_answers.append(_pig_ask(_PigView(*view)))
def _pig_row(views, holds):
    score, first, rivals, goal, rolls, die, rival_dice = views[0]
    held = 0
    for turn in range(first, max(goal - score, first + 1)):
        answer = _pig_ask(_PigView(score, turn, rivals, goal, rolls, die, rival_dice))
        _pig_answers.append(answer)
        held = held + 1 if answer == holds else 0
        if held > 6:
            break
"""
# Errors that mean the same in both interpreters. Any other may be a gap in Monty.
_SURE = ZeroDivisionError, IndexError, UnboundLocalError, AssertionError


class Unsupported(Foul):
    """Monty cannot run this bot as Python would."""

    def __init__(self, why: str, line: int | None = None) -> None:
        super().__init__(why)
        self.line = line


class MontyAsker(Asker):
    """Asks a bot that runs in Monty, where it sees the folder `scratch` and nothing else."""

    def __init__(self, filename: str, scratch: str, seconds: float) -> None:
        super().__init__(bool, filename)
        self._scratch, self._seconds = Path(scratch), seconds
        self._sessions = ExitStack()
        self._waiting: deque[object] = deque()
        self._row: dict[int, object] = {}
        self._row_of: object = None

    def load(self, source: str, wanted: Signature) -> None:
        """As `loading.load`."""
        self.source, _ = compiled(source, self.filename)
        tree = ast.parse(self.source)
        modules = [path for path in files_in(self._scratch) if path.suffix == ".py"]
        imported = set(re.findall(r"\w+", " ".join(re.findall(r".*import.*", self.source))))
        texts = [self.source] + [
            path.read_text("utf-8", "replace")
            for path in modules
            if imported and path != Path(self.filename)
        ]
        text = "\n".join(texts)
        if found := re.search(r"(?m)^\s*(try)\s*:|\b(\w*Random|getattr|hasattr|eval)\(", text):
            raise Unsupported(f"it uses {found[1] or found[2]}")  # Each could hide a difference.
        self._choose(tree, wanted)
        self._draws = "random" in text
        self._reads = set(re.findall(r"\.\s*(rolls|rivals)\b", text))
        self._reads |= {"rivals" if each == "rival" else each for each in self.signature.fields}
        self._script = _as_a_module(tree, self.source)
        folder = Path(self.filename).parent.relative_to(self._scratch).as_posix()
        self._cwd = f"/bot/{folder}".removesuffix("/.")
        self._mount = MountDir(host_path=self._scratch, virtual_path="/bot", mode="overlay")
        self._pool = Monty(
            binary_path=_binary(), max_processes=1, request_timeout=3 * self._seconds
        ).__enter__()
        state, start = random.getstate(), perf_counter()
        self._run()
        self.drew_on_loading, self.load_seconds = random.getstate() != state, perf_counter() - start
        self.function, self.reload = self._answer, self._run

    def ask_all(self, questions: Iterable[Question]) -> list[bool]:
        views = [view_of(question) for question in questions]
        self._waiting = deque(self._fetch("_pig_all(_pig_views)", [v._whole() for v in views]))
        return [self.ask(view) for view in views]

    def verdict(self, error: BaseException) -> tuple[Fault, str]:
        """The fault, and whether it is one or the bot only needs trust."""
        if isinstance(error, MontyError):
            error, stack = self._as_python(error)
            if not isinstance(error, Unsupported):
                return self.fault(error, stack), "fault"
        if isinstance(error, Unsupported):
            return Fault(error.line, str(error)), "needs trust"
        return self.fault(error), "fault" if isinstance(
            error, Foul | SyntaxError
        ) else "needs trust"

    def _choose(self, tree: ast.Module, wanted: Signature) -> None:
        """Choose among empty copies of the file's functions, since Monty cannot describe them."""
        lines = [""] * (self.source.count("\n") + 1)
        for each in tree.body:
            if isinstance(each, ast.FunctionDef):
                given = each.args
                names = [argument.arg for argument in given.posonlyargs + given.args]
                needed = len(names) - len(given.defaults)
                names[needed:] = [f"{name}=0" for name in names[needed:]]
                names += [f"*{given.vararg.arg}"] if given.vararg else []
                lines[each.lineno - 1] = f"def {each.name}({', '.join(names)}): pass"
        functions: dict[str, Any] = {}
        exec(compile("\n".join(lines), self.filename, "exec"), functions)
        for name in {wanted.name, USUAL.name} - functions.keys():
            if re.search(rf"(?m)^[^#\n]*\b{name}\b", self.source):
                raise Unsupported(f"its {name} is not a def at the top of the file")
        self.signature = choose(self, functions, wanted)
        self.first_line = functions[self.signature.name].__code__.co_firstlineno

    def _run(self) -> None:
        self._sessions.close()
        self.view, self._row_of = None, None
        self._session = self._sessions.enter_context(
            self._pool.checkout(
                script_name=Path(self.filename).name,
                limits={
                    "max_feed_duration_secs": self._seconds,
                    "max_memory": MEMORY,
                    "max_suspensions": 10**9,
                },
                os_policy={"datetime": "call_host"},
            )
        )
        arguments = ", ".join(SPELLINGS[field] for field in self.signature.fields)
        asking = f"def _pig_ask(view):\n    return {self.signature.name}({arguments})"
        self._session.feed_run(_PRELUDE + asking)
        self._feed(self._script)

    def _answer(self, view: View) -> object:
        """The next answer of a batch; or for a table's view, one of a row of them."""
        if not self._waiting:
            score, turn, rivals, goal = cast(Any, tuple.__iter__(view))
            rolls = view.rolls if "rolls" in self._reads else 1
            if self._row_of != (score, rivals, rolls) or turn not in self._row:
                whole = score, turn, rivals, goal, rolls, view.die, view.rival_dice
                answers = self._fetch(f"_pig_row(_pig_views, {self.signature.holds})", [whole])
                self._row_of, self._row = (score, rivals, rolls), dict(enumerate(answers, turn))
            if "rivals" in self._reads:
                _ = view.rivals  # The table's view takes note, as it did of the rolls.
            self._waiting.append(self._row.pop(turn))
        if isinstance(answer := self._waiting.popleft(), MontyError):
            raise answer
        return answer

    def _fetch(self, call: str, views: list[tuple[Any, ...]]) -> list[object]:
        """The answers, the last of which may be an error. It counts only if it is asked for."""
        start, end = (
            "_pig_answers.clear()\n_pig_unpacked.clear()",
            "_pig_answers, _pig_unpacked[:1]",
        )
        try:
            answers, unpacked = self._feed(f"{start}\n{call}", then=end, _pig_views=views)
        except MontyRuntimeError as error:
            if isinstance(error.exception(), TimeoutError | MemoryError):
                raise
            answers, unpacked = self._session.feed_run(end)
            answers.append(error)
        if unpacked:
            self._reads.add("rivals")
        return [*answers]

    def _feed(self, code: str, then: str = "None", **inputs: object) -> Any:
        """Run code, and give the value of `then`. The bot's `random` stays in step with ours."""
        run = partial(
            self._session.feed_run,
            print_callback=lambda *_: None,
            mount=self._mount,
            cwd=self._cwd,
        )
        if not self._draws:
            return run(f"{code}\n{then}", inputs=inputs)
        run("_pig_random.setstate(_pig_state)", inputs={"_pig_state": random.getstate()})
        value, state = run(f"{code}\n({then}), _pig_random.getstate()", inputs=inputs)
        random.setstate(state)
        return value

    def _as_python(self, error: MontyError) -> tuple[BaseException, traceback.StackSummary]:
        frames = error.traceback() if isinstance(error, MontyRuntimeError) else []
        own = self.source.split("\n")
        # Our prelude goes by the same file name, so a frame is the bot's if its text is.
        lines = [
            frame.line
            for frame in frames
            if own[frame.line - 1 : frame.line] == [frame.source_line]
        ]
        stack = traceback.StackSummary.from_list([(self.filename, n, "", "") for n in lines])
        cause = error.exception()
        name = re.search(r"'(\w+)'[^']*$", str(cause))
        if type(cause) is NameError and name and not hasattr(builtins, name[1]):
            return NameError(str(cause), name=name[1]), stack
        if "_PigView" in str(cause) and isinstance(cause, AttributeError) and name:
            if not hasattr(View, name[1]):
                return AttributeError(name=name[1], obj=View(0, 0, (), 0)), stack
        elif isinstance(cause, _SURE):
            return cause, stack
        return Unsupported(f"{error!s:.200}", lines[-1] if lines else None), stack


def _binary() -> Path | None:
    """Monty looks in this environment's scripts and on the PATH, and `pip --user` uses neither."""
    installed = files("pydantic-monty-runtime") or ()
    return next((Path(each.locate()) for each in installed if each.stem == "monty"), None)


def _as_a_module(tree: ast.Module, source: str) -> str:
    """The source, such that a block for `__main__` does not run. In Monty that is every file."""
    if any(isinstance(each, ast.Assign) and "__name__" in ast.unparse(each) for each in tree.body):
        return re.sub(r"(?m)^__name__ = .*", "", source)
    return re.sub(r"\b(?<!\.)__name__\b", "'pigpig_bot'", source)

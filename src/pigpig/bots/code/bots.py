"""A bot that is somebody's `roll_again` function, wherever that function runs."""

import random
import sys
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from hashlib import sha256
from typing import Any

from pigpig.analysis.progress import Progress
from pigpig.bots.bot import Ask, Bot, Prepared, Question, Task, question_in
from pigpig.bots.code.asking import Asker, BotFailed, Foul, RollAgain
from pigpig.bots.code.clock import reads_clock
from pigpig.bots.code.state import State
from pigpig.bots.code.tabulate import tabulate
from pigpig.engine import BadInput, Game, Rules
from pigpig.files.harmless import one_line

Run = Callable[[Callable[[Asker, Any], Any], Any], Any]
"""`run(work, argument)` is `work(asker, argument)`, done where the code is. Raises `BotFailed`."""

_in_play: list[State] = []  # The memories of the functions that are in a simulation now.


def seed_for(*parts: object) -> int:
    """A seed of 63 bits that depends on these parts and nothing else."""
    return int.from_bytes(sha256(ascii(parts).encode()).digest()[:8]) >> 1


class CodeBot(Bot):
    """Nothing is known of its play until it has been asked."""

    @abstractmethod
    def _loaded(self, seed: int, progress: Progress) -> AbstractContextManager[Run]:
        """The code made ready, with `random` seeded."""

    @abstractmethod
    def playing(self) -> Run:
        """The code made ready for a real game."""

    def _rolls_again(self, game: Game, rolls: int) -> bool:
        return bool(self.playing()(Asker.ask_all, [question_in(game, rolls)])[0])

    def prepare(self, task: Task, progress: Progress) -> Prepared:
        with self._loaded(seed_for(task.seed, "table"), progress) as run:
            table, remembers = run(tabulate, task)
            reworded = run(getattr, "signature").reworded
        if isinstance(table, str):
            return Prepared(self, None, table, remembers, reworded)
        return Prepared(self, table.strategy(), reworded=reworded)

    @contextmanager
    def asked(self, rules: Rules, seed: int, progress: Progress) -> Iterator[Ask]:
        with self._loaded(seed, progress) as run:
            yield lambda questions, afresh: run(
                Asker.ask_afresh if afresh else Asker.ask_all, questions
            )


class FunctionBot(CodeBot):
    """A plain function, as in a notebook. It runs right here, with no limits.

    It cannot be loaded again. If it has a memory, what it changed is put back for each game.
    """

    shares_random = True

    def __init__(self, function: RollAgain) -> None:
        name = getattr(function, "__name__", type(function).__name__).strip("<>")
        name = one_line(name)
        super().__init__(f"{name} at {id(function)}", name)
        filename = getattr(getattr(function, "__code__", None), "co_filename", "")
        self._asker = Asker(function, filename)

    def playing(self) -> Run:
        return self._run

    def prepare(self, task: Task, progress: Progress) -> Prepared:
        state = State(self._asker.function)
        if not state.is_whole:
            raise self._refusal("keeps an iterator, which cannot be wound back for each game")
        self._asker.reload = state.restore
        self._asker.reads_clock = reads_clock(self._asker.function)
        ready = None
        try:
            return (ready := super().prepare(task, progress))
        finally:
            if ready is None or ready.remembers:  # Else it keeps what it noted, such as a log.
                state.restore()

    @contextmanager
    def asked(self, rules: Rules, seed: int, progress: Progress) -> Iterator[Ask]:
        states: list[State] = []

        def reload() -> None:
            if not states:
                state = State(self._asker.function)
                if any(not state.places.isdisjoint(other.places) for other in _in_play):
                    raise self._refusal("has a memory, which it would share with another seat")
                states.append(state)
                _in_play.append(state)
                afterwards.callback(_in_play.remove, state)
                afterwards.callback(state.restore)
            states[0].restore()

        def ask(questions: Sequence[Question], afresh: bool) -> Any:
            if afresh:
                reload()
            return self._run(Asker.ask_all, questions)

        with ExitStack() as afterwards, self._loaded(seed, progress):
            yield ask

    def _refusal(self, why: str) -> BadInput:
        return BadInput(f"{self.name} {why}. Save it in a .py file, and give the file's name.")

    @contextmanager
    def _loaded(self, seed: int, progress: Progress) -> Iterator[Run]:
        with ExitStack() as afterwards:
            afterwards.callback(random.setstate, random.getstate())
            random.seed(seed)
            if numpy := sys.modules.get("numpy"):
                afterwards.callback(numpy.random.set_state, numpy.random.get_state())
                numpy.random.seed(seed % 2**32)
            yield self._run

    def _run(self, work: Callable[[Asker, Any], Any], argument: Any) -> Any:
        try:
            return work(self._asker, argument)
        except (Exception, Foul, SystemExit) as error:
            raise BotFailed(self.name, *self._asker.fault(error)) from error

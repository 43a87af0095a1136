"""A run of puzzles, for both the screen and the line dialogue: ask, save, tell."""

import os
from typing import Protocol

from pigpig.analysis import solve
from pigpig.engine import Move, Rules
from pigpig.judging.puzzles import puzzle
from pigpig.messages import Text, _, paragraph
from pigpig.presenter import puzzles as said
from pigpig.record.run import Run
from pigpig.store import LOCAL, CannotWrite, Store
from pigpig.store.runs import RunStore
from pigpig.table.puzzles import Puzzle
from pigpig.terminal.waiting import THINKING, ProgressBar

REPEAT = _("You have met this seed's puzzles before, so this run is practice.")


class Quiz(Protocol):
    """The screen or the line dialogue. Either method may raise `Leave`."""

    def ask(self, run: Run, asked: Puzzle, notes: list[Text]) -> Move:
        """The player's answer."""

    def tell(self, run: Run, asked: Puzzle, right: bool, notes: list[Text]) -> None:
        """Show the verdict. `run` has taken the answer in."""


def play_run(
    quiz: Quiz, store: Store, name: str, rules: Rules, seed: int | None, progress: ProgressBar
) -> None:
    """Play until the first miss. With no seed, a run that was left goes on."""
    runs = RunStore(store.database, LOCAL)
    if seed is None:
        run = runs.unfinished(name, rules) or Run.new(name, rules, int.from_bytes(os.urandom(6)))
    else:
        run = Run.new(name, rules, seed)
    saving = seed is None or runs.find(name, rules, seed) is None
    best = runs.best(name, rules, run.seed if saving else None)
    with progress(THINKING) as report:
        solve(rules, progress=report)
    notes = [
        said.setting(run),
        *[_("Your best run is {best}.", best=best)] * bool(best),
        *[REPEAT] * (not saving),
    ]
    while not run.over:
        asked = puzzle(rules, run.seed, run.solved)
        right = quiz.ask(run, asked, notes) == asked.odds.best
        run, notes, told = run.after(right), [], []
        try:
            if saving:
                runs.save(run)
        except CannotWrite as error:
            saving = False
            told.append(paragraph(_("Warning: this run goes on unsaved."), error.message))
        if run.over:
            told.append(
                said.ending(run, best)
                if saving
                else _("{solved} in a row, unsaved.", solved=run.solved)
            )
        quiz.tell(run, asked, right, told)

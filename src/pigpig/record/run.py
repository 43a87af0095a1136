"""A run of puzzles, as it is stored and as a backup holds it."""

from __future__ import annotations

from typing import Annotated, NamedTuple

from pigpig.engine import Rules
from pigpig.engine.rules import check_number
from pigpig.messages import _
from pigpig.record.fields import Name, SpelledOut, Time, now
from pigpig.shapes import within

LONGEST_RUN = 500
MAX_SEED = 2**53 - 1  # The largest whole number that every reader of JSON keeps exactly.


class Run(NamedTuple):
    """The rules and the seed fix the puzzles. The run is `over` at the first miss."""

    name: Name
    rules: SpelledOut
    seed: Annotated[int, within(-MAX_SEED, MAX_SEED)]
    started: Time
    solved: Annotated[int, within(0, LONGEST_RUN)] = 0
    over: bool = False

    @classmethod
    def new(cls, name: str, rules: Rules, seed: int) -> Run:
        """A run that starts now. Raises `BadInput` for a seed out of range."""
        check_number(_("The seed"), seed, -MAX_SEED, MAX_SEED)
        return cls(name, rules, seed, now())

    def after(self, right: bool) -> Run:
        """The run after one more answer."""
        solved = self.solved + right
        return self._replace(solved=solved, over=not right or solved == LONGEST_RUN)

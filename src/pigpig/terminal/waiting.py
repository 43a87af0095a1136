"""Waiting for the solver, behind a progress bar."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from pigpig.engine import Rules
from pigpig.messages import Text, _

ProgressBar = Callable[[Text], AbstractContextManager[Callable[[float], None]]]

THINKING = _("Working out the odds, just this once")


def fair_points(rules: Rules, players: int, progress: ProgressBar) -> tuple[int, ...]:
    """The head starts that even the table, by place in the playing order."""
    from pigpig.analysis import fair_start

    with progress(THINKING) as report:
        return fair_start(rules, players, progress=report).points

"""Waiting for the solver, behind a progress bar."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from pigpig.engine import OwnDice, Rules
from pigpig.messages import Text, _

ProgressBar = Callable[[Text], AbstractContextManager[Callable[[float], None]]]

THINKING = _("Working out the odds, just this once")


def fair_points(
    rules: Rules, players: int, progress: ProgressBar, dice: OwnDice = ()
) -> tuple[int, ...]:
    """The head starts that even the table, as `Setup.fair_starts` holds them."""
    from pigpig.analysis.fair import fair_starts

    with progress(THINKING) as report:
        return fair_starts(rules, players, dice, report)

"""Exact chances for fixed strategies, and the best reply to one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from pigpig.analysis.kernels.jit import Flags, Floats, kernel
from pigpig.analysis.kernels.rounds import solve_rounds, sweep_all
from pigpig.analysis.kernels.seats import pack, play_as, row_of
from pigpig.analysis.kernels.turns import ROLLS, Turn, new_turn, play_best
from pigpig.analysis.limits import MAX_SOLVED_GOAL, MEMORY_GB, check_solvable, gigabytes
from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.roll import roll_of
from pigpig.analysis.solver import solve
from pigpig.analysis.strategy import Optimal, Plan, Planner, Policy, Strategy
from pigpig.engine import BadInput, Game, PigError, Rules

ACCURACY = 1e-8


@dataclass(frozen=True)
class Evaluation:
    """`by_first[first][seat]` is that seat's chance when the seat `first` moves first."""

    by_first: tuple[tuple[float, ...], ...]

    @property
    def seated(self) -> tuple[float, ...]:
        """Each seat's chance when seat 0 moves first."""
        return self.by_first[0]

    @property
    def mean(self) -> tuple[float, ...]:
        """Each seat's chance, averaged over who moves first."""
        return tuple(sum(chances) / len(chances) for chances in zip(*self.by_first, strict=True))


class TooLong(PigError):
    """Wipes make the games so long that their chances are lost in rounding errors."""


def can_evaluate(rules: Rules, players: int, *, memory: float = MEMORY_GB) -> bool:
    """Whether `evaluate` takes this game: a goal of 1,000 or less, within `memory` gigabytes."""
    need = gigabytes(rules.goal, players, bool(roll_of(rules).wipe), each_seat=True)
    return rules.goal <= MAX_SOLVED_GOAL and need <= memory


def evaluate(
    rules: Rules,
    strategies: Sequence[Strategy],
    *,
    scores: Sequence[int] | None = None,
    progress: Progress | None = None,
    memory: float = MEMORY_GB,
) -> Evaluation:
    """Each seat's exact chance, from these banked scores, for every choice of first mover.

    The time grows with `goal ** (players + 1)`, and wipes multiply it by 20 or more. Raises
    `BadInput` unless `can_evaluate`, and `TooLong` if the games all but never end.
    """
    return _evaluate(rules, strategies, scores, progress or quietly, memory)[0]


def best_reply(
    rules: Rules, rival: Strategy, *, progress: Progress | None = None
) -> tuple[Evaluation, Policy]:
    """The best possible two-player reply to a known rival: how it does in seat 0, and its play.

    The policy takes `goal ** 3` bytes. Raises as `evaluate` does.
    """
    evaluation, after = _evaluate(rules, [None, rival], None, progress or quietly, MEMORY_GB)
    return evaluation, _policy(rules, after[0, :, 0])


def optimal_policy(rules: Rules, *, progress: Progress | None = None) -> Policy:
    """Perfect two-player play as a table, `rolls[mine, theirs, this turn]`, of `goal ** 3` bytes.

    It is true at the start of a turn, and false wherever the game is already won.
    """
    table = solve(rules, progress=progress)._table
    return _policy(rules, np.asarray(table).reshape(rules.goal, rules.goal))


def _evaluate(
    rules: Rules,
    strategies: Sequence[Strategy | None],
    scores: Sequence[int] | None,
    progress: Progress,
    memory: float,
) -> tuple[Evaluation, Floats]:
    players, goal = len(strategies), rules.goal
    start = np.array(Game.new(rules, players, scores=scores).scores)
    check_solvable(rules)
    if not can_evaluate(rules, players, memory=memory):
        raise BadInput(
            f"Exact chances for {players} players to {goal:,} need more than {memory:g} GB of "
            "memory. Choose a smaller goal, or simulate."
        )
    seats = pack(rules, strategies, progress)
    # Starting from 0, chances that wipes have kept from settling fail to add up to 1.
    after = np.zeros((players, goal ** (players - 1), players, goal))
    drift = sweep_all(roll_of(rules), after, partial(solve_rounds, seats, after), progress)
    ends = [after[seat, row_of(goal, seat, start), :, start[seat]] for seat in range(players)]
    by_first = np.array([np.roll(ends[first - 1], first - 1) for first in range(players)])
    if not max(drift, np.abs(by_first.sum(axis=1) - 1).max()) <= ACCURACY:
        raise TooLong(
            "With these rules and bots, wipes keep a game going almost for ever, so its chances "
            "cannot be worked out. Choose a smaller goal."
        )
    return Evaluation(tuple(map(tuple, by_first.clip(0, 1).tolist()))), after


def _policy(rules: Rules, after: Floats) -> Policy:
    rolls = np.zeros((rules.goal,) * 3, np.bool_)
    turn = new_turn(roll_of(rules))
    for theirs, ends in enumerate(after):
        _tabulate(turn, ends.copy(), theirs, rolls)
    return Policy(rolls)


@kernel
def _tabulate(turn: Turn, ends: Floats, theirs: int, rolls: Flags) -> None:
    for mine in range(turn.goal):
        play_best(turn, ends, mine, ends[mine])
        for total in range(mine, turn.goal):
            rolls[mine, theirs, total - mine] = turn.work[ROLLS, total] > 0


def optimal_plans(rules: Rules) -> Planner:
    """How `Optimal` plays each turn, at a table of any size."""
    turn, seats = new_turn(roll_of(rules)), {}

    @lru_cache(maxsize=10_000)
    def plan(score: int, rivals: tuple[int, ...]) -> Plan:
        if len(rivals) not in seats:
            seats[len(rivals)] = pack(rules, [Optimal()] * (len(rivals) + 1), quietly)
        play_as(turn, seats[len(rivals)], 0, np.array((score, *rivals)))
        return turn.work[ROLLS, score : rules.goal].astype(np.uint8).tobytes().__getitem__

    return plan

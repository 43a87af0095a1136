"""Exact chances for fixed strategies, and the best reply to one of them."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from pigpig.analysis.kernels.jit import Floats, fast, floats
from pigpig.analysis.kernels.rounds import replying, sweep_all
from pigpig.analysis.kernels.seats import Seats, fill_play, row_of
from pigpig.analysis.kernels.workspace import Workspace, new_workspace
from pigpig.analysis.limits import MAX_SOLVED_GOAL, MEMORY_GB, check_solvable, gigabytes
from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.roll import roll_of, rolls_of
from pigpig.analysis.strategy import Optimal, Plan, Planner, Strategy, pack
from pigpig.engine import BadInput, Game, OwnDice, PigError, Rules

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


def can_evaluate(
    rules: Rules, players: int, *, memory: float = MEMORY_GB, dice: OwnDice = ()
) -> bool:
    """Whether `evaluate` takes this game: a goal of 1,000 or less, within `memory` gigabytes.

    Only two players may have different dice.
    """
    rolls = rolls_of(rules, dice)
    need = gigabytes(rules.goal, players, any(roll.wipe for roll in rolls), each_seat=True)
    fits = rules.goal <= MAX_SOLVED_GOAL and need <= memory
    return fits and (players == 2 or len(set(rolls)) == 1)


def evaluate(
    rules: Rules,
    strategies: Sequence[Strategy | None],
    *,
    scores: Sequence[int] | None = None,
    progress: Progress = quietly,
    memory: float = MEMORY_GB,
    dice: OwnDice = (),
) -> Evaluation:
    """Each seat's exact chance, from these banked scores, for every choice of first mover.

    A seat with None plays its best reply. The time grows with `goal ** (players + 1)`, and wipes
    multiply it by 20 or more. Raises `BadInput` unless `can_evaluate`, and `TooLong` if the games
    all but never end.
    """
    players, goal = len(strategies), rules.goal
    start = Game.new(rules, players, scores=scores).scores
    check_solvable(rules)
    roll, second, *_ = rolls = rolls_of(rules, dice)
    if players > 2 and len(set(rolls)) > 1:
        raise BadInput("Exact chances with different dice need two players. Simulate instead.")
    if not can_evaluate(rules, players, memory=memory, dice=dice):
        raise BadInput(
            f"Exact chances for {players} players to {goal:,} need more than {memory:g} GB of "
            "memory. Choose a smaller goal, or simulate."
        )
    seats = pack(rules, strategies, progress, dice)
    # Starting from 0, chances that wipes have kept from settling fail to add up to 1.
    after = floats(players**2 * goal**players)
    drift = sweep_all(roll, players, after, replying(seats, after), progress, second=second)[1]
    return _read(after, goal, start, drift)


def evaluating(rules: Rules, one: Strategy, other: Strategy) -> Generator[None, None, Evaluation]:
    """As `evaluate`, for two players and no wipes. It yields, for a caller with no threads."""
    goal, roll = rules.goal, roll_of(rules)
    assert not roll.wipe
    after = floats(4 * goal**2)
    space = new_workspace(roll, 2, len(after) // 2)
    batch = replying(pack(rules, [one, other], quietly), after)
    for level in reversed(range(2 * goal - 1)):
        batch(space, level, range(goal))
        yield
    return _read(after, goal, (0, 0), 0.0)


def _read(after: Floats, goal: int, start: Sequence[int], drift: float) -> Evaluation:
    players, size, by_first = len(start), len(after) // len(start), []
    for first in range(players):
        last = (first - 1) % players  # The end of its turn is the start of the first's.
        at = last * size + row_of(goal, last, start) * players * goal + start[last]
        by_first.append([float(after[at + (n - last) % players * goal]) for n in range(players)])
    if not all(error <= ACCURACY for error in (drift, *(abs(sum(row) - 1) for row in by_first))):
        raise TooLong(
            "With these rules and bots, wipes keep a game going almost for ever, so its chances "
            "cannot be worked out. Choose a smaller goal."
        )
    return Evaluation(tuple(tuple(min(chance, 1.0) for chance in row) for row in by_first))


def best_reply(
    rules: Rules, rival: Strategy, *, progress: Progress = quietly, dice: OwnDice = ()
) -> Evaluation:
    """How the best possible two-player reply to a known rival does, in seat 0."""
    return evaluate(rules, [None, rival], progress=progress, dice=dice)


def optimal_plans(rules: Rules, dice: OwnDice = ()) -> Planner:
    """How `Optimal` plays each turn from seat 0, at a table of any size."""

    @cache
    def table_of(players: int) -> tuple[Workspace, Seats]:
        seats = pack(rules, [Optimal()] * players, quietly, dice)
        return new_workspace(rolls_of(rules, dice)[0], players), seats

    @lru_cache(maxsize=10_000)
    def plan(score: int, rivals: tuple[int, ...]) -> Plan:
        space, seats = table_of(len(rivals) + 1)
        space.scores[:] = score, *rivals
        fast(fill_play)(space, seats, 0, score)
        return bytes([1, *map(int, space.turn.play[score + 1 : rules.goal])]).__getitem__

    return plan

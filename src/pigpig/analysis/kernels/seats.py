"""Strategies packed into arrays, and the compiled code that reads them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pigpig.analysis import estimate
from pigpig.analysis.kernels.jit import Floats, Ints, kernel
from pigpig.analysis.kernels.turns import ENDS, ROLLS, Turn, play_best
from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.roll import roll_of
from pigpig.analysis.solver import solve
from pigpig.analysis.strategy import Coin, Equilibrium, HoldAt, Optimal, Policy, Strategy
from pigpig.engine import BadInput, Rules

HOLD_AT, POLICY, COIN, OPTIMAL, EQUILIBRIUM, BEST_REPLY = range(6)

_prepare, _estimate = kernel(estimate.prepare), kernel(estimate.estimate)


class Seats(NamedTuple):
    """A seat's target or policy is in `targets` or `policies`, from `starts[seat]` on."""

    kinds: Ints
    starts: Ints
    strides: Ints
    targets: NDArray[np.int16]
    policies: NDArray[np.bool_]
    duels: Floats
    dashes: Floats
    equilibrium: Floats


def pack(rules: Rules, strategies: Sequence[Strategy | None], progress: Progress) -> Seats:
    """Raises `BadInput` for a strategy that does not fit the game. None is a best reply."""
    goal, players = rules.goal, len(strategies)
    kinds, starts = np.full(players, BEST_REPLY), np.zeros(players, np.int64)
    strides = np.zeros((players, players + 1), np.int64)
    targets, policies = [np.zeros(0, np.int16)], [np.zeros(0, np.bool_)]
    duels, dashes, equilibrium = np.zeros(0), np.zeros(0), np.zeros((0, 0, 0))
    for seat, strategy in enumerate(strategies):
        match strategy:
            case HoldAt():
                table = _fitted(strategy.targets, goal, strides[seat, :2])
                kinds[seat], starts[seat] = HOLD_AT, sum(map(len, targets))
                targets.append(np.ceil(table.clip(1, goal)).astype(np.int16))
            case Policy():
                table = _fitted(strategy.rolls, goal, strides[seat])
                kinds[seat], starts[seat] = POLICY, sum(map(len, policies))
                policies.append(table.astype(np.bool_, copy=False))
            case Coin():
                kinds[seat] = COIN
            case Optimal():
                kinds[seat] = OPTIMAL
                duels = np.asarray(solve(rules, progress=progress)._table)
                dashes = np.array(estimate.dashes_of(roll_of(rules)))
            case Equilibrium(solution):
                if solution.rules != rules or solution.players != players or players == 2:
                    raise BadInput(
                        "An Equilibrium seat needs solve(rules, players), for 3 or more."
                    )
                kinds[seat] = EQUILIBRIUM
                equilibrium = np.asarray(solution._table).reshape(-1, players, goal)
    equilibrium.flags.writeable = duels.flags.writeable = False
    tables = np.concatenate(targets), np.concatenate(policies), duels, dashes, equilibrium
    return Seats(kinds, starts, strides, *tables)


def best_repliers(players: int) -> Seats:
    """A table at which every seat plays its best reply to the others."""
    return pack(Rules(), [None] * players, quietly)


def _fitted(table: ArrayLike, goal: int, strides: Ints) -> NDArray[np.int64]:
    """The table made flat. Sets the strides that find its entries: 0 along a shared axis."""
    array = np.asarray(table)
    if array.ndim > len(strides) or set(array.shape) - {1, goal}:
        raise BadInput(f"This strategy needs a table of shape {(goal,) * len(strides)}.")
    stride = 1
    for axis in range(1, array.ndim + 1):
        if array.shape[-axis] > 1 and array.strides[-axis]:
            strides[-axis], stride = stride, stride * goal
    return array[tuple(slice(None) if step else slice(1) for step in array.strides)].ravel()


@kernel
def target_of(seats: Seats, seat: int, scores: Ints) -> int:
    """The turn's points at which a `HoldAt` seat holds."""
    leader = 0
    for other in range(len(scores)):
        if other != seat and scores[other] > leader:
            leader = scores[other]
    place = scores[seat] * seats.strides[seat, 0] + leader * seats.strides[seat, 1]
    return int(seats.targets[seats.starts[seat] + place])


@kernel
def policy_of(seats: Seats, seat: int, scores: Ints) -> int:
    """Where a `Policy` seat's choices for this turn begin."""
    place, other = seats.starts[seat], seat
    for axis in range(len(scores)):
        place += scores[other] * seats.strides[seat, axis]
        other = other + 1 if other + 1 < len(scores) else 0
    return place  # type: ignore[no-any-return]


@kernel
def row_of(goal: int, seat: int, scores: Ints) -> int:
    """The rivals' scores, in playing order, as the digits of one number."""
    row = 0
    for other in range(seat + 1, seat + len(scores)):
        row = row * goal + scores[other if other < len(scores) else other - len(scores)]
    return row


@kernel
def play_thinking(turn: Turn, seats: Seats, seat: int, scores: Ints, known: int) -> None:
    """Fill ROLLS for an `Optimal` or `Equilibrium` seat. ENDS is already filled up to `known`."""
    goal, banked = turn.goal, scores[seat]
    if seats.kinds[seat] == EQUILIBRIUM or len(scores) == 2:
        row = row_of(goal, seat, scores)
        solved = seats.duels[row * goal :] if len(scores) == 2 else seats.equilibrium[row, 0]
        play_best(turn, solved, banked, solved[banked])
        return
    estimate_ends(turn, seats, seat, scores, known, goal)
    play_best(turn, turn.work[ENDS], banked, turn.work[ENDS, banked])


@kernel
def estimate_ends(turn: Turn, seats: Seats, seat: int, scores: Ints, start: int, stop: int) -> None:
    """Fill ENDS from `start` up to `stop`. A turn's first call must start at the banked score."""
    ends, rivals = turn.work[ENDS], turn.rivals[: len(scores) - 1]
    given = seats.duels, seats.dashes, rivals, turn.room
    if start == scores[seat]:
        for n in range(len(rivals)):
            rivals[n] = scores[seat + 1 + n - len(scores)]
        _prepare(*given)
        if turn.wipe:
            ends[0] = _estimate(*given, 0)[0]
    for total in range(start, stop):
        ends[total] = _estimate(*given, total)[0] if total < turn.goal else 1.0


@kernel
def play_as(turn: Turn, seats: Seats, seat: int, scores: Ints) -> None:
    """Fill ROLLS with this seat's play from these scores."""
    kind, banked, rolls = seats.kinds[seat], scores[seat], turn.work[ROLLS]
    if kind == HOLD_AT:
        stop = banked + target_of(seats, seat, scores)
        for total in range(banked, turn.goal):
            rolls[np.uint64(total)] = total < stop
    elif kind == POLICY:
        place, step = policy_of(seats, seat, scores), seats.strides[seat, len(scores)]
        for total in range(banked, turn.goal):
            rolls[np.uint64(total)] = seats.policies[np.uint64(place + (total - banked) * step)]
    elif kind == COIN:
        for total in range(banked, turn.goal):
            rolls[total] = 0.5
    else:
        play_thinking(turn, seats, seat, scores, banked)
    rolls[banked] = 1.0

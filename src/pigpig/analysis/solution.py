"""A solved game, and the advice that it gives."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Any

from pigpig.analysis.kernels.estimate import Estimate, Mixed, dashes_of
from pigpig.analysis.kernels.jit import Floats, view
from pigpig.analysis.kernels.turn import Turn, follow, new_turn, plan, plan_alone, worth_of_rolling
from pigpig.analysis.limits import MEMORY_GB
from pigpig.analysis.roll import Roll, rolls_of
from pigpig.engine import BadInput, Game, Move, OwnDice, Rules
from pigpig.engine.rules import check_number

Rolls = tuple[Roll, ...]  # The mover's, and then the others' in playing order.


@dataclass(frozen=True, slots=True)
class Odds:
    """Advice for the player to move, if everyone plays well from here on.

    `roll` and `hold` are the mover's chance after choosing that move; `hold` is None where it
    is illegal. `win` is the chance of the `best` move, which is "roll" at the start of a turn
    and in a tie. `chances` is by seat. They are an estimate unless `exact`.
    """

    win: float
    roll: float
    hold: float | None
    best: Move
    chances: tuple[float, ...]
    exact: bool

    def chance_of(self, move: Move) -> float:
        """The mover's chance after choosing this move."""
        return self.hold if move == "hold" and self.hold is not None else self.roll

    def cost(self, move: Move) -> float:
        """The win chance that this move gives away. An estimated cost is never negative."""
        lost = self.win - self.chance_of(move)
        return lost if self.exact else max(0.0, lost)


@dataclass(frozen=True, eq=False)
class Solution:
    """Best play for one rule set and number of players. Get one from `solve`.

    `residual` is the most by which any position fails its own equation. `gap`, for three or
    more, is the most that one player could gain from the opening by playing otherwise. `seconds`
    is how long the solving took, whenever that was, without compiling. `dice` is as in `Game`.
    """

    rules: Rules
    players: int
    residual: float
    gap: float | None
    seconds: float
    dice: OwnDice
    _table: "memoryview[float]" = field(repr=False)
    """Chances once a turn has ended, by `[the rivals' banked..., player, the mover's banked]`.
    For two players it holds the mover's alone: for each roll, if they differ, in order."""
    _duels: Mapping[tuple[Roll, Roll], "memoryview[float]"] = field(repr=False)
    """The part of such a table that is for a mover with the first roll."""

    @property
    def chances(self) -> tuple[float, ...]:
        """Each player's chance at the opening, in playing order."""
        last, *others = self._look_up(self._rolls(-1), 0, (0,) * (self.players - 1))[1](0)
        return *others, last

    def odds(self, game: Game) -> Odds:
        """Advice in this position. A two-player solution answers for more, with an estimate.

        Raises `BadInput` if the solution is for another game.
        """
        players = len(game.scores)
        rolls = _from(game.seat, rolls_of(game.rules, game.dice, players))
        meetings = permutations(rolls, 2) if game.dice else [(rolls[0], rolls[0])]
        if self.players not in (2, players) or not all(pair in self._duels for pair in meetings):
            raise BadInput(
                "This solution is for another game. Use solve(game.rules, dice=game.dice)."
            )
        if game.winner is not None:
            chances = tuple(float(seat == game.winner) for seat in range(players))
            return Odds(chances[game.seat], chances[game.seat], None, "roll", chances, True)
        banked = game.scores[game.seat]
        ends, everyone = self._look_up(rolls, banked, game.rivals)
        turn, total = new_turn(rolls[0]), banked + game.turn
        self._plan(turn, rolls, ends, banked, game.rivals)
        rolled = min(max(worth_of_rolling(turn, total), 0.0), 1.0)
        holds = game.turn > 0 and game.can_hold and ends[total] > rolled
        win = ends[total] if holds else rolled
        shares = [win, 1 - win]
        if players > 2 and not rolls[0].simple:  # The rivals share the rest as they stand now.
            rest = everyone(total if holds else banked)[1:]
            shares[1:] = ((1 - win) * share / sum(rest) for share in rest)
        elif players > 2:
            endings = [(total, 1.0)] if holds else _endings(turn, banked, total)
            then = [(chance, everyone(ending)) for ending, chance in endings if chance]
            shares[1:] = (sum((p * each[n] for p, each in then), 0.0) for n in range(1, players))
        return Odds(
            win=win,
            roll=rolled,
            hold=ends[total] if game.can_hold else None,
            best="hold" if holds else "roll",
            chances=tuple(shares[seat - game.seat] for seat in range(players)),
            exact=players == self.players,
        )

    def policy(self, seat: int = 0) -> Floats:
        """Whether this seat rolls, by `[banked, each rival's banked in playing order, this turn]`.

        It is a numpy array, and False where the goal is reached. Raises `BadInput` if it is
        too large.
        """
        return self._everywhere(seat, values=False)

    def values(self, seat: int = 0) -> Floats:
        """The chance that this seat wins when it is to move, laid out as `policy` is.

        It is 1 where the goal is reached.
        """
        return self._everywhere(seat, values=True)

    def _everywhere(self, seat: int, *, values: bool) -> Floats:
        check_number("The seat", seat, 0, self.players - 1)
        goal, rolls = self.rules.goal, self._rolls(seat)
        shape, turn = (goal,) * (self.players + 1), new_turn(rolls[0])
        if (need := 8 * goal ** len(shape) / 1e9) > MEMORY_GB:
            raise BadInput(
                f"Every position takes {need:,.1f} GB. Choose a smaller goal, or use odds."
            )
        rows = goal ** (self.players - 1)
        found: Any = array("d", [1.0]) * (goal**2 * rows) if values else bytearray(goal**2 * rows)
        for row, rivals in enumerate(product(range(goal), repeat=self.players - 1)):
            ends = self._look_up(rolls, 0, rivals)[0]
            for banked in range(goal):
                self._plan(turn, rolls, ends, banked, rivals)
                turn.play[banked], turn.values[2 * banked] = 1.0, worth_of_rolling(turn, banked)
                at = (banked * rows + row) * goal
                found[at : at + goal - banked] = (
                    array("d", turn.values[2 * banked : 2 * goal : 2])
                    if values
                    else map(int, turn.play[banked:goal])
                )
        kind: Any = "d" if values else "?"
        return view(memoryview(found).cast("B").cast(kind, shape))

    def _rolls(self, seat: int) -> Rolls:
        return _from(seat, rolls_of(self.rules, self.dice, self.players))

    def _plan(
        self, turn: Turn, rolls: Rolls, ends: list[float], banked: int, rivals: Sequence[int]
    ) -> None:
        if turn.bank and len(rivals) > 1:
            plan_alone(turn, ends, banked + 1)
        elif turn.bank:
            theirs = self._duels[rolls[1], rolls[0]][rivals[0] :: turn.goal]
            turn.starts[: turn.goal] = [1 - chance for chance in theirs]
        plan(turn, ends, 0, banked, ends[banked])

    def _look_up(
        self, rolls: Rolls, banked: int, rivals: Sequence[int]
    ) -> tuple[list[float], Callable[[int], list[float]]]:
        """For a turn that ends with n banked: the mover's chance by n, and everyone's given n."""
        goal, players, table = self.rules.goal, self.players, self._duels[rolls[0], rolls[1]]
        if len(rivals) >= players:
            if all(roll == rolls[0] for roll in rolls):
                estimate = Estimate(dashes_of(rolls[0]), table, rivals)
            else:
                dashes = [dash for roll in rolls for dash in dashes_of(roll)]
                scores = [seat * goal + score for seat, score in enumerate(rivals, 1)]
                estimate = Estimate(dashes, Mixed(rolls, self._duels), scores)
            ends = [estimate.mine(n) if n >= banked or n == 0 else 0.0 for n in range(goal)]
            return ends, estimate.everyone
        row = sum(score * goal**place for place, score in enumerate(reversed(rivals), 1))
        if players == 2:
            ends = list(table[row : row + goal])
            return ends, lambda n: [ends[n], 1 - ends[n]]
        block = table[row * players : (row + goal) * players]
        return list(block[:goal]), lambda n: list(block[n::goal])


def _from(seat: int, rolls: Rolls) -> Rolls:
    return rolls[seat:] + rolls[:seat]


def _endings(turn: Turn, banked: int, total: int) -> list[tuple[int, float]]:
    """The banked scores short of the goal that a roll at this total leads to, with chances."""
    course = follow(turn, total)
    held = [(ending, turn.held[ending]) for ending in range(course.low, turn.goal)]
    return [(banked, course.rolls * turn.bust), (0, course.rolls * turn.wipe), *held]

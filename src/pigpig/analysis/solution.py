"""A solved game, and the advice that it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pigpig.analysis.kernels.estimate import Estimate
from pigpig.analysis.kernels.turn import Turn, follow, new_turn, plan, worth_of_rolling
from pigpig.analysis.roll import roll_of
from pigpig.engine import BadInput, Game, Move, Rules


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


def chance_of(odds: Odds, move: Move) -> float:
    """The mover's chance after choosing this move."""
    return odds.hold if move == "hold" and odds.hold is not None else odds.roll


def cost(odds: Odds, move: Move) -> float:
    """The win chance that this move gives away. An estimated cost is never negative."""
    lost = odds.win - chance_of(odds, move)
    return lost if odds.exact else max(0.0, lost)


@dataclass(frozen=True, eq=False)
class Solution:
    """Best play for one rule set and number of players. Get one from `solve`.

    `residual` is the most by which any position fails its own equation. `gap`, for three or
    more, is the most that one player could gain from the opening by playing otherwise. `seconds`
    is how long the solving took, whenever that was, without compiling.
    """

    rules: Rules
    players: int
    residual: float
    gap: float | None
    seconds: float
    _table: "memoryview[float]" = field(repr=False)
    """Chances once a turn has ended, by `[the rivals' banked..., player, the mover's banked]`.
    For two players it holds the mover's alone."""

    @property
    def chances(self) -> tuple[float, ...]:
        """Each player's chance at the opening, in playing order."""
        last, *others = self._look_up(0, (0,) * (self.players - 1))[1](0)
        return *others, last

    def odds(self, game: Game) -> Odds:
        """Advice in this position. A two-player solution answers for more, with an estimate.

        Raises `BadInput` if the solution is for another game.
        """
        roll, players = roll_of(self.rules), len(game.scores)
        if roll_of(game.rules) != roll or self.players not in (2, players):
            raise BadInput("This solution is for another game. Use solve(game.rules).")
        if game.winner is not None:
            chances = tuple(float(seat == game.winner) for seat in range(players))
            return Odds(chances[game.seat], chances[game.seat], None, "roll", chances, True)
        banked = game.scores[game.seat]
        ends, everyone = self._look_up(banked, game.rivals)
        turn, total = new_turn(roll), banked + game.turn
        plan(turn, ends, 0, banked, ends[banked])
        rolled = min(max(worth_of_rolling(turn, total), 0.0), 1.0)
        holds = game.turn > 0 and game.can_hold and ends[total] > rolled
        win = ends[total] if holds else rolled
        shares = [win, 1 - win]
        if players > 2:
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

    def _look_up(
        self, banked: int, rivals: Sequence[int]
    ) -> tuple[list[float], Callable[[int], list[float]]]:
        """For a turn that ends with n banked: the mover's chance by n, and everyone's given n."""
        goal, players = self.rules.goal, self.players
        if len(rivals) >= players:
            estimate = Estimate(roll_of(self.rules), self._table, rivals)
            ends = [estimate.mine(n) if n >= banked or n == 0 else 0.0 for n in range(goal)]
            return ends, estimate.everyone
        row = sum(score * goal**place for place, score in enumerate(reversed(rivals), 1))
        if players == 2:
            ends = list(self._table[row : row + goal])
            return ends, lambda n: [ends[n], 1 - ends[n]]
        block = self._table[row * players : (row + goal) * players]
        return list(block[:goal]), lambda n: list(block[n::goal])


def _endings(turn: Turn, banked: int, total: int) -> list[tuple[int, float]]:
    """The banked scores short of the goal that a roll at this total leads to, with chances."""
    course = follow(turn, total)
    held = [(ending, turn.held[ending]) for ending in range(course.low, turn.goal)]
    return [(banked, course.rolls * turn.bust), (0, course.rolls * turn.wipe), *held]

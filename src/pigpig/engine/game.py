"""A position in a game of Pig, and the two moves that lead to the next one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pigpig.engine.errors import BadInput, IllegalMove
from pigpig.engine.rules import Result, Rules, check_number, check_rules, repr_without, result_of

MIN_PLAYERS = 2
MAX_PLAYERS = 10

Move = Literal["roll", "hold"]


@dataclass(frozen=True, slots=True)
class Game:
    """A position. It never changes: `roll` and `hold` return a new one.

    `scores` is each seat's banked points, `seat` is the player to move (from 0), and `turn`
    is the points that this player has at risk. `forced` is whether doubles force another roll.
    """

    rules: Rules
    scores: tuple[int, ...]
    turn: int = 0
    seat: int = 0
    winner: int | None = None
    forced: bool = False

    def __repr__(self) -> str:
        return repr_without(self, "forced")

    @classmethod
    def new(
        cls,
        rules: Rules,
        players: int = 2,
        *,
        seat: int = 0,
        scores: Sequence[int] | None = None,
        turn: int = 0,
        forced: bool = False,
    ) -> Game:
        """The opening position, or any unfinished one. Raises `BadInput` if there is none such."""
        check_rules(rules)
        check_number("The number of players", players, MIN_PLAYERS, MAX_PLAYERS)
        check_number("The seat to move", seat, 0, players - 1)
        banked = (0,) * players if scores is None else tuple(scores)
        if len(banked) != players:
            raise BadInput(f"Give one score for each player: {players}, not {len(banked)}.")
        for score in banked:
            check_number("A banked score", score, 0, rules.goal - 1)
        check_number("This turn's points", turn, 0, rules.goal - 1 - banked[seat])
        if forced and not (rules.doubles_force_roll and turn):
            raise BadInput("A forced roll needs doubles_force_roll, and some points this turn.")
        return cls(rules, banked, turn, seat, None, bool(forced))

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other players' banked points, in playing order."""
        return self.scores[self.seat + 1 :] + self.scores[: self.seat]

    @property
    def can_hold(self) -> bool:
        """Whether `hold` is legal now."""
        return self.winner is None and not (self.forced if self.turn else self.rules.must_roll)

    def roll(self, dice: Sequence[int]) -> Game:
        """The position after these faces. Raises `IllegalMove` once the game is over."""
        self._check_not_over()
        return self.after(result_of(self.rules, dice))

    def after(self, outcome: Result) -> Game:
        """The position after a roll from `roll_table`, for simulations. The game must be on."""
        banked = self.scores[self.seat]
        if outcome.kind == "bust":
            return self._pass_with(banked)
        if outcome.kind == "wipe":
            return self._pass_with(0)
        turn = self.turn + outcome.points
        if banked + turn >= self.rules.goal:
            return Game(self.rules, self._scores_with(banked + turn), 0, self.seat, self.seat)
        return Game(self.rules, self.scores, turn, self.seat, None, outcome.forces_roll)

    def hold(self) -> Game:
        """The position after banking this turn's points. Raises `IllegalMove` if not allowed."""
        self._check_not_over()
        if self.forced:
            raise IllegalMove("Roll again: in this game you may not hold after doubles.")
        if not self.can_hold:
            raise IllegalMove("Roll first: in this game every turn opens with a roll.")
        return self._pass_with(self.scores[self.seat] + self.turn)

    def _pass_with(self, banked: int) -> Game:
        return Game(self.rules, self._scores_with(banked), 0, (self.seat + 1) % len(self.scores))

    def _scores_with(self, banked: int) -> tuple[int, ...]:
        return (*self.scores[: self.seat], banked, *self.scores[self.seat + 1 :])

    def _check_not_over(self) -> None:
        if self.winner is not None:
            raise IllegalMove("The game is over. Start a new one to play on.")

"""A position in a game of Pig, and the two moves that lead to the next one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pigpig.engine.errors import BadInput, IllegalMove
from pigpig.engine.faces import AnyDice, OwnDice, read_dice
from pigpig.engine.rules import (
    Result,
    Rules,
    check_number,
    check_rules,
    result_of,
    rules_of,
)
from pigpig.messages import _

MIN_PLAYERS = 2
MAX_PLAYERS = 10

Move = Literal["roll", "hold"]


@dataclass(frozen=True, slots=True)
class Game:
    """A position. It never changes: `roll` and `hold` return a new one.

    `scores` is each seat's banked points, `seat` is the player to move (from 0), and `turn`
    is the points that this player has at risk. `forced` is whether doubles force another roll.
    `dice` is each seat's own die, or None for the table's dice; it is empty if nobody has one.
    """

    rules: Rules
    scores: tuple[int, ...]
    turn: int = 0
    seat: int = 0
    winner: int | None = None
    forced: bool = False
    dice: OwnDice = ()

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
        dice: AnyDice = None,
    ) -> Game:
        """The opening position, or any unfinished one. Raises `BadInput` if there is none such."""
        check_rules(rules)
        check_number(_("The number of players"), players, MIN_PLAYERS, MAX_PLAYERS)
        check_number(_("The seat to move"), seat, 0, players - 1)
        banked = (0,) * players if scores is None else tuple(scores)
        if len(banked) != players:
            raise BadInput(
                _(
                    "Give one score for each player: {players}, not {given}.",
                    players=players,
                    given=len(banked),
                )
            )
        for score in banked:
            check_number(_("A banked score"), score, 0, rules.goal - 1)
        check_number(_("This turn's points"), turn, 0, rules.goal - 1 - banked[seat])
        own = read_dice(dice, players)
        if forced and not (rules_of(rules, own, seat).doubles_force_roll and turn):
            raise BadInput(_("A forced roll needs doubles_force_roll, and some points this turn."))
        return cls(rules, banked, turn, seat, None, bool(forced), own)

    def rules_of(self, seat: int) -> Rules:
        """The rules by which this seat rolls: the table's, with its own die if it has one."""
        return rules_of(self.rules, self.dice, seat)

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other players' banked points, in playing order."""
        return self.scores[self.seat + 1 :] + self.scores[: self.seat]

    @property
    def must_roll(self) -> bool:
        """Whether every turn opens with a roll. Where dice can wipe, players could stall."""
        return self.rules.must_roll or any(
            self.rules_of(seat).wipes for seat in range(len(self.dice) or 1)
        )

    @property
    def can_hold(self) -> bool:
        """Whether `hold` is legal now."""
        return self.winner is None and not (self.forced if self.turn else self.must_roll)

    def roll(self, dice: Sequence[int]) -> Game:
        """The position after these faces. Raises `IllegalMove` once the game is over.

        A die with faces of its own shows a place in its list, from 1.
        """
        self._check_not_over()
        return self.after(result_of(self.rules_of(self.seat), dice))

    def after(self, result: Result) -> Game:
        """The position after a roll from `roll_table`, for simulations. The game must be on."""
        rules, seat, banked = self.rules, self.seat, self.scores[self.seat]
        kind, points = result.at(self.turn)
        if kind == "bust":
            return self._pass_with(banked)
        if kind == "half":
            return self._pass_with(banked + self.turn // 2)
        if kind == "wipe":
            return self._pass_with(0)
        turn = self.turn + points
        winner = seat if banked + turn >= rules.goal else None
        if kind == "bank" or winner is not None:
            return Game(rules, self._scores_with(banked + turn), 0, seat, winner, False, self.dice)
        return Game(rules, self.scores, turn, seat, None, result.forces_roll, self.dice)

    def hold(self) -> Game:
        """The position after banking this turn's points. Raises `IllegalMove` if not allowed."""
        self._check_not_over()
        if self.forced:
            raise IllegalMove(_("Roll again: in this game you may not hold after doubles."))
        if not self.can_hold:
            raise IllegalMove(_("Roll first: in this game every turn opens with a roll."))
        return self._pass_with(self.scores[self.seat] + self.turn)

    def _pass_with(self, banked: int) -> Game:
        following = (self.seat + 1) % len(self.scores)
        return Game(self.rules, self._scores_with(banked), 0, following, None, False, self.dice)

    def _scores_with(self, banked: int) -> tuple[int, ...]:
        return (*self.scores[: self.seat], banked, *self.scores[self.seat + 1 :])

    def _check_not_over(self) -> None:
        if self.winner is not None:
            raise IllegalMove(_("The game is over. Start a new one to play on."))

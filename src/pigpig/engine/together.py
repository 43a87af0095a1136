"""A position in the all-together game, where one roll counts for everyone who is still in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pigpig.engine.errors import BadInput, IllegalMove
from pigpig.engine.rules import Rules, check_number, check_rules, result_of
from pigpig.messages import _

MAX_SEATS = 100
MAX_ROUNDS = 20
USUAL_ROUNDS = 5


@dataclass(frozen=True, slots=True)
class Together:
    """A position. It never changes: each move returns a new one.

    `scores` is each seat's banked points, and `turn` is what the seats `still_in` have at risk.
    `round` counts from 0, and equals `rounds` once the game is over. `forced` is whether doubles
    force another roll, and `empty` lists the seats of removed players.
    """

    rules: Rules
    rounds: int
    safe_start: bool
    scores: tuple[int, ...]
    still_in: tuple[int, ...]
    round: int = 0
    turn: int = 0
    forced: bool = False
    empty: tuple[int, ...] = ()

    @classmethod
    def new(
        cls, rules: Rules, players: int = 2, rounds: int = USUAL_ROUNDS, safe_start: bool = True
    ) -> Together:
        """The opening position. Raises `BadInput` if there is none such."""
        check_rules(rules)
        if rules.faces:
            raise BadInput(
                _(
                    "All together is played with the usual dice, not a die with faces of its own. "
                    "Choose other rules."
                )
            )
        check_number(_("The number of players"), players, 1, MAX_SEATS)
        check_number(_("The number of rounds"), rounds, 1, MAX_ROUNDS)
        return cls(rules, rounds, bool(safe_start), (0,) * players, tuple(range(players)))

    @property
    def over(self) -> bool:
        """Whether the last round has ended."""
        return self.round == self.rounds

    @property
    def can_hold(self) -> bool:
        """Whether those still in have a choice now."""
        return self.turn > 0 and not self.forced

    @property
    def places(self) -> dict[int, int]:
        """Each player's place from 1, by seat. Equal scores share a place."""
        seats = self._players()
        ranked = sorted((self.scores[seat] for seat in seats), reverse=True)
        return {seat: ranked.index(self.scores[seat]) + 1 for seat in seats}

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats in first place; none until the game is over."""
        return tuple(s for s, place in self.places.items() if place == 1) if self.over else ()

    def roll(self, dice: Sequence[int]) -> Together:
        """The position after these faces, which count for all who are in.

        Under a safe start, a round's first roll leaves the position as it was unless it scores.
        """
        self._check_not_over()
        result = result_of(self.rules, dice)
        if result.kind == "gain":
            return replace(self, turn=self.turn + result.points, forced=result.forces_roll)
        if self.safe_start and not self.turn:
            return self
        wiped = self.still_in if result.kind == "wipe" else ()
        scores = tuple(0 if seat in wiped else score for seat, score in enumerate(self.scores))
        return replace(self, scores=scores)._next_round()

    def hold(self, *seats: int) -> Together:
        """The position after these seats bank this turn's points, and sit out the round."""
        self._check_not_over()
        if not seats:
            raise BadInput(_("Say who holds: give one or more seats, such as hold(0, 2)."))
        for seat in seats:
            self._check_seat(seat)
            if seat not in self.still_in:
                raise IllegalMove(
                    _("Seat {seat} is not in this round, so it cannot hold.", seat=seat)
                )
        if self.forced:
            raise IllegalMove(_("Roll again: in this game nobody may hold after doubles."))
        if not self.can_hold:
            raise IllegalMove(_("Roll first: every round opens with a roll."))
        scores = tuple(score + self.turn * (s in seats) for s, score in enumerate(self.scores))
        return replace(self, scores=scores)._without(seats)

    def join(self) -> Together:
        """The position with one more seat, on 0. It is in from the next round to open."""
        self._check_not_over()
        if len(self.scores) == MAX_SEATS:
            raise IllegalMove(_("The game is full: it seats {seats}.", seats=MAX_SEATS))
        still_in = self.still_in if self.turn else (*self.still_in, len(self.scores))
        return replace(self, scores=(*self.scores, 0), still_in=still_in)

    def remove(self, seat: int) -> Together:
        """The position with this seat left empty. It plays no more, and wins nothing."""
        self._check_seat(seat)
        if seat in self.empty:
            raise IllegalMove(_("Seat {seat} is empty already.", seat=seat))
        if self._players() == (seat,):
            raise IllegalMove(_("A game needs a player, so the last one must stay."))
        emptied = replace(self, empty=tuple(sorted((*self.empty, seat))))
        return emptied if self.over else emptied._without([seat])

    def _players(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.scores)) if seat not in self.empty)

    def _without(self, seats: Sequence[int]) -> Together:
        still_in = tuple(seat for seat in self.still_in if seat not in seats)
        return replace(self, still_in=still_in) if still_in else self._next_round()

    def _next_round(self) -> Together:
        still_in = self._players() if self.round + 1 < self.rounds else ()
        return replace(self, round=self.round + 1, turn=0, forced=False, still_in=still_in)

    def _check_seat(self, seat: int) -> None:
        check_number(_("A seat"), seat, 0, len(self.scores) - 1)

    def _check_not_over(self) -> None:
        if self.over:
            raise IllegalMove(_("The game is over. Start a new one to play on."))

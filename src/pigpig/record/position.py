"""Where a game stands after some events, with all that the dice and undo depend on."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pigpig.engine import BadInput, Faces, Game, IllegalMove, Outcome, RollOff, Rules, dice
from pigpig.engine.rules import check_number, result_of
from pigpig.messages import _
from pigpig.record.setup import Setup
from pigpig.shapes import Key, Sparse

Kind = Literal["roll_off", "roll", "hold", "undo", "correct", "hint", "handover"]


class Event(NamedTuple):
    """Something that a seat did.

    `undo` takes back a hold, and `correct` a mistyped real die. `handover` gives the seat to
    `bot`, or back to its owner if that is None.
    """

    kind: Annotated[Kind, Key("event")]
    seat: int
    dice: Annotated[Faces, Sparse()] = ()
    bot: Annotated[str | None, Sparse(unless=lambda event: event.kind == "handover")] = None


class Position(NamedTuple):
    """A `Game`, and how it was reached. `before` leads back through the moves that stand."""

    setup: Setup
    game: Game
    roll_off: RollOff | None
    turns: tuple[int, ...]  # Turns that each seat has finished.
    rolls: int = 0  # Rolls so far in this turn, which a `bank` does not end.
    faces_used: int = 0
    last: Event | None = None
    before: Position | None = None
    outcome: Outcome | None = None  # Of `last`, if that is a roll.

    @classmethod
    def opening(cls, setup: Setup) -> Position:
        """The position before any event."""
        players = len(setup.seats)
        if setup.rules.roll_off:
            return cls(setup, setup.opening(None), RollOff(tuple(range(players))), (0,) * players)
        return cls(setup, setup.opening(setup.first), None, (0,) * players)

    @property
    def seat(self) -> int:
        """Who is asked next, in the roll-off or in the game."""
        return self.roll_off.seat if self.roll_off else self.game.seat

    @property
    def rules(self) -> Rules:
        """The rules of the next roll: the mover's own, or the table's less any `faces`."""
        if self.roll_off:
            return (
                replace(self.setup.rules, faces=None)
                if self.setup.rules.faces
                else self.setup.rules
            )
        return self.game.rules_of(self.game.seat)

    @property
    def dice_needed(self) -> int:
        """How many dice the next roll takes."""
        return 1 if self.roll_off else self.rules.dice

    @property
    def on_script(self) -> bool:
        """Whether the scripted faces last for one more roll."""
        return self.faces_used + self.dice_needed <= len(self.setup.dice.script)

    def next_dice(self) -> Faces | None:
        """What the next roll will show; None with real dice, or if the secret is withheld."""
        source, rules = self.setup.dice, self.rules
        if self.on_script:
            return source.script[self.faces_used : self.faces_used + self.dice_needed]
        if source.secret is None:
            return None
        stream = 1 - self.seat if source.crossed else self.seat
        if self.roll_off:
            return (dice.roll_off(source.secret, rules.sides, stream, self.roll_off.round),)
        turn = self.turns[self.seat]
        return dice.roll(source.secret, rules.highest, rules.dice, stream, turn, self.rolls)

    def take_back(self) -> Event | None:
        """The event that would take back the last move, if it may be taken back."""
        if self.last and self.last.kind == "hold":
            return Event("undo", self.last.seat)
        if self.last and self.setup.dice.source == "real":
            return Event("correct", self.last.seat)
        return None

    def after(self, event: Event) -> Position:
        """The position after an event. Raises `IllegalMove`, or `BadInput` for impossible dice."""
        check_number(_("The seat"), event.seat, 0, len(self.turns) - 1)
        if event.kind in ("undo", "correct"):
            if self.before is None or event != self.take_back():
                raise IllegalMove(_("Only a hold can be taken back, until the next roll."))
            return self.before
        if self.game.winner is not None:
            raise IllegalMove(_("The game is over. Start a new one to play on."))
        if event.kind == "handover":
            return self
        if event.seat != self.seat:
            raise IllegalMove(_("It is {name}'s turn.", name=self.setup.names[self.seat]))
        if (event.kind == "roll_off") != bool(self.roll_off):
            raise IllegalMove(
                _("The roll-off comes first.") if self.roll_off else _("No roll-off now.")
            )
        if event.kind == "hint":
            return self
        used = self.faces_used + len(event.dice)
        if self.roll_off:
            game, roll_off = self._after_roll_off(self.roll_off, event.dice)
            return Position(self.setup, game, roll_off, self.turns, 0, used, event, self)
        result = result_of(self.rules, event.dice) if event.kind == "roll" else None
        game = self.game.after(result) if result else self._held()
        outcome = result.at(self.game.turn) if result else None
        turns, rolls = self.turns, self.rolls + 1
        if game.seat != event.seat:
            turns, rolls = tuple(n + (seat == event.seat) for seat, n in enumerate(turns)), 0
        return Position(self.setup, game, None, turns, rolls, used, event, self, outcome)

    def line(self) -> list[tuple[Game, Event, Game]]:
        """Each roll and hold that stands, in order, between the games before and after it."""
        moves = []
        position = self
        while position.before and position.last and position.last.kind != "roll_off":
            moves.append((position.before.game, position.last, position.game))
            position = position.before
        return moves[::-1]

    def _held(self) -> Game:
        """Stored games may pass where the dice can wipe, which a new move may not."""
        game = self.game
        if game.turn or game.rules.must_roll or self.setup.has_faces:
            return game.hold()
        return replace(game, seat=(game.seat + 1) % len(game.scores))

    def _after_roll_off(self, roll_off: RollOff, faces: Faces) -> tuple[Game, RollOff | None]:
        if len(faces) != 1:
            raise BadInput(_("The roll-off takes one die."))
        check_number(_("A face"), faces[0], 1, self.setup.rules.sides)
        roll_off = roll_off.roll(faces[0])
        if roll_off.winner is None:
            return self.game, roll_off
        return self.setup.opening(roll_off.winner), None

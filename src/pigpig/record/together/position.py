"""Where an all-together game stands after some events, with all that dice and undo depend on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import Annotated, Literal, NamedTuple

from pigpig.engine import BadInput, Faces, IllegalMove, Together
from pigpig.engine.dice import face
from pigpig.messages import _
from pigpig.record.fields import SpelledOut
from pigpig.record.setup import Dice
from pigpig.shapes import Key, Sparse, Via, write

Kind = Literal["roll", "hold", "join", "remove", "undo"]
_OF_SEATS = "hold", "remove"


def _uncrossed(dice: Dice) -> Dice:
    if dice.crossed or dice.source == "swapped":
        raise BadInput(_("Only two players can swap dice."))
    return dice


def _written(dice: Dice) -> dict[str, object]:
    return {key: value for key, value in write(dice).items() if key != "crossed"}


class Setup(NamedTuple):
    """All that is settled before the first roll. `players` leaves out latecomers.

    Unless it is `scored`, people keep their own scores, and one seat stands for them all.
    """

    rules: SpelledOut
    players: Annotated[int, Key("seats_at_start")]
    rounds: int
    safe_start: bool
    dice: Annotated[Dice, Via(Dice, _uncrossed, _written)]
    scored: bool = True

    def dice_at(self, round: int, number: int) -> Faces | None:
        """What the secret fixes for one roll of one round, both from 0; None if there is none."""
        secret, rules = self.dice.secret, self.rules
        if secret is None:
            return None
        place = "together", round, number
        return tuple(face(secret, rules.sides, *place, die) for die in range(rules.dice))


class Event(NamedTuple):
    """`seats` hold, or are removed. `silent` are those who hold by not having chosen.

    `undo` takes back the latest roll or hold that stands. Whoever came or went since still has.
    """

    kind: Annotated[Kind, Key("event")]
    dice: Annotated[Faces, Sparse()] = ()
    seats: Annotated[tuple[int, ...], Sparse()] = ()
    silent: Annotated[tuple[int, ...], Sparse()] = ()


class Step(NamedTuple):
    """An event that stands. `rolls` counts its round's rolls, itself included."""

    before: Together
    event: Event
    after: Together
    rolls: int

    @property
    def outcome(self) -> str | None:
        """For a roll: `gain`, `bust`, `wipe`, or `again` if a safe start set it aside."""
        if self.event.kind != "roll":
            return None
        unchanged = self.after == self.before
        return "again" if unchanged else self.before.rules.outcome(self.event.dice).kind

    @property
    def is_play(self) -> bool:
        """Whether it is a roll or a hold, rather than someone's coming or going."""
        return self.event.kind in ("roll", "hold")

    @property
    def ends_round(self) -> bool:
        """Whether the round was over after it."""
        return self.after.round > self.before.round


class Position(NamedTuple):
    """A `Together`, and how it was reached. `before` leads back through the events that stand."""

    setup: Setup
    game: Together
    rolls: int = 0  # So far in this round, a safe start's too.
    faces_used: int = 0
    last: Event | None = None
    before: Position | None = None

    @classmethod
    def opening(cls, setup: Setup) -> Position:
        """The position before any event. Raises `BadInput` if the set-up makes no game."""
        return cls(setup, Together.new(setup.rules, setup.players, setup.rounds, setup.safe_start))

    @property
    def can_undo(self) -> bool:
        """Whether any roll or hold stands."""
        return any(step.is_play for step in self.steps_back())

    def next_dice(self) -> Faces | None:
        """What the next roll will show; None with real dice, or if the secret is withheld."""
        count = self.setup.rules.dice
        scripted = self.setup.dice.script[self.faces_used : self.faces_used + count]
        if len(scripted) == count:
            return scripted
        return self.setup.dice_at(self.game.round, self.rolls)

    def after(self, event: Event) -> Position:
        """The position after an event. Raises `IllegalMove`, or `BadInput` for a malformed one."""
        if not set(event.silent) <= set(event.seats):
            raise BadInput(_("Only a seat that holds can be silent."))
        if (event.dice and event.kind != "roll") or (event.seats and event.kind not in _OF_SEATS):
            raise BadInput(_("Only a roll has dice, and only a hold or a removal has seats."))
        game = self.game
        match event.kind:
            case "undo":
                return self._undone()
            case "roll":
                game = game.roll(event.dice)
            case "hold":
                game = game.hold(*event.seats)
            case "join":
                game = game.join()
            case "remove":
                for seat in event.seats:
                    game = game.remove(seat)
        rolls = self.rolls + (event.kind == "roll") if game.round == self.game.round else 0
        return Position(self.setup, game, rolls, self.faces_used + len(event.dice), event, self)

    def steps_back(self) -> Iterator[Step]:
        """Each event that stands, the latest first."""
        position = self
        while (before := position.before) and (event := position.last):
            yield Step(before.game, event, position.game, before.rolls + (event.kind == "roll"))
            position = before

    def steps(self) -> list[Step]:
        """Each event that stands, in order."""
        return list(self.steps_back())[::-1]

    def _undone(self) -> Position:
        position = self
        since: list[Event] = []
        while position.before and position.last:
            event = position.last
            position = position.before
            if event.kind in ("roll", "hold"):
                return reduce(Position.after, reversed(since), position)
            since.append(event)
        raise IllegalMove(_("There is no roll or hold to take back."))

"""A whole game so far, and what each of its events did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pigpig.engine import Game, Outcome
from pigpig.engine.faces import Face
from pigpig.record.fields import now
from pigpig.record.position import Event, Position
from pigpig.record.setup import Setup


class Step(NamedTuple):
    """One event, between the positions before and after it."""

    before: Position
    event: Event
    after: Position

    @property
    def outcome(self) -> Outcome | None:
        """What the roll did, if the event is a roll."""
        return self.after.outcome if self.event.kind == "roll" else None

    @property
    def face(self) -> Face | None:
        """What came up, if the event is a roll of a die with faces of its own."""
        die = self.before.rules.faces
        return die[self.event.dice[0] - 1] if die and self.event.kind == "roll" else None

    @property
    def starts_game(self) -> bool:
        """Whether this event settled the roll-off."""
        return self.event.kind == "roll_off" and self.after.roll_off is None

    @property
    def wins(self) -> bool:
        """Whether this event ended the game."""
        return self.after.game.winner is not None

    @property
    def turn(self) -> int:
        """This turn's points after the event. A winning roll still has them at hand."""
        outcome = self.outcome
        if self.wins and outcome:
            return self.before.game.turn + outcome.points
        return self.after.game.turn

    @property
    def lost(self) -> int:
        """The points that a bust, a wipe or a half took; 0 for any other event."""
        outcome, seat = self.outcome, self.event.seat
        if not outcome or outcome.kind in ("gain", "bank"):
            return 0
        return self.before.game.turn + self.before.game.scores[seat] - self.after.game.scores[seat]


class Record(NamedTuple):
    """A game: `setup` and `events` are the truth, and `position` is replayed from them."""

    id: str
    started: str  # UTC, in ISO 8601.
    setup: Setup
    events: tuple[Event, ...]
    position: Position
    stars: int | None = None

    @classmethod
    def new(cls, id: str, setup: Setup) -> Record:
        """A game that starts now."""
        return cls.replay(id, now(), setup, ())

    @classmethod
    def replay(
        cls, id: str, started: str, setup: Setup, events: Iterable[Event], stars: int | None = None
    ) -> Record:
        """The record of these events. Raises `IllegalMove` or `BadInput` if one is impossible."""
        events = tuple(events)
        position = Position.opening(setup)
        for event in events:
            position = position.after(event)
        return cls(id, started, setup, events, position, stars)

    @property
    def game(self) -> Game:
        """The engine's position."""
        return self.position.game

    @property
    def over(self) -> bool:
        """Whether someone has won."""
        return self.game.winner is not None

    @property
    def helped(self) -> bool:
        """Whether the coach was on, a hint was taken, or a bot sat in for a person."""
        return self.setup.coach or any(event.kind in ("hint", "handover") for event in self.events)

    def after(self, event: Event) -> Record:
        """The record with one more event. Raises as `Position.after` does."""
        position = self.position.after(event)
        if event.kind == "hold":
            self.game.hold()  # Refuses the pass that only a replay allows.
        return Record(self.id, self.started, self.setup, (*self.events, event), position)

    def steps(self) -> Iterator[Step]:
        """Every event from the beginning, those taken back too."""
        position = Position.opening(self.setup)
        for event in self.events:
            step = Step(position, event, position.after(event))
            yield step
            position = step.after

    def start_json(self) -> dict[str, Any]:
        """The `start` event that scripts see, holding the present position."""
        return self._start_json(self.game)

    def step_json(self, step: Step) -> list[dict[str, Any]]:
        """The events that scripts see for one step, with any `start` or `win` that it brings."""
        event, game = step.event, step.after.game
        data: dict[str, Any] = {"event": event.kind, "seat": event.seat}
        if event.kind == "roll_off":
            data |= {"dice": list(event.dice), "fingerprint": self.setup.dice.fingerprint}
            return [data, self._start_json(game)] if step.starts_game else [data]
        if outcome := step.outcome:
            scores = (step.before.game if step.wins else game).scores
            data |= {"dice": list(event.dice), "outcome": outcome.kind, "turn": step.turn}
            data["scores"] = list(scores)
            if step.face:
                data["face"] = step.face
        elif event.kind == "hold":
            data["scores"] = list(game.scores)
        elif event.kind in ("undo", "correct"):
            data |= {"turn": game.turn, "scores": list(game.scores)}
        elif event.kind == "handover":
            data["bot"] = event.bot
        if step.wins:
            return [data, {"event": "win", "seat": game.winner, "scores": list(game.scores)}]
        return [data]

    def _start_json(self, game: Game) -> dict[str, Any]:
        dice = [game.rules_of(seat).faces for seat in range(len(game.scores))]
        return {
            "event": "start",
            "id": self.id,
            "players": self.setup.names,
            "scores": list(game.scores),
            "turn": game.turn,
            "seat": game.seat,
            "rules": self.setup.rules.name,
            "goal": self.setup.rules.goal,
            "source": self.setup.dice.source,
            "fingerprint": self.setup.dice.fingerprint,
            **({"faces": [die and list(die) for die in dice]} if any(dice) else {}),
        }

"""Who is asked next, and what each move leads to. A table stores nothing and solves nothing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from pigpig.bots import Bot
from pigpig.engine import BadInput, Faces, IllegalMove, Move, dice
from pigpig.messages import _
from pigpig.record import Event, Position, Record, Step


class Played(NamedTuple):
    """The table after a move, and what happened."""

    table: Table
    steps: tuple[Step, ...]


class Table(NamedTuple):
    """One game being played. It never changes: each move returns the next table.

    `stand_ins` is the bot that plays for each person who has handed their seat over.
    """

    record: Record
    stand_ins: Mapping[int, str]

    @classmethod
    def of(cls, record: Record) -> Table:
        """The table at which this game begins, or goes on."""
        latest = {event.seat: event.bot for event in record.events if event.kind == "handover"}
        return cls(record, {seat: bot for seat, bot in latest.items() if bot})

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self.record.position

    def bot_at(self, seat: int) -> str | None:
        """The spec of the bot that plays this seat now; None for a person."""
        return self.record.setup.seats[seat].bot or self.stand_ins.get(seat)

    @property
    def bot_to_move(self) -> str | None:
        """The spec of the bot whose choice it is, if any."""
        undecided = not (self.record.over or self.position.roll_off)
        return self.bot_at(self.position.seat) if undecided else None

    def choice_of(self, bot: Bot) -> Move:
        """What this bot does here. Its coin is apart from the dice, and the same after a resume."""
        position = self.position
        chance = bot.roll_chance(position.game, position.rolls)
        place = (position.seat, position.turns[position.seat], position.rolls)
        coin = dice.face(position.setup.dice.secret or self.record.id, 256, "coin", *place)
        return "roll" if coin - 1 < 256 * chance else "hold"

    def play(self, move: Move, faces: Faces | None = None) -> Played:
        """Make a move for whoever is next. Give `faces` with real dice, and only then."""
        position = self.position
        if move == "hold":
            return self._add(Event("hold", position.seat))
        fixed = position.next_dice()
        rolled = fixed or faces
        if rolled is None or (fixed and faces):
            raise BadInput(_("Faces are given with real dice, and only with real dice."))
        return self._add(Event("roll_off" if position.roll_off else "roll", position.seat, rolled))

    def undoable(self) -> Event | None:
        """What `undo` would do: take back a person's hold, or a mistyped real die."""
        event = self.position.take_back()
        if event and event.kind == "undo" and self.bot_at(event.seat):
            # A bot would only hold again, so its hold goes back only to reach the die before it.
            return event if self.record.setup.dice.source == "real" else None
        return event

    def undo(self) -> Played:
        """Take back the last move. Raises `IllegalMove` if nothing may be taken back."""
        event = self.undoable()
        if event is None:
            raise IllegalMove(_("Only your own hold can be taken back, until the next roll."))
        table, steps = self._add(event)
        if event.kind == "undo" and self.bot_at(event.seat):
            table, more = table.undo()
            steps += more
        return Played(table, steps)

    def take_hint(self) -> Played:
        """Note in the record that the player to move took a hint."""
        return self._add(Event("hint", self.position.seat))

    def hand_over(self, seat: int, bot: str | None) -> Played:
        """Let a bot play a person's seat; with None, give the seat back."""
        table, steps = self._add(Event("handover", seat, bot=bot))
        return Played(Table.of(table.record), steps)

    def _add(self, event: Event) -> Played:
        record = self.record.after(event)
        return Played(Table(record, self.stand_ins), (Step(self.position, event, record.position),))

"""All that is settled before the first roll."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import cycle
from typing import Annotated, Literal, NamedTuple

from pigpig.engine import BadInput, Game, OwnDice, dice
from pigpig.engine.rules import check_number
from pigpig.messages import _, pgettext
from pigpig.record.fields import Name, SpelledOut
from pigpig.record.names import check_distinct
from pigpig.shapes import Key, Only, Sparse, Via, within

Source = Literal["fair", "seeded", "swapped", "scripted", "real"]

IMPORTED = " (imported)"  # Follows a bot file's path, so that it no longer names a file.
_ASCII = Only(re.compile("[ -~]{1,200}").fullmatch, pgettext("must be", "plain ASCII text"))


class Seat(NamedTuple):
    """A player: a person, or the bot that `bot` names."""

    name: Name
    bot: str | None = None


class Moved(NamedTuple):
    """A game left its secret on another device, `after` so many events.

    `fingerprint` is that of the dice with which it began.
    """

    after: Annotated[int, within(0, 10**9)]
    fingerprint: str | None


class Dice(NamedTuple):
    """Where a game's dice come from.

    `secret` is None for real dice, and in the exported record of an unfinished game. `script`
    is used up before the secret is. With `crossed`, each of two seats gets the other's dice.
    """

    source: Source
    secret: Annotated[str, _ASCII] | None = None
    fingerprint: str | None = None
    script: tuple[int, ...] = ()
    crossed: bool = False
    moved: Annotated[Moved | None, Sparse()] = None

    @classmethod
    def fair(cls) -> Dice:
        """Dice from a fresh secret, drawn from the operating system."""
        secret = os.urandom(32).hex()
        return cls("fair", secret, dice.fingerprint(secret))

    @classmethod
    def seeded(cls, seed: int) -> Dice:
        """The same dice every time, for this seed."""
        secret = dice.secret_from_seed(seed)
        return cls("seeded", secret, dice.fingerprint(secret))

    def renewed(self, after: int) -> Dice:
        """Fresh dice, for a game that has come without its secret after so many events."""
        if self.source == "real":
            return Dice("real")
        moved = Moved(after, (self.moved or self).fingerprint)
        return Dice.fair()._replace(source=self.source, crossed=self.crossed, moved=moved)

    def scripted(self, faces: tuple[int, ...]) -> Dice:
        """These faces first, and then these dice."""
        return self._replace(source="scripted", script=faces)


class Daily(NamedTuple):
    """Marks the daily game of a date. A first try, begun on that date, `counts` for the streak."""

    day: Annotated[date, Key("date"), Via(str, read_date, date.isoformat)]
    counts: bool


def read_date(text: str) -> date:
    """A date written as YYYY-MM-DD. Raises `BadInput`."""
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
        with suppress(ValueError):
            return date.fromisoformat(text.strip())
    raise BadInput(
        _("{text} is not a date. Write it as YYYY-MM-DD, such as 2027-01-31.", text=f"{text!r:.40}")
    )


@dataclass(frozen=True)
class Setup:
    """A game's rules, players and dice. Raises `BadInput` if they make no game.

    `head_starts` go by seat. `fair_starts` go by place in the playing order, so they are dealt
    out after any roll-off. Either is empty, or has one number for each player. `first` starts
    if there is no roll-off. `level` marks a game on the monster ladder.

    `own_dice` is as `Game.dice`. With those, what is fair depends on who starts, so `fair_starts`
    may list the places once for each seat that might.
    """

    rules: SpelledOut
    seats: tuple[Seat, ...]
    dice: Dice
    head_starts: tuple[int, ...] = ()
    fair_starts: tuple[int, ...] = ()
    first: int = 0
    level: int | None = None
    coach: bool = False
    daily: Annotated[Daily | None, Sparse()] = None
    own_dice: Annotated[OwnDice, Sparse()] = ()

    def __post_init__(self) -> None:
        players = len(self.seats)
        game = Game.new(self.rules, players, seat=self.first, dice=self.own_dice)
        object.__setattr__(self, "own_dice", game.dice)
        check_distinct(self.names)
        fair_sizes = 0, players, players * len(game.dice)
        if len(self.head_starts) not in (0, players) or len(self.fair_starts) not in fair_sizes:
            raise BadInput(_("Give one head start for each player."))
        for starts in (self.head_starts, self.fair_starts):
            for name, points in zip(cycle(self.names), starts):
                check_number(_("{name}'s head start", name=name), points, 0, self.rules.goal - 1)
        for face in self.dice.script:
            highest = max(game.rules_of(seat).highest for seat in range(players))
            in_roll_off = self.rules.sides if self.rules.roll_off else 0
            check_number(_("Each scripted roll"), face, 1, max(highest, in_roll_off))
        if self.dice.crossed and players != 2:
            raise BadInput(_("Only two players can swap dice."))

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""
        return [seat.name for seat in self.seats]

    @property
    def has_faces(self) -> bool:
        """Whether any die in the game has faces of its own."""
        return bool(self.own_dice or self.rules.faces)

    @property
    def can_swap(self) -> bool:
        """Whether `swapped` makes sense: two players, and dice that one secret fixed."""
        fixed = self.dice.source in ("fair", "seeded", "swapped") and not self.dice.moved
        return len(self.seats) == 2 and fixed

    def fair_starts_for(self, first: int) -> tuple[int, ...]:
        """The fair starts by place, if this seat starts."""
        players = len(self.seats)
        return self.fair_starts[first * players :][:players] or self.fair_starts

    def opening(self, first: int | None) -> Game:
        """The position before the first move; with None, while the roll-off is undecided."""
        players = len(self.seats)
        scores = list(self.head_starts or (0,) * players)
        if first is not None:
            for place, points in enumerate(self.fair_starts_for(first)):
                seat = (first + place) % players
                scores[seat] = min(scores[seat] + points, self.rules.goal - 1)
        return Game.new(self.rules, players, seat=first or 0, scores=scores, dice=self.own_dice)

    def rematch(self) -> Setup:
        """The same table with new dice. Without a roll-off, the next seat starts."""
        first = self.first if self.rules.roll_off else (self.first + 1) % len(self.seats)
        fresh = self.dice if self.dice.source == "real" else Dice.fair()
        return replace(self, dice=fresh, first=first, daily=None)

    def swapped(self) -> Setup:
        """The same game afresh, each side with the dice (and the first move) the other had."""
        if self.dice.moved:
            raise BadInput(_("This game's first dice stayed on another device. Play a rematch."))
        if not self.can_swap:
            raise BadInput(_("Only two players can swap dice, and only the computer's own dice."))
        crossed = self.dice._replace(source="swapped", crossed=not self.dice.crossed)
        own, fair = self.own_dice[::-1], self.fair_starts[2:] + self.fair_starts[:2]
        return replace(
            self, dice=crossed, first=1 - self.first, daily=None, own_dice=own, fair_starts=fair
        )

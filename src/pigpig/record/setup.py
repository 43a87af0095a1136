"""All that is settled before the first roll."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, NamedTuple

from pigpig.engine import BadInput, Game, Rules, dice
from pigpig.engine.rules import check_number
from pigpig.record.names import check_distinct

Source = Literal["fair", "seeded", "swapped", "scripted", "real"]

IMPORTED = " (imported)"  # Follows a bot file's path, so that it no longer names a file.


class Seat(NamedTuple):
    """A player: a person, or the bot that `bot` names."""

    name: str
    bot: str | None = None


class Dice(NamedTuple):
    """Where a game's dice come from.

    `secret` is None for real dice, and in the exported record of an unfinished game. `script`
    is used up before the secret is. With `crossed`, each of two seats gets the other's dice.
    """

    source: Source
    secret: str | None = None
    fingerprint: str | None = None
    script: tuple[int, ...] = ()
    crossed: bool = False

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

    def scripted(self, faces: tuple[int, ...]) -> Dice:
        """These faces first, and then these dice."""
        return self._replace(source="scripted", script=faces)


class Daily(NamedTuple):
    """Marks the daily game of a date. A first try, begun on that date, `counts` for the streak."""

    day: date
    counts: bool


def read_date(text: str) -> date:
    """A date written as YYYY-MM-DD. Raises `BadInput`."""
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
        with suppress(ValueError):
            return date.fromisoformat(text.strip())
    raise BadInput(f"{text!r:.40} is not a date. Write it as YYYY-MM-DD, such as 2027-01-31.")


@dataclass(frozen=True)
class Setup:
    """A game's rules, players and dice. Raises `BadInput` if they make no game.

    `head_starts` go by seat. `fair_starts` go by place in the playing order, so they are dealt
    out after any roll-off. Either is empty, or has one number for each player. `first` starts
    if there is no roll-off. `level` marks a game on the monster ladder.
    """

    rules: Rules
    seats: tuple[Seat, ...]
    dice: Dice
    head_starts: tuple[int, ...] = ()
    fair_starts: tuple[int, ...] = ()
    first: int = 0
    level: int | None = None
    coach: bool = False
    daily: Daily | None = None

    def __post_init__(self) -> None:
        Game.new(self.rules, len(self.seats), seat=self.first)
        check_distinct(self.names)
        for starts in (self.head_starts, self.fair_starts):
            if len(starts) not in (0, len(self.seats)):
                raise BadInput("Give one head start for each player.")
            for name, points in zip(self.names, starts, strict=False):
                check_number(f"{name}'s head start", points, 0, self.rules.goal - 1)
        for face in self.dice.script:
            check_number("Each scripted roll", face, 1, self.rules.sides)
        if self.dice.crossed and len(self.seats) != 2:
            raise BadInput("Only two players can swap dice.")

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""
        return [seat.name for seat in self.seats]

    @property
    def can_swap(self) -> bool:
        """Whether `swapped` makes sense: two players, and dice that a secret fixed."""
        return len(self.seats) == 2 and self.dice.source in ("fair", "seeded", "swapped")

    def opening(self, first: int | None) -> Game:
        """The position before the first move; with None, while the roll-off is undecided."""
        players = len(self.seats)
        scores = list(self.head_starts or (0,) * players)
        if first is not None:
            for place, points in enumerate(self.fair_starts):
                seat = (first + place) % players
                scores[seat] = min(scores[seat] + points, self.rules.goal - 1)
        return Game.new(self.rules, players, seat=first or 0, scores=scores)

    def rematch(self) -> Setup:
        """The same table with new dice. Without a roll-off, the next seat starts."""
        first = self.first if self.rules.roll_off else (self.first + 1) % len(self.seats)
        fresh = self.dice if self.dice.source == "real" else Dice.fair()
        return replace(self, dice=fresh, first=first, daily=None)

    def swapped(self) -> Setup:
        """The same game afresh, each side with the dice (and the first move) the other had."""
        if not self.can_swap:
            raise BadInput("Only two players can swap dice, and only the computer's own dice.")
        crossed = self.dice._replace(source="swapped", crossed=not self.dice.crossed)
        return replace(self, dice=crossed, first=1 - self.first, daily=None)

"""A run of the adventure as its set-up and its events. Its fights are ordinary games."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, Any, Literal, NamedTuple

from pigpig.engine import Die, Faces, IllegalMove, Rules
from pigpig.engine.faces import read_die
from pigpig.messages import _, pgettext
from pigpig.record.fields import Name
from pigpig.record.names import name_key
from pigpig.record.position import Event
from pigpig.record.record import Record
from pigpig.record.setup import Dice, Seat, Setup
from pigpig.shapes import Key, Only, Via, within

FIGHTS, OFFERS = 5, 3

_Die = Annotated[Die, Via(list[Any], read_die)]
_Points = Annotated[int, within(1, 100)]
_THREE = Only(lambda items: len(items) == OFFERS, pgettext("must be", "a list of three"))


class Outset(NamedTuple):
    """All that is settled when a run starts. `content` is the version of the tables in use."""

    name: Name
    level: Annotated[int, within(1, 9)]
    hearts: Annotated[int, within(1, 9)]
    die: _Die
    dice: Dice
    content: Annotated[int, within(1, 999)]


class Habit(NamedTuple):
    """The points at which a monster holds, and any others for when it is `behind`.

    With none, it plays perfectly.
    """

    holds: _Points | None = None
    behind: _Points | None = None


class Offer(NamedTuple):
    """The next fight, and the die that each of three `trades` would give for it."""

    kind: Annotated[Literal["offer"], Key("event")]
    goal: _Points
    rival: Seat
    rival_die: _Die
    habit: Habit
    trades: Annotated[tuple[str, ...], _THREE]
    offers: Annotated[tuple[_Die, ...], _THREE]


class Traded(NamedTuple):
    """The player's answer to an offer. With None they keep their die."""

    kind: Annotated[Literal["trade"], Key("event")]
    choice: Annotated[int, within(0, OFFERS - 1)] | None


AnyEvent = Event | Offer | Traded


class Fight(NamedTuple):
    """An offer, the die that the player `had` then, their choice, and the `tries` begun since."""

    offer: Offer
    had: Die
    choice: int | None
    tries: tuple[Record, ...] = ()

    @property
    def die(self) -> Die:
        """The die that it is fought with."""
        return self.had if self.choice is None else self.offer.offers[self.choice]

    @property
    def won(self) -> bool:
        """Whether the monster is beaten."""
        return any(each.game.winner == 0 for each in self.tries)

    @property
    def losses(self) -> int:
        """The hearts that it has cost."""
        return sum(each.game.winner == 1 for each in self.tries)


class Adventure(NamedTuple):
    """A run: `setup` and `events` are the truth. `offer` is one that awaits its answer."""

    id: str
    started: str
    setup: Outset
    events: tuple[AnyEvent, ...] = ()
    fights: tuple[Fight, ...] = ()
    offer: Offer | None = None

    @classmethod
    def replay(cls, id: str, started: str, setup: Outset, events: Iterable[AnyEvent]) -> Adventure:
        """The run that these events make. Raises as `after` does."""
        run = cls(id, started, setup)
        for event in events:
            run = run.after(event)
        return run

    @property
    def die(self) -> Die:
        """The player's die now."""
        return self.fights[-1].die if self.fights else self.setup.die

    @property
    def scores(self) -> tuple[int, int]:
        """The tries won, and those lost."""
        return sum(f.won for f in self.fights), sum(f.losses for f in self.fights)

    @property
    def hearts(self) -> int:
        """The hearts that are left."""
        return self.setup.hearts - self.scores[1]

    @property
    def winner(self) -> int | None:
        """0 for the player and 1 for the monsters, as in a fight."""
        return 0 if self.scores[0] == FIGHTS else None if self.hearts else 1

    @property
    def over(self) -> bool:
        """Whether the last monster is beaten, or the last heart gone."""
        return self.winner is not None

    @property
    def tries(self) -> list[Record]:
        """Every game that has begun, in order."""
        return [each for fight in self.fights for each in fight.tries]

    @property
    def going(self) -> Record | None:
        """The game to play now, which may have no event yet; None if it is no time to fight."""
        if not self.fights or self.fights[-1].won or not self.hearts:
            return None
        fight = self.fights[-1]
        if fight.tries and not fight.tries[-1].over:
            return fight.tries[-1]
        dice = self.setup.dice
        if dice.secret:
            place = f"{dice.secret}:fight:{len(self.fights) - 1}:{fight.losses}"
            dice = dice._replace(secret=sha256(place.encode()).hexdigest())
        rival = fight.offer.rival
        if name_key(rival.name) == name_key(self.setup.name):
            rival = rival._replace(name=f"{rival.name} 1")
        seats, own = (Seat(self.setup.name), rival), (fight.die, fight.offer.rival_die)
        setup = Setup(Rules(goal=fight.offer.goal), seats, dice, own_dice=own)
        return Record.replay(self.id, self.started, setup, ())

    @property
    def awaits_offer(self) -> bool:
        """Whether the next event is an offer."""
        return not (self.over or self.offer) and all(fight.won for fight in self.fights)

    def next_dice(self) -> Faces | None:
        """What the next roll will show; None between fights, or if the secret is withheld."""
        return going.position.next_dice() if (going := self.going) else None

    def after(self, event: AnyEvent) -> Adventure:
        """The run with one more event. Raises `IllegalMove`, or `BadInput` for impossible dice."""
        run = self._replace(events=(*self.events, event))
        match event:
            case Offer() if self.awaits_offer:
                return run._replace(offer=event)
            case Traded() if self.offer:
                fight = Fight(self.offer, self.die, event.choice)
                return run._replace(fights=(*self.fights, fight), offer=None)
            case Event() if event.kind != "handover" and (going := self.going):
                *earlier, fight = self.fights
                tries = (*fight.tries[: fight.losses], going.after(event))
                return run._replace(fights=(*earlier, fight._replace(tries=tries)))
        raise IllegalMove(_("That cannot be done at this point of the adventure."))

    def with_game(self, game: Record) -> Adventure:
        """The run once the game that is `going` has got this far."""
        run, going = self, self.going
        for event in game.events[len(going.events) if going else 0 :]:
            run = run.after(event)
        return run


class Standing(NamedTuple):
    """One line in a player's list of runs."""

    id: str
    level: int
    beaten: int
    over: bool

"""Records of any kind as JSON data."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple, overload

from pigpig.engine import BadInput, Game, Together
from pigpig.messages import _, pgettext
from pigpig.record import together
from pigpig.record.adventure import Adventure, AnyEvent, Outset
from pigpig.record.fields import Time
from pigpig.record.names import clean_name
from pigpig.record.position import Event
from pigpig.record.record import Record
from pigpig.record.setup import Setup
from pigpig.record.together import TogetherRecord
from pigpig.record.together.record import sole_winner
from pigpig.shapes import Key, Only, Via, read, within, write

FORMAT = "pigpig-record"
VERSION = 2  # Only own faces, renewed dice and adventures need it. Others get 1.

Data = dict[str, Any]
AnyRecord = Record | TogetherRecord

AGAIN = _("Use the file as Pig Pig saved it.")


class Claim(NamedTuple):
    """What a record says happened. It is well formed, but nobody has replayed it yet."""

    id: str
    started: Time
    setup: Annotated[Setup, Key("")]
    scores: tuple[int, ...]
    winner: int | None
    stars: int | None
    events: tuple[Event, ...]

    def replay(self) -> Record:
        """The game that its events make. Raises `IllegalMove` or `BadInput` if they make none."""
        return Record.replay(self.id, self.started, self.setup, self.events, self.stars)

    def agrees_with(self, game: Game) -> bool:
        """Whether this is the result that it claims."""
        return (self.scores, self.winner) == (game.scores, game.winner)


class _Seat(NamedTuple):
    name: Annotated[str, Via(str, lambda name: name and clean_name(name))]


_CLASS = Only(re.compile("[0-9a-z]{1,40}").fullmatch, pgettext("must be", "letters and digits"))


class TogetherClaim(NamedTuple):
    """The same for an all-together game."""

    kind: Literal["together"]
    id: str
    started: Time
    class_id: Annotated[str, Key("class"), _CLASS]
    setup: Annotated[together.Setup, Key("")]
    seats: tuple[_Seat, ...]
    scores: tuple[int, ...]
    winner: int | None
    winners: tuple[int, ...]
    events: tuple[together.Event, ...]

    def replay(self) -> TogetherRecord:
        """The game that its events make. Raises `IllegalMove` or `BadInput` if they make none."""
        names, opening = tuple(s.name for s in self.seats), together.Position.opening(self.setup)
        record = TogetherRecord(self.id, self.started, self.class_id, names, (), opening)
        return record.after(*self.events)

    def agrees_with(self, game: Together) -> bool:
        """Whether this is the result that it claims, with a name for each seat."""
        result = len(game.scores), game.scores, sole_winner(game.winners), game.winners
        return (len(self.seats), self.scores, self.winner, self.winners) == result


class AdventureClaim(NamedTuple):
    """The same for a run of the adventure."""

    kind: Literal["adventure"]
    id: str
    started: Time
    setup: Annotated[Outset, Key("")]
    scores: tuple[int, ...]
    winner: int | None
    events: tuple[AnyEvent, ...]

    def replay(self) -> Adventure:
        """The run that its events make. Raises `IllegalMove` or `BadInput` if they make none."""
        return Adventure.replay(self.id, self.started, self.setup, self.events)

    def agrees_with(self, run: Adventure) -> bool:
        """Whether this is the result that it claims."""
        return (self.scores, self.winner) == (run.scores, run.winner)


AnyClaim = Claim | TogetherClaim | AdventureClaim


@overload
def claim_of(record: Adventure) -> AdventureClaim: ...
@overload
def claim_of(record: Record) -> Claim: ...
@overload
def claim_of(record: TogetherRecord) -> TogetherClaim: ...
def claim_of(record: AnyRecord | Adventure) -> AnyClaim:
    """The record to hand out. It reveals the dice to come only once the game is over."""
    id, started = record.id, record.started
    dice = record.setup.dice if record.over else record.setup.dice._replace(secret=None, script=())
    if isinstance(record, Adventure):
        setup, standing = record.setup._replace(dice=dice), (record.scores, record.winner)
        return AdventureClaim("adventure", id, started, setup, *standing, record.events)
    scores = record.game.scores
    if isinstance(record, Record):
        result = scores, record.game.winner, record.stars
        return Claim(id, started, replace(record.setup, dice=dice), *result, record.events)
    table = record.class_id, record.setup._replace(dice=dice), tuple(map(_Seat, record.names))
    winners = sole_winner(record.game.winners), record.game.winners
    return TogetherClaim("together", id, started, *table, scores, *winners, record.events)


def export(record: AnyRecord | Adventure) -> Data:
    """`claim_of` as JSON data."""
    new = record.setup.dice.moved or (isinstance(record, Record) and record.setup.has_faces)
    version = VERSION if new or isinstance(record, Adventure) else 1
    return {"format": FORMAT, "version": version, **write(claim_of(record))}


def read_claim(data: object) -> AnyClaim:
    """The inverse of `export`. Raises `BadInput`, naming the field."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput(_("This is not a Pig Pig record. Make one with: pigpig export"))
    check_version(data, VERSION)
    data = {"winner": None, "stars": None} | data
    if data.get("kind") == "together":
        return read(data, TogetherClaim, AGAIN)
    if data.get("kind") == "adventure":
        return read(data, AdventureClaim, AGAIN)
    return read(data, Claim, AGAIN)


class _Head(NamedTuple):
    version: Annotated[int, within(1, 999)]


def check_version(data: object, latest: int) -> None:
    """Raise `BadInput` unless this release reads the file's format."""
    if (version := read(data, _Head, AGAIN).version) > latest:
        raise BadInput(
            _("This file has format version {n}. Upgrade Pig Pig to read it.", n=version)
        )

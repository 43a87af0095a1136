"""All-together records as JSON data. The database stores set-ups and events in the same form."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Any, NamedTuple, get_args

from pigpig.engine import BadInput
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.record.format import FORMAT, VERSION, _choice, _field, _items
from pigpig.record.names import clean_name
from pigpig.record.setup import Dice
from pigpig.record.together.position import Event, Kind, Position, Setup
from pigpig.record.together.record import TogetherRecord

KIND = "together"


class TogetherClaim(NamedTuple):
    """What a record says happened. It is well formed, but nobody has replayed it yet."""

    id: str
    started: str
    class_id: str
    names: tuple[str, ...]
    setup: Setup
    events: tuple[Event, ...]
    scores: tuple[int, ...]
    winner: int | None
    winners: tuple[int, ...]

    def replay(self) -> TogetherRecord:
        """The game that its events make. Raises `IllegalMove` or `BadInput` if they make none."""
        opening = Position.opening(self.setup)
        record = TogetherRecord(self.id, self.started, self.class_id, self.names, (), opening)
        return record.after(*self.events)


def sole_winner(winners: Sequence[int]) -> int | None:
    """The winner, unless there is a tie or none yet."""
    return winners[0] if len(winners) == 1 else None


def is_together(data: object) -> bool:
    """Whether this data says that it is the record of an all-together game."""
    return isinstance(data, dict) and (data.get("format"), data.get("kind")) == (FORMAT, KIND)


def export_together(record: TogetherRecord) -> dict[str, Any]:
    """The record to hand out. It reveals the dice to come only once the game is over."""
    setup = setup_to_data(record.setup)
    if not record.over:
        setup["dice"] |= {"secret": None, "script": []}
    return {
        "format": FORMAT,
        "version": VERSION,
        "kind": KIND,
        "id": record.id,
        "started": record.started,
        "class": record.class_id,
        **setup,
        "seats": [{"name": name} for name in record.names],
        "scores": list(record.game.scores),
        "winner": sole_winner(record.game.winners),
        "winners": list(record.game.winners),
        "events": [event_to_data(event) for event in record.events],
    }


def read_together(data: Any) -> TogetherClaim:
    """The inverse of `export_together`. Raises `BadInput`, naming the field."""
    if not is_together(data):
        raise BadInput("This is not an all-together record. Make one with: pigpig export ID")
    if (version := _field(data, "version", int)) != VERSION:
        raise BadInput(f"This record has format version {version}. Upgrade Pig Pig to read it.")
    events = []
    for number, event in enumerate(_items(data, "events", dict), 1):
        try:
            events.append(event_from_data(event))
        except BadInput as error:
            raise BadInput(f"Event {number}: {error}") from None
    if not re.fullmatch(r"[0-9a-z]{1,40}", class_id := _field(data, "class", str)):
        raise BadInput('"class" must be a few letters and digits. Export the record again.')
    names = (_field(seat, "name", str) for seat in _items(data, "seats", dict))
    claim = TogetherClaim(
        _field(data, "id", str),
        _field(data, "started", str),
        class_id,
        tuple(name and clean_name(name) for name in names),
        setup_from_data(data),
        tuple(events),
        _items(data, "scores", int),
        _field(data, "winner", int, NoneType),
        _items(data, "winners", int),
    )
    if len(claim.names) != claim.setup.players + sum(event.kind == "join" for event in events):
        raise BadInput('"seats" must list every player once. Export the record again.')
    return claim


def setup_to_data(setup: Setup) -> dict[str, Any]:
    """The set-up as JSON data, secret included."""
    source, secret, fingerprint, script, *_ = setup.dice
    dice = {"source": source, "secret": secret, "fingerprint": fingerprint, "script": list(script)}
    return {
        "rules": rules_to_data(setup.rules),
        "rounds": setup.rounds,
        "safe_start": setup.safe_start,
        "seats_at_start": setup.players,
        "scored": setup.scored,
        "dice": dice,
    }


def setup_from_data(data: Mapping[str, object]) -> Setup:
    """The inverse of `setup_to_data`. Raises `BadInput`."""
    dice = _field(data, "dice", dict)
    secret = _field(dice, "secret", str, NoneType)
    if secret is not None and not re.fullmatch(r"[ -~]{1,200}", secret):
        raise BadInput('"secret" must be plain ASCII text. Export the record again.')
    setup = Setup(
        rules=rules_from_data(_field(data, "rules", dict)),
        players=_field(data, "seats_at_start", int),
        rounds=_field(data, "rounds", int),
        safe_start=_field(data, "safe_start", bool),
        dice=Dice(
            _choice(dice, "source", ("fair", "seeded", "scripted", "real")),
            secret,
            _field(dice, "fingerprint", str, NoneType),
            _items(dice, "script", int),
        ),
        scored=_field(data, "scored", bool),
    )
    Position.opening(setup)
    return setup


def event_to_data(event: Event) -> dict[str, Any]:
    """One event as JSON data."""
    lists = {"dice": event.dice, "seats": event.seats, "silent": event.silent}
    return {"event": event.kind} | {key: list(items) for key, items in lists.items() if items}


def event_from_data(data: Mapping[str, object]) -> Event:
    """The inverse of `event_to_data`. Raises `BadInput`."""
    kind = _choice(data, "event", get_args(Kind))
    return Event(
        kind,
        _items(data, "dice", int) if kind == "roll" else (),
        _items(data, "seats", int) if kind in ("hold", "remove") else (),
        _items(data, "silent", int) if kind == "hold" and "silent" in data else (),
    )

"""Records as JSON data. The database stores set-ups and events in the same form."""

from __future__ import annotations

import re
from collections.abc import Mapping
from types import NoneType
from typing import Any, NamedTuple, get_args

from pigpig.engine import BadInput
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.record.names import clean_name
from pigpig.record.position import Event, Kind
from pigpig.record.record import Record
from pigpig.record.setup import Daily, Dice, Seat, Setup, Source, read_date

FORMAT = "pigpig-record"
VERSION = 1

_TYPE_NAMES = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
    NoneType: "null",
}


class Claim(NamedTuple):
    """What a record says happened. It is well formed, but nobody has replayed it yet."""

    id: str
    started: str
    setup: Setup
    events: tuple[Event, ...]
    scores: tuple[int, ...]
    winner: int | None
    stars: int | None

    def replay(self) -> Record:
        """The game that its events make. Raises `IllegalMove` or `BadInput` if they make none."""
        return Record.replay(self.id, self.started, self.setup, self.events, self.stars)


def export(record: Record) -> dict[str, Any]:
    """The record to hand out. It reveals the dice to come only once the game is over."""
    setup = setup_to_data(record.setup)
    if not record.over:
        setup["dice"] |= {"secret": None, "script": []}
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "started": record.started,
        **setup,
        "scores": list(record.game.scores),
        "winner": record.game.winner,
        "stars": record.stars,
        "events": [event_to_data(event) for event in record.events],
    }


def read_claim(data: object) -> Claim:
    """The inverse of `export`. Raises `BadInput`, naming the field."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput("This is not a Pig Pig record. Make one with: pigpig export")
    if (version := _field(data, "version", int)) != VERSION:
        raise BadInput(f"This record has format version {version}. Upgrade Pig Pig to read it.")
    events = []
    for number, event in enumerate(_items(data, "events", dict), 1):
        try:
            events.append(event_from_data(event))
        except BadInput as error:
            raise BadInput(f"Event {number}: {error}") from None
    return Claim(
        _field(data, "id", str),
        _field(data, "started", str),
        setup_from_data(data),
        tuple(events),
        _items(data, "scores", int),
        _field(data, "winner", int, NoneType),
        _field(data, "stars", int, NoneType),
    )


def setup_to_data(setup: Setup) -> dict[str, Any]:
    """The set-up as JSON data, secret included."""
    daily = setup.daily
    return {
        "rules": rules_to_data(setup.rules),
        "seats": [seat._asdict() for seat in setup.seats],
        "dice": setup.dice._asdict() | {"script": list(setup.dice.script)},
        "head_starts": list(setup.head_starts),
        "fair_starts": list(setup.fair_starts),
        "first": setup.first,
        "level": setup.level,
        "coach": setup.coach,
        # Left out of other games, so that their records stay as they always were.
        **({"daily": {"date": daily.day.isoformat(), "counts": daily.counts}} if daily else {}),
    }


def setup_from_data(data: Mapping[str, object]) -> Setup:
    """The inverse of `setup_to_data`. Raises `BadInput`."""
    dice = _field(data, "dice", dict)
    secret = _field(dice, "secret", str, NoneType)
    if secret is not None and not re.fullmatch(r"[ -~]{1,200}", secret):
        raise BadInput('"secret" must be plain ASCII text. Export the record again.')
    return Setup(
        rules=rules_from_data(_field(data, "rules", dict)),
        seats=tuple(
            Seat(clean_name(_field(seat, "name", str)), _field(seat, "bot", str, NoneType))
            for seat in _items(data, "seats", dict)
        ),
        dice=Dice(
            _choice(dice, "source", get_args(Source)),
            secret,
            _field(dice, "fingerprint", str, NoneType),
            _items(dice, "script", int),
            _field(dice, "crossed", bool),
        ),
        head_starts=_items(data, "head_starts", int),
        fair_starts=_items(data, "fair_starts", int),
        first=_field(data, "first", int),
        level=_field(data, "level", int, NoneType),
        coach=_field(data, "coach", bool),
        daily=_daily(_field(data, "daily", dict, NoneType)),
    )


def _daily(data: Mapping[str, object] | None) -> Daily | None:
    if data is None:
        return None
    return Daily(read_date(_field(data, "date", str)), _field(data, "counts", bool))


def event_to_data(event: Event) -> dict[str, Any]:
    """One event as JSON data."""
    data: dict[str, Any] = {"event": event.kind, "seat": event.seat}
    if event.dice:
        data["dice"] = list(event.dice)
    if event.kind == "handover":
        data["bot"] = event.bot
    return data


def event_from_data(data: Mapping[str, object]) -> Event:
    """The inverse of `event_to_data`. Raises `BadInput`."""
    kind = _choice(data, "event", get_args(Kind))
    return Event(
        kind,
        _field(data, "seat", int),
        _items(data, "dice", int) if kind in ("roll", "roll_off") else (),
        _field(data, "bot", str, NoneType) if kind == "handover" else None,
    )


def _field(data: Mapping[str, object], key: str, *types: type) -> Any:
    if type(data.get(key)) not in types:
        wanted = " or ".join(_TYPE_NAMES[kind] for kind in types)
        raise BadInput(f'"{key}" must be {wanted}. Export the record again.')
    return data.get(key)


def _items(data: Mapping[str, object], key: str, kind: type) -> tuple[Any, ...]:
    items = _field(data, key, list)
    if any(type(item) is not kind for item in items):
        raise BadInput(f'Each of "{key}" must be {_TYPE_NAMES[kind]}. Export the record again.')
    return tuple(items)


def _choice(data: Mapping[str, object], key: str, choices: tuple[str, ...]) -> Any:
    if data.get(key) not in choices:
        raise BadInput(f'"{key}" must be one of {", ".join(choices)}. Export the record again.')
    return data[key]

"""One reader checks every body, on the server and in the app."""

import json
from dataclasses import dataclass, field
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import json_values

from pigpig.room.refusal import Refused
from pigpig.service.encoding import parse


@dataclass
class Seat:
    name: str
    pig: int | None = None


@dataclass
class Body:
    seats: list[Seat]
    move: Literal["roll", "hold"] = "roll"
    seconds: float | None = None
    dice: tuple[int, ...] = ()
    special: dict[str, int | str] = field(default_factory=dict)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_body_is_read_in_any_encoding_of_json(encoding):
    raw = '{"seats": [{"name": "Zoë"}], "seconds": 2, "dice": [1], "special": {"a": 1, "b": "c"}}'
    body = parse(raw.encode(encoding), Body)
    assert body == Body([Seat("Zoë")], "roll", 2.0, (1,), {"a": 1, "b": "c"})


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ("", "The body is not JSON."),
        (b"\xff{}", "The body is not JSON."),
        pytest.param("[" * 100_000, "The body is not JSON.", id="deep"),
        ("[]", "JSON must be an object."),
        ("{}", '"seats": It is missing'),
        ('{"seats": [{"name": "A"}, {"name": 1}]}', '"seats[1].name" must be text.'),
        ('{"seats": [{"name": "A", "pig": true}]}', '"seats[0].pig" must be a whole number'),
        ('{"seats": [{"name": "A", "pig": 1.0}]}', '"seats[0].pig" must be a whole number'),
        (
            '{"seats": [{"nmae": "A"}]}',
            '"seats[0].nmae": There is no such field. Use only these: n',
        ),
        ('{"seats": [{"name": "\\ud83d"}]}', '"seats[0].name": It holds half of a character.'),
        ('{"seats": [], "move": ["roll"]}', '"move" must be "roll" or "hold".'),
        ('{"seats": [], "move": null}', '"move" must be "roll" or "hold".'),
        ('{"seats": [], "seconds": NaN}', '"seconds" must be a number'),
        (f'{{"seats": [], "seconds": {10**400}}}', '"seconds" must be a number'),
        ('{"seats": [], "special": {"1,1": []}}', '"special.1,1" must be a whole number'),
    ],
)
def test_a_refusal_names_the_field_and_the_fix(raw, message):
    with pytest.raises(Refused) as refusal:
        parse(raw, Body)
    assert (refusal.value.status, refusal.value.error) == (400, "bad_body")
    assert str(refusal.value.message).startswith(message)


@given(st.sampled_from(list(Body.__annotations__)), json_values)
def test_any_value_is_read_or_its_field_is_named(key, value):
    try:
        assert isinstance(parse(json.dumps({"seats": [], key: value}), Body), Body)
    except Refused as refusal:
        assert str(refusal.message).startswith(f'"{key}')

"""The app reads a body without pydantic, and must take just what the server takes."""

import json
import sys
from dataclasses import fields, is_dataclass
from typing import get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic_core import to_json

from pigpig.app import bodies
from pigpig.presenter.refusal import Refused
from pigpig.service.routes import ROUTES
from pigpig.web.http import messages

SHAPES = sorted(
    {
        shape
        for route in ROUTES
        for shape in vars(sys.modules[route.answer.__module__]).values()
        if is_dataclass(shape) and shape.__module__.startswith("pigpig.service")
    },
    key=repr,
)
WRONG = [None, True, 1, 1.5, "", "roll", "\ud83d", [], [1], ["a"], [{}], {}, {"a": 1}]


def outcome(parse, raw, shape):
    try:
        return parse(raw, shape)
    except Refused as refused:
        return refused.status, refused.error


def valid(shape):
    """Any body of this shape, as JSON data."""
    st.register_type_strategy(float, st.floats(-1e9, 1e9))
    st.register_type_strategy(object, st.sampled_from([1, "a", [2]]))
    hints = get_type_hints(shape)
    parts = {field.name: st.from_type(hints[field.name]) for field in fields(shape)}
    return st.fixed_dictionaries(parts).map(lambda body: json.loads(to_json(body)))


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
@settings(max_examples=5)
@given(data=st.data())
def test_every_route_takes_and_refuses_the_same_bodies(shape, data):
    good = data.draw(valid(shape))
    assert isinstance(bodies.parse(json.dumps(good), shape), shape)
    changed = [good | {name: wrong} for name in (*good, "unknown") for wrong in WRONG]
    short = [{name: good[name] for name in good if name != gone} for gone in good]
    for raw in ("", "{", "[" * 100_000, *map(json.dumps, [good, *WRONG, *changed, *short])):
        on_the_server = outcome(messages.parse, raw.encode(), shape)
        assert outcome(bodies.parse, raw, shape) == on_the_server, raw

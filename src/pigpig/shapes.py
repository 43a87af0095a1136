"""JSON data by its shape: the one reader of bodies, records and backups, and its inverse.

A shape is a type hint. A dataclass or a named tuple is read from an object, and a field with a
default may be left out. Nothing is converted, except by `Via`.
"""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from pigpig.engine import BadInput
from pigpig.messages import Text, _, alternatives, paragraph, pgettext, series

T = TypeVar("T")
Reader = Callable[[Any], Any]


class Key(NamedTuple):
    """In `Annotated`: the field's name in JSON. With "", its own fields stand in its place."""

    name: str


class Via(NamedTuple):
    """In `Annotated`: the JSON has this shape instead. `convert` may raise `BadInput`."""

    shape: Any
    convert: Reader
    back: Reader = lambda value: value


class Only(NamedTuple):
    """In `Annotated`: a test that the value must pass, and what it "must be" to pass it."""

    test: Callable[[Any], object]
    kind: Text


class Sparse(NamedTuple):
    """In `Annotated`: the field is not written at its default, `unless` its object passes this."""

    unless: Callable[[Any], bool] = lambda whole: False


def within(low: int, high: int) -> Only:
    """The test of a whole number."""
    kind = pgettext("must be", "a whole number from {low:,} to {high:,}", low=low, high=high)
    return Only(lambda number: low <= number <= high, kind)


def read(data: object, shape: type[T], fix: Text = "", *, strict: bool = False) -> T:
    """Data as this shape. Raises `BadInput`, naming the field, with `fix` as its last sentence.

    Only `strict` reading refuses an unknown field, or text that SQLite could not store.
    """
    try:
        value: T = _reader(shape, strict)(data)  # type: ignore[arg-type]
    except _Fault as fault:
        field = f'"{fault.path.removeprefix("."):.60}"' if fault.path else "JSON"
        said = _("{field} must be {kind}.", field=field, kind=fault.kind)
        if fault.why:
            said = _("{field}: {why}", field=field, why=fault.why)
        raise BadInput(paragraph(said, fix)) from None
    return value


def write(value: Any) -> Any:
    """A value as the data that `read` takes."""
    if value is None or type(value) in _KINDS:
        return value
    if type(value) is tuple:
        return [write(item) for item in value]
    data: dict[str, Any] = {}
    for key, name, default, via, sparse in _written(type(value)):  # type: ignore[arg-type]
        item = getattr(value, name)
        if not sparse or item != default or sparse.unless(value):
            item = write(via.back(item) if via else item)
            data |= {key: item} if key else item
    return data


@cache
def _written(shape: Any) -> list[tuple[str, str, object, Any, Any]]:
    return [
        (key, field.name, field.default, _mark(Via, marks), _mark(Sparse, marks))
        for key, (field, marks) in _fields(shape).items()
    ]


def _mark(kind: type[T], marks: tuple[object, ...]) -> T | None:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


class _Fault(Exception):
    """What a value must be, or else why it will not do. `path` grows on the way out."""

    def __init__(self, kind: Text = "", why: Text = "", path: str = "") -> None:
        self.kind, self.why, self.path = kind, why, path


_KINDS = {
    str: pgettext("must be", "text"),
    int: pgettext("must be", "a whole number, without quotes"),
    float: pgettext("must be", "a number, without quotes"),
    bool: pgettext("must be", "true or false"),
    list: pgettext("must be", "a list"),
    dict: pgettext("must be", "an object"),
}


@cache
def _reader(shape: Any, strict: bool) -> Reader:
    """Each shape is looked into once, since a backup can hold a million events."""
    kind, parts = get_origin(shape) or shape, get_args(shape)
    if kind in (Any, object):
        return lambda data: data
    if kind is Annotated:
        return _marked(parts[0], parts[1:], strict)
    if kind in (Union, UnionType):
        readers = [_reader(part, strict) for part in parts if part is not NoneType]
        return lambda data: None if data is None and NoneType in parts else _any_of(readers, data)
    if kind is Literal:
        choices = Only(parts.__contains__, alternatives(f'"{part}"' for part in parts))
        return lambda data: _tested(choices, data)
    if kind in (list, tuple):
        item = _reader(parts[0], strict)
        return lambda data: kind([_at(n, item, each) for n, each in enumerate(_plain(list, data))])
    if kind in (dict, Mapping):
        item = _reader(parts[1], strict)
        return lambda data: {key: _at(key, item, each) for key, each in _plain(dict, data).items()}
    return (lambda data: _plain(kind, data, strict)) if kind in _KINDS else _object(kind, strict)


def _plain(kind: type, data: Any, strict: bool = False) -> Any:
    if kind is float and type(data) in (int, float) and abs(data) <= sys.float_info.max:
        return float(data)
    if type(data) is not kind or kind is float:
        raise _Fault(_KINDS[kind])
    if strict and isinstance(data, str) and data.encode(errors="ignore").decode() != data:
        raise _Fault(why=_("It holds half of a character. Send whole ones."))
    return data


@cache
def _fields(shape: Any) -> dict[str, tuple[Parameter, tuple[object, ...]]]:
    """Each field and its marks, by its name in JSON."""
    hints, fields = get_type_hints(shape, include_extras=True), {}
    for name, field in signature(shape).parameters.items():
        marks = getattr(hints[name], "__metadata__", ())
        key = next((mark.name for mark in marks if isinstance(mark, Key)), name)
        fields[key] = field.replace(annotation=hints[name]), marks
    return fields


def _object(shape: Any, strict: bool) -> Reader:
    fields = {
        key: (field.name, _reader(field.annotation, strict), field.default is field.empty)
        for key, (field, marks) in _fields(shape).items()
    }

    def read_object(data: Any) -> Any:
        given = {}
        for key in _plain(dict, data):
            if strict and key not in fields:
                why = _("There is no such field. Use only these: {fields}.", fields=series(fields))
                raise _Fault(why=why if fields else _("Leave it out."), path=f".{key}")
        for key, (name, reader, needed) in fields.items():
            if not key:
                given[name] = reader(data)
            elif key in data:
                given[name] = _at(key, reader, data[key])
            elif needed:
                raise _Fault(why=_("It is missing, and must be given."), path=f".{key}")
        return shape(**given)

    return read_object


def _marked(shape: Any, marks: tuple[object, ...], strict: bool) -> Reader:
    if not any(isinstance(mark, Via | Only) for mark in marks):
        return _reader(shape, strict)
    via = _mark(Via, marks) or Via(shape, lambda data: data)
    reader, tests = _reader(via.shape, strict), [mark for mark in marks if isinstance(mark, Only)]

    def read_marked(data: Any) -> Any:
        value = reader(data)
        try:
            value = via.convert(value)
        except BadInput as error:
            raise _Fault(why=error.message) from None
        for only in tests:
            _tested(only, value)
        return value

    return read_marked


def _tested(only: Only, value: object) -> Any:
    if not only.test(value):
        raise _Fault(only.kind)
    return value


def _any_of(readers: list[Reader], data: Any) -> Any:
    for reader in readers[1:]:
        with suppress(_Fault):
            return reader(data)
    return readers[0](data)


def _at(place: str | int, reader: Reader, data: Any) -> Any:
    try:
        return reader(data)
    except _Fault as fault:
        fault.path = (f"[{place}]" if isinstance(place, int) else f".{place}") + fault.path
        raise

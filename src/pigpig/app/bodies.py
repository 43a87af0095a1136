"""JSON in, with the standard library alone."""

import json
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pigpig.presenter.refusal import Refused

T = TypeVar("T")

_WORDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    NoneType: "null",
    list: "a list",
    dict: "an object",
}


def parse(raw: str, shape: type[T]) -> T:
    """JSON as a dataclass. As on the server, nothing is converted and no field may be unknown."""
    try:
        data = json.loads(raw)
    except (ValueError, RecursionError):
        raise _fault("", "It is not JSON") from None
    body: T = _read(data, shape, "")
    return body


def _read(data: Any, shape: Any, where: str) -> Any:
    kind, parts = get_origin(shape) or shape, get_args(shape)
    if kind in (Any, object):
        return data
    if kind in (Union, UnionType):
        for part in parts[1:]:
            with suppress(Refused):
                return _read(data, part, where)
        return _read(data, parts[0], where)
    if kind is Literal:
        if any(data == part and type(data) is type(part) for part in parts):
            return data
        raise _fault(where, f"It should be {' or '.join(map(json.dumps, parts))}")
    if is_dataclass(kind):
        return _instance(_exactly(data, dict, where), kind, where)
    if kind is dict:
        items = _exactly(data, dict, where).items()
        return {k: _read(v, parts[1] if parts else Any, f"{where}.{k}") for k, v in items}
    if kind in (list, tuple):
        count = len(_exactly(data, list, where))
        if kind is list or not parts or parts[-1] is ...:
            parts = (parts[0] if parts else Any,) * count
        if len(parts) != count:
            raise _fault(where, f"It should have {len(parts)} items")
        return kind(_read(data[n], parts[n], f"{where}.{n}") for n in range(count))
    if kind is float and type(data) is int:
        with suppress(OverflowError):
            return float(data)
    return _exactly(data, kind, where)


@cache
def _fields(shape: Any) -> tuple[dict[str, Any], list[str]]:
    """Each field's type, and the names of those that must be given."""
    hints, known = get_type_hints(shape), fields(shape)
    needed = [field.name for field in known if field.default is field.default_factory is MISSING]
    return {field.name: hints[field.name] for field in known}, needed


def _instance(data: dict[str, Any], shape: Any, where: str) -> Any:
    hints, needed = _fields(shape)
    for name in data:
        if name not in hints:
            raise _fault(f"{where}.{name}", "There is no such field")
    for name in needed:
        if name not in data:
            raise _fault(f"{where}.{name}", "It is missing")
    return shape(**{name: _read(data[name], hints[name], f"{where}.{name}") for name in data})


def _exactly(data: Any, kind: type, where: str) -> Any:
    if type(data) is not kind:
        raise _fault(where, f"It should be {_WORDS[kind]}")
    if isinstance(data, str):
        try:
            data.encode()
        except UnicodeEncodeError:  # Half of an emoji, which SQLite cannot store.
            raise _fault(where, "It has a broken character") from None
    return data


def _fault(where: str, what: str) -> Refused:
    return Refused(400, "bad_body", f"{where[1:41] or 'The body'}: {what}.")

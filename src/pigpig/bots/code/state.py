"""Puts a function's memory back as it was, which is what loading it again does for a file."""

import builtins
from array import array
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import IOBase
from types import CellType, FunctionType, ModuleType
from typing import Any

from pigpig.bots.code.reach import globals_of, is_own, reachable, slots_of

_UNSET = object()


class State:
    """The variables and collections that a function can reach, as they are now.

    It `is_whole` unless one of them is an iterator, which cannot be wound back. `places` says
    which they are, so that two functions can be told to share some.
    """

    def __init__(self, function: object) -> None:
        self.is_whole = True
        self._constant: set[object] = set()
        self._undo: dict[object, Callable[[], object]] = {}
        for thing in reachable(function):
            self._keep(thing)
        self.places = self._undo.keys() - self._constant

    def restore(self) -> None:
        """Put everything back, in place."""
        for undo in self._undo.values():
            undo()

    def _keep(self, thing: Any) -> None:
        if isinstance(thing, dict | set):
            self._undo[id(thing)] = partial(_refill, thing, thing.update, _contents(thing))
        elif isinstance(thing, list | deque | bytearray):
            self._undo[id(thing)] = partial(_refill, thing, thing.extend, [*thing])
        elif isinstance(thing, array):
            self._undo[id(thing)] = partial(thing.__setitem__, slice(None), thing[:])
        elif type(thing).__name__ == "ndarray" and thing.flags.writeable:
            self._undo[id(thing)] = partial(thing.__setitem__, ..., thing.copy())
        elif isinstance(thing, Iterator) and not isinstance(thing, IOBase):
            self.is_whole = False
        elif isinstance(thing, CellType):
            with suppress(ValueError):
                self._undo[id(thing)] = partial(
                    setattr, thing, "cell_contents", thing.cell_contents
                )
        elif isinstance(thing, FunctionType) and is_own(thing):
            names = thing.__globals__
            for name in globals_of(thing):
                self._undo[id(names), name] = partial(_rebind, names, name, names.get(name, _UNSET))
                if hasattr(builtins, name) or isinstance(names.get(name), ModuleType):
                    self._constant.add((id(names), name))
        elif isinstance(thing, type | ModuleType) and is_own(thing):
            self._undo[id(thing)] = partial(_reset, thing, dict(vars(thing)))
        for slot in slots_of(thing):
            with suppress(AttributeError):
                self._undo[id(thing), slot] = partial(slot.__set__, thing, slot.__get__(thing))


def _contents(thing: dict[Any, Any] | set[Any]) -> object:
    return dict(thing) if isinstance(thing, dict) else set(thing)


def _refill(thing: Any, fill: Callable[[Any], None], contents: object) -> None:
    thing.clear()
    fill(contents)


def _rebind(names: dict[str, object], name: str, value: object) -> None:
    if value is _UNSET:
        names.pop(name, None)
    else:
        names[name] = value


def _reset(holder: object, members: dict[str, object]) -> None:
    for name in vars(holder).keys() - members.keys():
        delattr(holder, name)
    for name, value in members.items():
        if vars(holder).get(name, _UNSET) is not value:
            setattr(holder, name, value)

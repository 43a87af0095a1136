"""Everything that somebody's function can get at by name, short of the libraries' insides."""

import dis
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from math import inf
from types import (
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

_ATOMS = {int, float, bool, str, bytes, type(None)}


def reachable(*roots: object, longest: float = inf) -> Iterator[Any]:
    """Each object once. It does not look into a collection of over `longest` items."""
    seen: dict[int, object] = {}
    waiting = [*roots]
    while waiting:
        if type(thing := waiting.pop()) not in _ATOMS and id(thing) not in seen:
            seen[id(thing)] = thing
            yield thing
            waiting += _parts(thing, longest)


def is_own(thing: object) -> bool:
    """Whether this function, class or module is the user's, and no library's."""
    names: Mapping[str, Any]
    if isinstance(thing, FunctionType):
        names = thing.__globals__
    elif isinstance(thing, type):
        module = sys.modules.get(thing.__module__)
        names = vars(module) if module else {"__name__": thing.__module__}
    elif isinstance(thing, ModuleType):
        names = vars(thing)
    else:
        return False
    package = str(names.get("__name__")).partition(".")[0]
    installed = package != "__main__" and "-packages" in str(names.get("__file__"))
    return not (installed or package == "pigpig" or package in sys.stdlib_module_names)


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of the code, and of the functions that are written inside it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from instructions(inner)


def globals_of(function: FunctionType) -> set[str]:
    """The global names that it reads or sets."""
    uses = ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME")
    return {step.argval for step in instructions(function.__code__) if step.opname in uses}


def slots_of(thing: object) -> list[Any]:
    """The descriptors of the `__slots__` that the user's classes give it."""
    members = (each for kind in type(thing).__mro__ if is_own(kind) for each in vars(kind).values())
    return [each for each in members if type(each).__name__ == "member_descriptor"]


def _parts(thing: Any, longest: float) -> Iterable[object]:
    if isinstance(thing, FunctionType):
        yield from (*(thing.__closure__ or ()), vars(thing))  # A decorator holds what it wraps.
        if is_own(thing):
            yield from (thing.__defaults__, thing.__kwdefaults__)
            yield from map(thing.__globals__.get, globals_of(thing))
    elif isinstance(thing, type | ModuleType):
        if is_own(thing):
            yield from (value for name, value in vars(thing).items() if name != "__builtins__")
            yield from getattr(thing, "__bases__", ())
    elif isinstance(thing, CellType):
        with suppress(ValueError):
            yield thing.cell_contents
    elif isinstance(thing, MethodType | BuiltinMethodType | MethodWrapperType):
        yield from (thing.__self__, getattr(thing, "__func__", None))
    elif isinstance(thing, partial):
        yield from (thing.func, thing.args, thing.keywords)
    elif isinstance(thing, property):
        yield thing.fget
    elif is_own(type(thing)) or isinstance(thing, SimpleNamespace):
        yield from (type(thing), getattr(thing, "__dict__", None))
        yield from (getattr(thing, slot.__name__, None) for slot in slots_of(thing))
    elif callable(thing) or isinstance(thing, classmethod):
        yield getattr(thing, "__wrapped__", None)
    if isinstance(thing, dict | list | tuple | set | deque) and len(thing) <= longest:
        yield from thing.values() if isinstance(thing, dict) else thing

"""Runs kernels through numba where it is installed, and as plain Python where it is not.

A kernel allocates nothing. It works in flat vectors that its caller makes with the functions
here: numpy's arrays for numba, and otherwise lists.
"""

from collections.abc import Callable, Iterable
from functools import cache
from types import ModuleType
from typing import Any, TypeAlias, TypeVar, cast

Floats: TypeAlias = Any
Ints: TypeAlias = Any
_Function = TypeVar("_Function", bound=Callable[..., Any])

_kernels: list[Callable[..., Any]] = []


@cache
def native() -> ModuleType | None:
    """The only way from the solver to numpy and numba. None if they are not installed."""
    try:
        import pigpig.analysis.kernels.native as module
    except ImportError:
        return None
    return module


def kernel(function: _Function) -> _Function:
    """Mark a function that compiled code may call. Called directly, it stays plain Python."""
    _kernels.append(function)
    return function


def fast(function: _Function) -> _Function:
    """The kernel, compiled if possible. It then runs without the GIL."""
    module = native()
    return cast(_Function, module.compiled(function, _kernels)) if module else function


def floats(size: int, fill: float = 0.0) -> Floats:
    """A new vector of this size."""
    module = native()
    return module.np.full(size, fill) if module else [fill] * size


def vector(values: Iterable[float]) -> Floats | Ints:
    """A new vector of these numbers, which are all floats or all integers."""
    module = native()
    return module.np.array(list(values)) if module else list(values)


def view(memory: "memoryview[Any]") -> Floats:
    """A vector that shares this memory."""
    module = native()
    return module.np.asarray(memory) if module else memory

"""Compiles the inner loops with numba."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

from pigpig.analysis.roll import Roll

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

_SHARED = [
    Path(__file__).parent / f"{name}.py"
    for name in ("../estimate", "jit", "rounds", "seats", "turns")
]
_STAMP = f"_{crc32(b''.join(path.read_bytes() for path in _SHARED if path.exists())):08x}"
_Function = TypeVar("_Function", bound=Callable[..., Any])


class _ForgivingCache(FunctionCache):
    """numba's cache of machine code, except that a damaged file or a full disk is no error."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        cache: Any = super()
        try:
            return cache.load_overload(sig, target_context)
        except Exception:
            with suppress(OSError):
                cache.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        cache: Any = super()
        with suppress(Exception):
            cache.save_overload(sig, data)


def kernel(function: _Function) -> _Function:
    """Compile on first use, to run without the GIL. A kernel cannot allocate arrays.

    The machine code is kept on disk if there is anywhere to keep it.
    """
    # numba's cache notices a change to the kernel's own file only, but is keyed by name.
    function.__qualname__ += _STAMP
    options: dict[str, Any] = {
        "nogil": True,
        "forceinline": True,
        "fastmath": {"contract"},
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": False,
    }
    compiled: Any = numba.njit(**options)(function)
    with suppress(RuntimeError):  # There is nowhere to write.
        compiled._cache = _ForgivingCache(function)  # type: ignore[no-untyped-call]
    return cast(_Function, compiled)


def in_fives(roll: Roll) -> tuple[Ints, Floats]:
    """The points and chances in rows of five, largest first, for loops that take five at a time."""
    spare = -len(roll.points) % 5
    points = [roll.points[-1]] * spare + [*reversed(roll.points)]
    chances = [0.0] * spare + [*reversed(roll.chances)]
    return np.array(points).reshape(-1, 5), np.array(chances).reshape(-1, 5)

"""What the kernels need of numba and numpy. Reach it through `jit.native`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any
from zlib import crc32

import numba
import numpy as np
from numba.extending import register_jitable

from pigpig.analysis.kernels.mixing import solve_among

__all__ = ["compiled", "np", "solve_among"]

Kernel = Callable[..., Any]

# `_nrt` is private, so pyproject.toml bounds numba's version. It turns off reference counting,
# with which the simulation runs five times slower and misses its target.
OPTIONS: dict[str, Any] = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
OPTIONS["fastmath"] = {"contract"}

_FOLDER = Path(__file__).parent
_VERSION = crc32(b"".join(path.read_bytes() for path in sorted(_FOLDER.glob("*.py"))))
_lock = Lock()


def compiled(function: Kernel, helpers: Iterable[Kernel]) -> Kernel:
    """The function as machine code, which may call the helpers."""
    with _lock:
        for helper in helpers:
            _register(helper)
        return _compile(function)


@cache
def _register(helper: Kernel) -> None:
    register_jitable(**OPTIONS)(helper)


@cache
def _compile(function: Kernel) -> Kernel:
    # numba's cache misses a change to a helper in another file, so each version gets a folder.
    config: Any = numba.config
    usual = config.CACHE_DIR
    config.CACHE_DIR = str(Path(usual or _FOLDER / "__pycache__", f"kernels-{_VERSION:08x}"))
    try:
        machine_code: Any = numba.njit(cache=True, nogil=True, **OPTIONS)(function)
    except RuntimeError:  # There is nowhere to write.
        machine_code = numba.njit(nogil=True, **OPTIONS)(function)
    finally:
        config.CACHE_DIR = usual

    def run(*arguments: Any) -> Any:
        try:
            return machine_code(*arguments)
        except Exception:  # Kernels raise nothing, so the cache is damaged or the disk is full.
            with suppress(OSError):
                machine_code.recompile()
            return machine_code(*arguments)

    return run

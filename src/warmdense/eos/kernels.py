"""How the free energy's functions are compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba renews a function's cached code only when its own file changes, but these are compiled into each
# other.
_SOURCES = ("splines", "ions", "homogeneous", "two_phase", "thermodynamics", "kernels")
_DIGEST = hashlib.sha256(
    b"".join(Path(__file__).with_stem(name).read_bytes() for name in _SOURCES)
).hexdigest()

_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"contract", "arcp", "nsz", "reassoc"},
    "nogil": True,
}


def compiled(function: Function) -> Function:
    """For what Python calls."""
    function.__qualname__ += f"_{_DIGEST[:8]}"
    return njit(cache=True, **_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """For what only compiled code calls."""
    options: dict[str, Any] = _OPTIONS | {
        "forceinline": True,
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
    }
    return njit(**options)(function)

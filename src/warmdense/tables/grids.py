"""The densities and temperatures that make a table's axes."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.units import EV_K, parse_positive, parse_temperature_eV

MAX_STATES = 1_000_000

# Closer nodes would be one and the same in the six digits of an IONMIX file.
_CLOSEST = 3e-5


def densities(values: ArrayLike) -> Floats:
    """An axis in g/cc, from rising numbers or from text such as "0.1:100:60"."""
    if isinstance(values, str):
        values = _parse(values, "density", partial(parse_positive, name="density"), "0.1:100:60")
    return _axis(values, "density")


def temperatures(temperature_eV: ArrayLike | None, temperature_K: ArrayLike | None = None) -> Floats:
    """An axis in eV, from rising numbers or from text that carries its units, such as "1eV:10keV:60"."""
    values = temperature_K if temperature_eV is None else temperature_eV
    if values is None or (temperature_eV is not None and temperature_K is not None):
        raise InputError("give exactly one of temperature_eV and temperature_K")
    if isinstance(values, str):
        return _axis(_parse(values, "temperature", parse_temperature_eV, "1eV:10keV:60"), "temperature")
    return _axis(values, "temperature") / (EV_K if temperature_eV is None else 1.0)


def _parse(text: str, name: str, parse: Callable[[str], float], example: str) -> Floats:
    """LOW:HIGH:COUNT is logarithmic. Further ranges and single values may be joined to it with +."""
    parts = []
    for part in re.split(r"(?<![eE])\+", text):
        words = [word.strip() for word in part.split(":")]
        if len(words) == 1:
            parts.append(np.array([parse(part)]))
            continue
        if len(words) != 3 or not words[2].isdecimal():
            raise InputError(f"the {name} range {part!r} must be LOW:HIGH:COUNT, as in {example}")
        low, high, count = parse(words[0]), parse(words[1]), float(words[2])
        if low >= high:
            cause = "is reversed" if low > high else "is empty"
            raise InputError(f"the {name} range {part!r} {cause}: LOW must be less than HIGH")
        if not 2 <= count <= MAX_STATES:
            raise InputError(f"the count in the {name} range {part!r} must be from 2 to {MAX_STATES:,}")
        parts.append(np.geomspace(low, high, int(count)))
        if sum(map(len, parts)) > MAX_STATES:
            raise InputError(f"the {name} axis may have at most {MAX_STATES:,} values")
    values = np.sort(np.concatenate(parts))
    return values[np.append(True, np.diff(np.log(values)) > 1e-12)]


def _axis(values: ArrayLike, name: str) -> Floats:
    try:
        axis = np.array(values, dtype=float, ndmin=1)
    except (TypeError, ValueError):
        raise InputError(f"each {name} must be a number") from None
    if axis.ndim != 1 or not 1 <= len(axis) <= MAX_STATES:
        raise InputError(f"the {name} axis must be a flat list of 1 to {MAX_STATES:,} values")
    if not np.all((axis > 0) & (axis < np.inf)):
        raise InputError(f"each {name} must be a positive, finite number")
    least = np.diff(np.log(axis)).min(initial=1.0)
    if least < _CLOSEST:
        cause = "is reversed or unsorted" if least < 0 else "has values that are nearly the same"
        raise InputError(f"the {name} axis {cause}: each must exceed the last by {_CLOSEST:.3%}")
    return axis

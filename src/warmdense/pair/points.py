"""What pair energies must be like before a potential is fitted to them."""

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Floats
from warmdense.errors import InputError

MAX_POINTS = 10_000
FEWEST_PARAMETERS, SPARE_POINTS = 2, 2  # a formula has this many fewer parameters than there are points
_DIGITS = 9  # keeping no more wipes out the rounding of a change of units: the search sees the same numbers
_R_RANGE, _R_M_RANGE, _V_LIMIT = (1e-3, 1e4), (0.3, 100.0), 1e15


def significant(values: Floats, digits: int) -> Floats:
    return np.array([float(f"{value:.{digits}g}") for value in values.tolist()])


def checked_points(r_angstrom: ArrayLike, V_K: ArrayLike) -> tuple[Floats, Floats]:
    """The distinct points in order of distance, with every digit of their energies."""
    try:
        r, v = np.asarray(r_angstrom, dtype=float), np.asarray(V_K, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"distances and energies must be numbers: {error}") from None
    if r.ndim != 1 or r.shape != v.shape:
        raise InputError(
            f"distances and energies must be two lists of one length, not {r.shape} and {v.shape}"
        )
    if len(r) > MAX_POINTS:
        raise InputError(f"{len(r):,} points are past the limit of {MAX_POINTS:,}: thin them")
    if (bad := r[~((r >= _R_RANGE[0]) & (r <= _R_RANGE[1]))]).size:
        raise InputError(
            f"a distance must be from {_R_RANGE[0]:g} to {_R_RANGE[1]:g} angstrom, not {bad[0]:g}"
        )
    if (bad := v[~(np.abs(v) < _V_LIMIT)]).size:
        raise InputError(f"an energy must be finite and below {_V_LIMIT:g} K, not {bad[0]:g}")
    r, v = _distinct(significant(r, _DIGITS), v)
    if len(r) < (fewest := FEWEST_PARAMETERS + SPARE_POINTS):
        raise InputError(
            f"too few points: the shortest formula needs {fewest} distances, and there are {len(r)}"
        )
    _check_well(r, v)
    return r, v


def from_zero(v: Floats, zero: float) -> Floats:
    """The energies measured from that of the separate atoms."""
    v = significant(v - zero, _DIGITS)
    if v.min() > -1e-9:
        raise InputError(f"the points have no well: no energy is below the zero of energy, {zero:.10g} K")
    if v[-1] < 0.9 * v.min():
        raise InputError(
            f"the points have no well that rises toward the zero of energy, {zero:.10g} K: the last is at "
            f"{v[-1] / v.min():.1%} of the depth; check the separate atoms' energy, or add points further out"
        )
    return v


def _distinct(r: Floats, v: Floats) -> tuple[Floats, Floats]:
    distinct, first, group = np.unique(r, return_index=True, return_inverse=True)
    for at in np.flatnonzero(~np.isclose(v, v[first][group], 10.0**-_DIGITS, 0))[:1]:
        raise InputError(
            f"conflicting repeats: r = {r[at]:.9g} angstrom has both {v[first][group][at]:.10g} and "
            f"{v[at]:.10g} K"
        )
    return distinct, v[first]


def _check_well(r: Floats, v: Floats) -> None:
    lowest = int(np.argmin(v))
    if v[lowest] in (v[0], v[-1]):
        side = "shorter" if v[lowest] == v[0] else "longer"
        raise InputError(
            f"the points have no well: the lowest energy is at an end; add points at {side} distances"
        )
    if not _R_M_RANGE[0] <= r[lowest] <= _R_M_RANGE[1]:
        raise InputError(
            f"the well is at {r[lowest]:g} angstrom, outside {_R_M_RANGE[0]:g} to {_R_M_RANGE[1]:g}: "
            "check the unit of distance"
        )

"""What pair energies must be like before a potential is fitted to them."""

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Floats
from warmdense.errors import InputError

MAX_POINTS = 10_000
_R_RANGE, _R_M_RANGE, _V_LIMIT = (1e-3, 1e4), (0.3, 100.0), 1e15


def significant(values: Floats, digits: int) -> Floats:
    return np.array([float(f"{value:.{digits}g}") for value in values.tolist()])


def checked_points(r_angstrom: ArrayLike, V_K: ArrayLike, parameters: int) -> tuple[Floats, Floats]:
    """The distinct points in order of distance.

    They are kept to nine digits, which wipes out the rounding of a change of units: the search sees the same
    numbers.
    """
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
    r, v = np.unique([significant(r, 9), significant(v, 9)], axis=1) if len(r) else (r, v)
    if (repeats := np.flatnonzero(np.diff(r) == 0)).size:
        at = repeats[0]
        raise InputError(
            f"conflicting repeats: r = {r[at]:.9g} angstrom has both {v[at]:.9g} and {v[at + 1]:.9g} K"
        )
    if len(r) < parameters + 2:
        raise InputError(
            f"too few points: {parameters} parameters need at least {parameters + 2} distances, "
            f"and there are {len(r)}"
        )
    _check_well(r, v)
    return r.copy(), v.copy()


def _check_well(r: Floats, v: Floats) -> None:
    lowest = int(np.argmin(v))
    if v[lowest] > -1e-9:
        raise InputError(
            "the points have no well: no energy is negative (V must be zero at infinite distance)"
        )
    if v[lowest] in (v[0], v[-1]):
        side = "shorter" if v[lowest] == v[0] else "longer"
        raise InputError(
            f"the points have no well: the lowest energy is at an end; add points at {side} distances"
        )
    if v[-1] < 0.9 * v[lowest]:
        raise InputError(
            f"the points have no well that rises toward zero: the last energy is {v[-1] / v[lowest]:.1%} of "
            "the lowest; subtract the energy of the separate atoms, or add points at longer distances"
        )
    if not _R_M_RANGE[0] <= r[lowest] <= _R_M_RANGE[1]:
        raise InputError(
            f"the well is at {r[lowest]:g} angstrom, outside {_R_M_RANGE[0]:g} to {_R_M_RANGE[1]:g}: "
            "check the unit of distance"
        )

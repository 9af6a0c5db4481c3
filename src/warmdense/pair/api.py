"""The Python functions behind `warmdense pair`."""

import math
from numbers import Integral, Real
from pathlib import Path

from numpy.typing import ArrayLike

from warmdense.errors import InputError
from warmdense.pair.fit import PairFit, load_fit
from warmdense.pair.points import FEWEST_PARAMETERS, checked_points, from_zero

_LIMITS = {"parameters": (FEWEST_PARAMETERS, 10), "rounds": (1, 20_000), "seed": (0, 2**63 - 1)}


def fit_pair(
    r_angstrom: ArrayLike,
    V_K: ArrayLike,
    parameters: int = 6,
    *,
    zero_K: float | None = None,
    seed: int = 1,
    rounds: int = 3000,
    progress: bool = False,
) -> PairFit:
    """A formula of at most `parameters` fitted numbers for pair energies, safe in molecular dynamics.

    It has fewer only if the points do not support more: they are few or noisy, or a shorter formula is exact.
    The best formula of every size is in its `front`. `rounds` sets the work of the search.

    `zero_K` is the energy of the separate atoms. By default it is found from the points, so total energies
    will do; if they leave it in doubt, they are refused.

    >>> r = [3.0, 3.4, 3.8, 4.3, 5.0, 6.0, 8.0]
    >>> fit = fit_pair(r, [480 * ((3.4 / x) ** 12 - (3.4 / x) ** 6) - 5000 for x in r], rounds=30)
    >>> fit.parameters, round(fit.well.depth_K), round(fit.zero_K)
    (2, 120, -5000)
    """
    for name, value in (("parameters", parameters), ("rounds", rounds), ("seed", seed)):
        low, high = _LIMITS[name]
        if not (isinstance(value, Integral) and low <= value <= high):
            raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    if not (zero_K is None or (isinstance(zero_K, Real) and math.isfinite(zero_K))):
        raise InputError(f"the zero of energy must be a finite number, not {zero_K!r}")
    r, v = checked_points(r_angstrom, V_K)

    from warmdense.pair.front import find_front  # only a search needs Numba
    from warmdense.pair.zero import find_zero

    zero = find_zero(r, v, seed) if zero_K is None else float(zero_K)
    return find_front(r, from_zero(v, zero), zero, parameters, rounds, seed, progress)


def load_pair(path: str | Path) -> PairFit:
    """The fit that `PairFit.save` or `warmdense pair fit` wrote."""
    return load_fit(path)

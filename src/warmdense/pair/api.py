"""The Python functions behind `warmdense pair`."""

from numbers import Integral
from pathlib import Path

from numpy.typing import ArrayLike

from warmdense.errors import InputError
from warmdense.pair.fit import PairFit, load_fit
from warmdense.pair.points import checked_points

_LIMITS = {"parameters": (2, 10), "rounds": (1, 20_000), "seed": (0, 2**63 - 1)}


def fit_pair(
    r_angstrom: ArrayLike,
    V_K: ArrayLike,
    parameters: int = 6,
    *,
    seed: int = 1,
    rounds: int = 3000,
    progress: bool = False,
) -> PairFit:
    """A formula of at most `parameters` fitted numbers for pair energies, safe in molecular dynamics.

    It has fewer only if the points do not support more: they are noisy, or a shorter formula is exact. The
    best formula of every size is in its `front`. `rounds` sets the work of the search.
    """
    for name, value in (("parameters", parameters), ("rounds", rounds), ("seed", seed)):
        low, high = _LIMITS[name]
        if not (isinstance(value, Integral) and low <= value <= high):
            raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    r, v = checked_points(r_angstrom, V_K, parameters)

    from warmdense.pair.front import find_front  # only a search needs Numba

    return find_front(r, v, parameters, rounds, seed, progress)


def load_pair(path: str | Path) -> PairFit:
    """The fit that `PairFit.save` or `warmdense pair fit` wrote."""
    return load_fit(path)

"""Where the equation of state is validated, and where it answers at all."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from warmdense.eos.free_energy import FreeEnergy
from warmdense.errors import RangeError
from warmdense.limits import Limits
from warmdense.units import EV_K

DENSITIES = Limits("density", 1e-6, 1e4, "g/cc")
TEMPERATURES = Limits("temperature", 0.0, 2e5, "eV")
EXTREME_DENSITIES = Limits("density", 1e-7, 5e4, "g/cc", "even the extrapolated range", soft=False)
EXTREME_TEMPERATURES = Limits("temperature", 0.0, 1e6, "eV", "even the extrapolated range", soft=False)

# The coldest dilute first-principles data. Below it a vapour may have molecules that the model lacks.
MOLECULES_K = 5000.0
_STRETCHED = 0.9  # of the solid's density
_HALOGENS = {9, 17, 35, 53}  # have their molecules, but no data have checked them

Refusal = tuple[Any, RangeError]  # where it holds, and its cause


def least_known_density(free_energy: FreeEnergy) -> float:
    """Below MOLECULES_K, in g/cc."""
    solid, members = free_energy.solid, {member.z for member in free_energy.material.elements}
    known = not solid.has_chemistry or (solid.centres < 1 and not members & _HALOGENS)
    return 0.0 if known else _STRETCHED * solid.density_g_cc


def in_words(free_energy: FreeEnergy) -> str:
    whole = f"{DENSITIES} and {TEMPERATURES}"
    least = least_known_density(free_energy)
    return f"{whole}; from {least:.3g} g/cc below {MOLECULES_K:g} K" if least else whole


def unvalidated(
    free_energy: FreeEnergy, density_g_cc: ArrayLike, temperature_eV: ArrayLike
) -> Iterator[Refusal]:
    """The refusals that `extrapolate` lifts."""
    yield DENSITIES.outside(density_g_cc), DENSITIES.error()
    yield TEMPERATURES.outside(temperature_eV), TEMPERATURES.error()
    if least := least_known_density(free_energy):
        cause = (
            f"the temperature is outside the validated range of {free_energy.material}, which below "
            f"{least:.3g} g/cc starts at {MOLECULES_K:g} K, as the model does not know its molecular vapour; "
            "--extrapolate (extrapolate=True) answers anyway"
        )
        cold = np.less(temperature_eV, MOLECULES_K * (1 - 1e-6) / EV_K)
        yield cold & np.less(density_g_cc, least), RangeError(cause)


def refusals(
    free_energy: FreeEnergy, density_g_cc: ArrayLike, temperature_eV: ArrayLike, extrapolate: bool
) -> Iterator[Refusal]:
    if extrapolate:
        yield EXTREME_DENSITIES.outside(density_g_cc), EXTREME_DENSITIES.error()
        yield EXTREME_TEMPERATURES.outside(temperature_eV), EXTREME_TEMPERATURES.error()
    else:
        yield from unvalidated(free_energy, density_g_cc, temperature_eV)


def require_in_range(
    free_energy: FreeEnergy, density_g_cc: ArrayLike, temperature_eV: ArrayLike, extrapolate: bool
) -> None:
    for where, error in refusals(free_energy, density_g_cc, temperature_eV, extrapolate):
        if where.any():
            raise error


def outside(free_energy: FreeEnergy, density_g_cc: ArrayLike, temperature_eV: ArrayLike) -> Any:
    """Which states are extrapolated; the two broadcast."""
    return np.any(
        np.broadcast_arrays(*(where for where, _ in unvalidated(free_energy, density_g_cc, temperature_eV))),
        axis=0,
    )

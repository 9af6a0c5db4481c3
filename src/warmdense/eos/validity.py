"""The validated range of the shipped models, and how far past it a state lies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warmdense import materials
from warmdense.arrays import Floats
from warmdense.errors import RangeError
from warmdense.materials import Element, Material

HEAVIEST = 14
HOTTEST_EV = 2e5
_ROUNDING = 1e-9


class Box(NamedTuple):
    """Densities, and the temperature from which they hold up to HOTTEST_EV."""

    least_g_cc: float
    most_g_cc: float
    coldest_eV: float


_COMMON = Box(0.1, 100.0, 0.5)
_HYDROGEN = Box(0.00098, 800.0, 0.5)

# By atomic number: where an element's own training data reach past the common range.
_OWN = {
    2: Box(0.38, 10.5, 0.043),
    5: Box(2.4, 25.0, 0.17),
    6: Box(0.1, 26.0, 0.43),
    7: Box(1.5, 3.8, 0.086),
    8: Box(2.4, 101.0, 0.5),
    10: Box(0.89, 15.1, 0.086),
    11: Box(1.9, 11.6, 0.086),
}


def boxes(material: Material) -> list[Box]:
    """The range is their union. A compound has the common one, and hydrogen's isotopes hydrogen's."""
    charges = {member.z for member in material.elements}
    if charges == {1}:
        heavier = material.mean_mass_amu / materials.element("H").mass_amu
        return [Box(_HYDROGEN.least_g_cc * heavier, _HYDROGEN.most_g_cc * heavier, _HYDROGEN.coldest_eV)]
    return [_COMMON, *(_OWN[z] for z in charges if z in _OWN and len(charges) == 1)]


def distance(material: Material, density_g_cc: ArrayLike, temperature_eV: ArrayLike) -> Floats:
    """The e-folds by which density, temperature and atomic number pass the range, summed; 0 inside it."""
    density, temperature = np.log(density_g_cc), np.log(temperature_eV)

    def past(values: Floats, least: float, most: float) -> Floats:
        return np.abs(values - np.clip(values, np.log(least) - _ROUNDING, np.log(most) + _ROUNDING))

    each = [
        past(density, box.least_g_cc, box.most_g_cc) + past(temperature, box.coldest_eV, HOTTEST_EV)
        for box in boxes(material)
    ]
    z = max(member.z for member in material.elements)
    return np.minimum.reduce(each) + (1 + np.log(z / HEAVIEST) if z > HEAVIEST else 0.0)


def outside(material: Material, density_g_cc: ArrayLike, temperature_eV: ArrayLike) -> NDArray[np.bool_]:
    return distance(material, density_g_cc, temperature_eV) > 0


def pure(member: Element) -> Material:
    return Material(member.symbol, (member,), (1.0,))


def range_error(material: Material) -> RangeError:
    heavy = [member.symbol for member in material.elements if member.z > HEAVIEST]
    if heavy:
        cause = f"{heavy[0]} is outside the validated range of elements, H to Si"
    else:
        ranges = ", or ".join(
            f"{box.least_g_cc:.4g} to {box.most_g_cc:.4g} g/cc at {box.coldest_eV:g} eV to "
            f"{HOTTEST_EV / 1e3:g} keV"
            for box in boxes(material)
        )
        cause = f"the density or temperature is outside the validated range of {material.formula}, {ranges}"
    return RangeError(f"{cause}; --extrapolate (extrapolate=True) answers anyway, with a wider interval")


def require_in_range(material: Material, density_g_cc: ArrayLike, temperature_eV: ArrayLike) -> None:
    if outside(material, density_g_cc, temperature_eV).any():
        raise range_error(material)

"""The energy and pressure of matter at room temperature, which lies below the model's validated range.

At ambient pressure the energy is that of the elements in their standard states, plus a heat of formation. It
does not depend on the density, which is right for a gas or a foam too. The elements' energies come from the
model, not from measured binding energies, so that the model's own offset cancels in a shock.
"""

import math
from itertools import combinations

import numpy as np

from warmdense.eos.mixture import mixture_eos
from warmdense.eos.validity import pure
from warmdense.errors import ConvergenceError
from warmdense.materials import Element, Material, query_mendeleev, volume_bohr3
from warmdense.units import ATOMIC_PRESSURE_GPA, EV_K, HARTREE_EV

_VALIDATED_EV = 0.5
_ROOM_EV = 300 / EV_K

# The mean heat capacity between the two: from a monatomic gas's to that of a solid that melts on the way.
_HEAT_CAPACITIES_KB = (1.5, 6.0)

# The model's cold P V, in eV, is trusted only past this and twice the heat of formation. Below, it may be no
# more than the bonding that the model lacks, and the matter is taken to be at ambient pressure.
_COMPRESSED_EV = 4.0
_COMPRESSED_HYDROGEN_EV = 0.3

_LIQUEFIED_GAS_BOHR3 = 200.0

# Per atom of H2: the bottom of its potential curve, and the zero-point energy at a nuclear mass of 1 amu.
_HYDROGEN_HA = -0.58724
_ZERO_POINT_HA = 0.00499


def ambient_state(material: Material, density_g_cc: float, model: str) -> tuple[float, float]:
    """The energy per atom in hartree, and the pressure in GPa."""
    energy, pressure = _cooled(material, density_g_cc, model)
    formation = heat_of_formation_Ha(material)
    work = pressure * volume_bohr3(material.mean_mass_amu, density_g_cc) / ATOMIC_PRESSURE_GPA
    hydrogen = all(member.z == 1 for member in material.elements)
    if (work + 2 * formation) * HARTREE_EV > (_COMPRESSED_HYDROGEN_EV if hydrogen else _COMPRESSED_EV):
        return energy, pressure
    elements = np.dot(material.fractions, [_standard_energy(member, model) for member in material.elements])
    return float(elements + formation), 0.0


def heat_of_formation_Ha(material: Material) -> float:
    """Per atom, by Pauling's rule: a bond gains the squared difference in electronegativity, in eV."""
    bonds, shares = 0.0, []
    for member, fraction in zip(material.elements, material.fractions, strict=True):
        group, negativity = _property(member, "group_id"), _property(member, "en_pauling")
        if group != 18 and negativity:
            bonds += fraction * (min(group - 10, 18 - group) if group > 12 else min(group or 3, 3)) / 2
            shares.append((fraction, negativity))
    gain = sum(4 * x * y * (a - b) ** 2 for (x, a), (y, b) in combinations(shares, 2))
    return -bonds * gain / HARTREE_EV


def _standard_energy(member: Element, model: str) -> float:
    if member.z == 1:  # the model has seen no cold hydrogen, and its scale for hydrogen is the exact one
        return _HYDROGEN_HA + _ZERO_POINT_HA / math.sqrt(member.mass_amu)
    density = _property(member, "density")
    if density < 0.1:
        density = volume_bohr3(member.mass_amu, 1.0) / _LIQUEFIED_GAS_BOHR3
    return _cooled(pure(member), density, model)[0]


def _cooled(material: Material, density_g_cc: float, model: str) -> tuple[float, float]:
    """The model at 0.5 eV, less what cooling takes away, which is extrapolated within bounds."""
    density, temperature = np.full(2, density_g_cc), np.array([_VALIDATED_EV, _ROOM_EV])
    warm = mixture_eos(material, density[:1], temperature[:1], model)
    heat = -np.diff(mixture_eos(material, density, temperature, "fast")["energy_Ha"])[0]
    heat = np.clip(heat, *np.array(_HEAT_CAPACITIES_KB) * (_VALIDATED_EV - _ROOM_EV) / HARTREE_EV)
    if not np.isfinite(warm["energy_Ha"][0] + heat):
        raise ConvergenceError(f"cannot estimate the energy of {material.formula} at rest: give it")
    thermal_pressure = 2 / 3 * heat / volume_bohr3(material.mean_mass_amu, density_g_cc) * ATOMIC_PRESSURE_GPA
    return float(warm["energy_Ha"][0] - heat), float(warm["pressure_GPa"][0] - thermal_pressure)


def _property(member: Element, column: str) -> float:
    """0 where it is unknown."""
    return query_mendeleev(f"select {column} from elements where atomic_number = {member.z}")[0][0] or 0.0

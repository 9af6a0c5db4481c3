"""The features of Callow et al., Table 2, and their ranking by Kendall's tau."""

from collections.abc import Iterable, Mapping

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns, Floats
from warmdense.states import States
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

PRESSURES = ("fd", "st_rr", "st_tr", "vir_T", "vir_K12", "id")

_STATE = ("temperature_eV", "density_per_charge_g_cc", "volume_bohr3", "density_g_cc")
_ATOM = ("edge_density_slope_bohr4", "edge_potential_slope_Ha_bohr", "edge_density_bohr3", "mean_ionisation")

# What each network may choose from, with the average atom and without.
FEATURES = {
    "aa": (*(f"total_{name}_GPa" for name in PRESSURES), *_ATOM, *_STATE),
    "no_aa": ("P_ion_GPa", *_STATE),
}

# Ranked in Table 2, and then dropped.
DROPPED = ("edge_potential_Ha", "free_energy_Ha", "chemical_potential_Ha", "atomic_number")

# In a cold insulator these fall through hundreds of decades, which would swamp their logarithm's scale.
_FLOORS = {"mean_ionisation": 1e-4, "edge_density_slope_bohr4": 1e-8, "edge_potential_slope_Ha_bohr": 1e-8}


def candidates(points: Columns) -> Columns:
    """Every quantity of Table 2 that `points` gives, with its sign.

    `points` holds element, density_g_cc and temperature_eV, and perhaps the columns of `average_atom`.
    """
    states = States.of(points["element"], points["density_g_cc"], points["temperature_eV"], None, "raise")
    density, temperature = states.density_g_cc, states.temperature_eV
    z, mass = np.empty((2, density.size))
    for element, rows in states.groups(materials.element):
        z[rows], mass[rows] = element.z, element.mass_amu
    volume = materials.volume_bohr3(mass, density)
    ions = temperature / HARTREE_EV / volume * ATOMIC_PRESSURE_GPA
    columns = {
        "temperature_eV": temperature,
        "density_g_cc": density,
        "density_per_charge_g_cc": density / z,
        "volume_bohr3": volume,
        "P_ion_GPa": ions,
        "atomic_number": z,
    }
    if "P_fd_GPa" in points:
        columns |= {f"total_{name}_GPa": np.ravel(points[f"P_{name}_GPa"]) + ions for name in PRESSURES}
        columns |= {name: np.ravel(points[name]) for name in (*_ATOM, *DROPPED) if name in points}
    return columns


def magnitudes(columns: Mapping[str, Floats], names: Iterable[str]) -> dict[str, Floats]:
    """The named features as positive numbers, ready for a logarithm (Section IV.1)."""
    return {name: np.maximum(np.abs(columns[name]), _FLOORS.get(name, 1e-30)) for name in names}


def rank(features: Mapping[str, Floats], pressure: Floats) -> dict[str, float]:
    """The size of each feature's Kendall's tau with the pressure, the largest first."""
    from scipy.stats import kendalltau

    taus = {name: kendalltau(values, pressure).statistic for name, values in features.items()}
    sizes = {name: abs(float(np.nan_to_num(tau))) for name, tau in taus.items()}  # a constant has no tau
    return dict(sorted(sizes.items(), key=lambda item: -item[1]))

"""What a boundary may be a function of. Logarithms are to base 10, T is in eV and rho in g/cc."""

from collections.abc import Collection

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.ions.thomas_fermi import plasma_parameters

NAMES = ("logT", "rho", "logrho", "Z", "logZ", "xi", "zeta", "zeta_atom", "logGamma", "logTheta", "kappa")


def xi(z: Floats, density_g_cc: Floats, temperature_eV: Floats) -> Floats:
    """Equation 2 of Murillo et al.: log^2(T) (rho + 10) / Z, accurate above 2."""
    return np.log10(temperature_eV) ** 2 * (density_g_cc + 10) / z


def features(states: Columns, wanted: Collection[str] = NAMES) -> Columns:
    """The features of states with `element`, `z`, `mass_amu`, `density_g_cc` and `temperature_eV`.

    zeta is their equation 3, the ionised share of the Thomas-Fermi atom, accurate above 0.35. zeta_atom is
    that of the Kohn-Sham average atom: it is solved only if `wanted`, and is NaN outside that model's range.
    """
    z, density, temperature = states["z"], states["density_g_cc"], states["temperature_eV"]
    plasma = plasma_parameters(z, states["mass_amu"], density, temperature)
    found = {
        "logT": np.log10(temperature),
        "rho": density,
        "logrho": np.log10(density),
        "Z": z,
        "logZ": np.log10(z),
        "xi": xi(z, density, temperature),
        "zeta": plasma["zbar"] / z,
        "logGamma": np.log10(plasma["gamma"]),
        "logTheta": np.log10(plasma["theta"]),
        "kappa": plasma["kappa"],
    }
    if "zeta_atom" in wanted:
        from warmdense.atom.api import average_atom

        atoms = average_atom(states["element"], density, temperature, pressures=["id"], errors="mark")
        found["zeta_atom"] = atoms["mean_ionisation"] / z
    return found

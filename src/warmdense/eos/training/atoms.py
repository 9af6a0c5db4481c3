"""Solving the grid of relativistic atoms that an element's free energy stands on."""

import numpy as np
from scipy.constants import fine_structure

from warmdense.arrays import Columns, Floats
from warmdense.atom.api import average_atom
from warmdense.atom.pressure import ideal_density
from warmdense.elements import Element
from warmdense.eos import splines
from warmdense.eos.solids import solid_elements
from warmdense.ions.thomas_fermi import plasma_parameters
from warmdense.materials import sphere_volume
from warmdense.units import HARTREE_EV

_LIGHTEST = 18  # elements up to argon have sharp shells, and get more states
_COLD_EV = 0.25  # below this little changes but the open shells' entropy


def grid_states(member: Element) -> tuple[Floats, Floats]:
    """Densities in g/cc and temperatures in eV, close where shells ionise and where atoms begin to touch."""
    light, solid = member.z <= _LIGHTEST, solid_elements()[member.symbol].x
    thinnest = np.log(1e-7 if member.z <= 2 else 1e-6)
    close = 0.45 if light else 0.55
    x = _stepped(
        [thinnest, solid - 6, solid - 3.8, solid + 4, splines.X[-3]],
        [1.3 if light else 1.9, 0.75, close, 1.0],
    )
    bare = np.log(max(13.6 * member.z**2, 60))
    y = _stepped([np.log(0.01), np.log(_COLD_EV), bare, np.log(1.2e6)], [1.1, 0.3 if light else 0.47, 1.1])
    density, temperature = np.meshgrid(np.exp(x), np.exp(y), indexing="ij")
    # Far below the Fermi temperature, Sommerfeld's law does as well as more atoms.
    needed = plasma_parameters(member.z, member.mass_amu, density, 1e-9)["theta"] * temperature / 1e-9 > 0.004
    return density[needed], temperature[needed]


def _stepped(ends: list[float], steps: list[float]) -> Floats:
    parts = [
        np.linspace(a, b, max(round((b - a) / h), 1), False)
        for a, b, h in zip(ends, ends[1:], steps, strict=False)
    ]
    return np.concatenate([*parts, ends[-1:]])


def solve_grid(member: Element, cores: int = 1) -> Columns:
    """The columns that `SmoothAtom.through` takes. An atom that fails leaves NaN.

    The ionisation is that of a free gas with the atom's chemical potential. It is what a hydrodynamics code
    means, and unlike the count of electrons above a threshold it does not jump as a level crosses that.
    """
    density, temperature = grid_states(member)
    settings = {"relativistic": True, "pressures": ["fd"], "thermodynamic": True, "extrapolate": True}
    atoms = average_atom(member.symbol, density, temperature, **settings, errors="mark", cores=cores)  # type: ignore[arg-type]
    states = zip(np.nan_to_num(atoms["chemical_potential_Ha"]), temperature / HARTREE_EV, strict=True)
    free = np.array([ideal_density(mu, t, fine_structure**2) for mu, t in states]) * sphere_volume(
        atoms["radius_bohr"]
    )
    return {
        "density_g_cc": density,
        "temperature_eV": temperature,
        "free_energy_Ha": atoms["free_energy_Ha"],
        "entropy_kB": atoms["thermodynamic_entropy_kB"].astype(np.float32),
        "pressure_GPa": atoms["P_fd_GPa"],
        "ionisation": free.astype(np.float32),
    }

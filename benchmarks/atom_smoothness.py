"""Along 200-point isotherms: the jump at each switch of numerics, and dE/dV = T dP/dT - P.

python benchmarks/atom_smoothness.py [--relativistic]

All figures are relative to P_id + P_ion.
"""

import sys
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from warmdense import average_atom, materials
from warmdense.atom.request import Model
from warmdense.atom.solve import solve
from warmdense.units import ATOMIC_PRESSURE_GPA

# Three through pressure ionisation, and one through the onset of the semiclassical states.
ISOTHERMS = [("Be", 5, 0.1, 100), ("Al", 1, 0.1, 100), ("Fe", 10, 0.5, 500), ("C", 100, 0.1, 100)]
STEP = 2e-3
RELATIVISTIC = "--relativistic" in sys.argv
MODEL = Model.of("bands", "lda", relativistic=RELATIVISTIC)
atoms = partial(average_atom, relativistic=RELATIVISTIC)


def numerics(element, density, eV):
    member = materials.element(element)
    problem = MODEL.problem(member.z, materials.radius_bohr(member.mass_amu, density), eV)
    chosen = solve(problem)[0].resolution
    return len(chosen.grid.r), len(chosen.channels.kappa), len(chosen.positions), bool(chosen.continuum)


def jump(element, low, high, eV):
    """Bisect to the switch between two densities, and compare the pressures on its two sides."""
    before = numerics(element, low, eV)
    while high / low > 1 + 1e-6:
        middle = np.sqrt(low * high)
        low, high = (middle, high) if numerics(element, middle, eV) == before else (low, middle)
    sides = atoms(element, [low, high], eV)
    return (
        max(np.ptp(sides[f"P_{name}_GPa"]) for name in MODEL.pressures)
        / (sides["P_id_GPa"] + sides["P_ion_GPa"])[0]
    )


threadpool_limits(1)
passed = True
print("element eV switches largest_jump identity_thermodynamic_energy identity_eq13_energy")
for element, eV, *ends in ISOTHERMS:
    density = np.geomspace(*ends, 200)
    chosen = [numerics(element, value, eV) for value in density]
    jumps = [jump(element, *density[i : i + 2], eV) for i in range(199) if chosen[i] != chosen[i + 1]]
    by_volume = atoms(
        element, density / np.array([[1 + STEP], [1 - STEP]]), eV, pressures=["id"], thermodynamic=True
    )
    by_heat = atoms(element, density, eV * np.array([[1 + STEP], [1 - STEP]]), pressures=["fd", "id"])
    pressure, scale = by_heat["P_fd_GPa"], (by_heat["P_id_GPa"] + by_heat["P_ion_GPa"]).mean(axis=0)
    thermal = (pressure[0] - pressure[1]) / (2 * STEP) - pressure.mean(axis=0)
    step = np.diff(materials.sphere_volume(by_volume["radius_bohr"]), axis=0) / ATOMIC_PRESSURE_GPA
    misses = [
        np.abs((np.diff(by_volume[name], axis=0) / step - thermal) / scale).max()
        for name in ("thermodynamic_energy_Ha", "energy_Ha")
    ]
    print(element, eV, len(jumps), *(f"{value:.1e}" for value in (max(jumps), *misses)), flush=True)
    passed &= max(jumps) < 1e-3 and misses[0] < 5e-3
sys.exit(not passed)

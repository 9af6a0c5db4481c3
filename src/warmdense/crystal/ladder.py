"""A crystal's energy at a ladder of volumes.

Handing a shell from the core to the bands shifts the total energy, as the bands have no spin-orbit coupling.
So both ends of each step are computed with one species, and the steps are summed.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from warmdense.arrays import Floats
from warmdense.crystal.elk import crystal_energy, sphere_radius
from warmdense.crystal.lattices import Lattice
from warmdense.crystal.species import REACHES, ElkSpecies
from warmdense.errors import ConvergenceError

# Logarithms of the compression: close where shocks are weak, and to ten times the solid's density.
_RUNGS = (-0.1, 0, 0.1, 0.23, 0.4, 0.6, 0.84, 1.13, 1.47, 1.87, np.log(10))
_LANTHANIDE_RUNGS = (0.4, 0.84, 1.3, 1.8, np.log(10))  # their f electrons form bands only under compression
_SMALLEST_VOLUME = 1.8  # light atoms are cheap, and go on to this, in bohr^3


def volumes(z: int, solid_volume: float) -> Floats:
    further = np.arange(_RUNGS[-1], np.log(solid_volume / _SMALLEST_VOLUME) if z <= 18 else 0, 0.45)[1:]
    return solid_volume * np.exp(-np.concatenate([_LANTHANIDE_RUNGS if 57 < z < 71 else _RUNGS, further]))


def energy_steps(z: int, lattice: Lattice, ladder: Floats) -> Floats:
    """The energy at the first volume, then its change over each step; NaN where Elk does not converge."""

    @cache
    def energy(species: ElkSpecies, volume: float) -> float:
        try:
            return crystal_energy(species, lattice, volume)
        except ConvergenceError:
            return np.nan

    def ends(larger: float, smaller: float) -> tuple[float, float]:
        for reach in REACHES:
            species = ElkSpecies.within(z, sphere_radius(lattice, smaller), reach)
            if np.isfinite(energy(species, larger)) and np.isfinite(energy(species, smaller)):
                return energy(species, larger), energy(species, smaller)
        return np.nan, np.nan

    before, after = np.transpose([ends(*step) for step in pairwise(ladder)])
    return np.append(before[0], after - before)

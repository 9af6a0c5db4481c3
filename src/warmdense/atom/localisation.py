"""The electron localisation function of Becke and Edgecombe, and the shells that it marks out.

    ELF = 1 / (1 + (D / D0)^2),    D = tau - n'^2 / 8n,

where tau is the kinetic energy density and D0 that of the cold uniform gas. It is 1 where a single orbital
holds the electrons and 1/2 in that gas. A relativistic atom's is that of its large components.
"""

import numpy as np
from numba import uint64

from warmdense.arrays import Floats
from warmdense.atom.bands import Bands, fill_orbitals
from warmdense.atom.kohn_sham import Electrons, Species
from warmdense.atom.radial.equation import centrifugal, kernel, radial_slope

_VACUUM = 1e-10  # electrons per bohr^3
_DIP = 0.01  # the least rise of the ELF after a minimum that ends a shell
_TAIL = 0.01  # fewer electrons than this, outside the last shell, count as its tail
_RADII = 2000


def localisation(electrons: Electrons, part: Species, r: Floats) -> Floats:
    """The ELF at these radii. It is 0 where there are no electrons."""
    grid = electrons.grid
    density, slope, kinetic = _moments(part.bands, electrons.resolution.positions, part.occupations)
    if part.levels:
        smooth = part.continuum_charge / grid.volumes
        energy = part.level_occupations * part.levels.energy @ part.levels.bulk / grid.volumes
        density, slope = density + smooth, slope + grid.derivative(smooth)
        kinetic = kinetic + energy - part.potential * smooth
    pauli = kinetic - slope**2 / (8 * np.maximum(density, 1e-100))
    density, pauli = grid.interpolate(np.array([density, pauli]), r)
    filled = np.maximum(density, _VACUUM)
    uniform = 0.3 * (3 * np.pi**2 * electrons.problem.spins) ** (2 / 3) * filled ** (5 / 3)
    return np.where(density > _VACUUM, 1 / (1 + (pauli / uniform) ** 2), 0.0)


def shells(electrons: Electrons, part: Species) -> tuple[Floats, Floats]:
    """The outer radius of each shell, and the electrons inside that radius. The last is the sphere's.

    A shell ends at a minimum of the ELF or, in a hot atom, where it has fallen to the free electrons' value.
    """
    from scipy.signal import find_peaks

    grid = electrons.grid
    r = np.geomspace(0.02 * min(1 / electrons.problem.z, grid.radius), grid.radius, _RADII)
    elf = localisation(electrons, part, r)
    ends = list(find_peaks(-elf, prominence=_DIP)[0])
    start = ends[-1] if ends else 0
    peak = start + int(elf[start:].argmax())
    if elf[peak] > 2 * elf[-1] + _DIP:
        ends.append(peak + int(np.argmax(elf[peak:] < elf[-1] + 1e-3 * elf[peak])))
    radii = np.unique(np.append(r[ends], grid.radius))
    charge = part.band_charges.sum(axis=0) + part.continuum_charge
    inside = grid.interpolate(grid.enclosed(charge), radii)
    inside[-1] += part.layer_charge
    kept = np.append(inside[:-1] < inside[-1] - _TAIL, True)
    return radii[kept], inside[kept]


@kernel
def _moments(bands: Bands, positions: Floats, occupations: Floats) -> Floats:
    """The bands' n, n' and tau on the nodes."""
    equation = bands.equation
    moments, orbitals = np.zeros((3, len(equation.r))), np.empty((len(positions), 2, len(equation.r)))
    for b in range(len(bands.lower)):
        for k, norm in enumerate(fill_orbitals(bands, b, positions, orbitals)):
            share, orbital = occupations[b, k] / (4 * np.pi * norm), orbitals[k]
            kappa, energy = bands.kappa[b], bands.lower[b] + positions[k] * bands.width[b]
            for i in range(uint64(bands.extent[b, 0]), uint64(bands.extent[b, 1] + 1)):
                r, kinetic = equation.r[i], energy - equation.potential[i]
                x = orbital[0, i] / r
                slope = radial_slope(kappa, r, kinetic, equation.alpha2, orbital[0, i], orbital[1, i])
                moments[0, i] += share * x * x
                moments[1, i] += share * 2 * x * slope
                moments[2, i] += share * (slope**2 + centrifugal(kappa, r) * x * x) / 2
    return moments

"""The mean ionisation by each usual definition, and the lowering of the ionisation potentials.

The definitions are those that Callow, Kraisler and Cangi compare in Phys. Rev. Research 5, 013049 (2023).
"""

from dataclasses import replace

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.kohn_sham import Electrons, Species
from warmdense.atom.localisation import shells
from warmdense.atom.occupations import fermi
from warmdense.atom.pressure import ideal_density
from warmdense.atom.problem import Problem


def above_threshold(electrons: Electrons, part: Species, threshold: float) -> float:
    """Eq. 43: the electrons above the potential at the edge."""
    spectrum, continuum, semiclassical = part.spectrum, electrons.resolution.continuum, 0.0
    if continuum and continuum.window.start < threshold:
        levels = continuum.levels(electrons.grid, part.potential, threshold)
        states = (levels.bulk.sum(axis=1) + levels.layer) * (levels.energy > threshold)
        semiclassical = states @ fermi((levels.energy - part.mu) / spectrum.temperature)
        spectrum = replace(spectrum, capacity=np.append(part.bands.capacity, 0 * part.level_occupations))
    return semiclassical + spectrum.occupy(part.mu, threshold)[3]


def from_edge_density(problem: Problem, density: float) -> float:
    """The electrons of a sphere that is filled with the density at its edge."""
    return density * problem.volume


def from_chemical_potential(problem: Problem, mu: float) -> float:
    """The electrons of a free gas with this chemical potential, above the potential at the edge."""
    return ideal_density(mu, problem.temperature, problem.alpha2) * problem.volume / problem.spins


def outside_shells(electrons: Electrons, part: Species, free: float) -> float:
    """The electrons outside the ELF's bound shells: as many as leave the number nearest to `free`."""
    inside = np.append(0.0, shells(electrons, part)[1])
    outside = inside[-1] - inside
    return float(outside[np.abs(outside - free).argmin()])


def lowering(electrons: Electrons) -> Floats:
    """The potential [spin, node] above its value at the edge, less that of the same ion in a vacuum.

    Its mean over a bound orbital is the lowering of that level's ionisation potential, to first order.
    """
    grid, problem = electrons.grid, electrons.problem
    bound = np.array([_bound_charge(electrons, part) for part in electrons.species])
    xc = problem.xc.field(bound / grid.volumes, problem.temperature, grid)
    zero = np.array([[part.potential[-1]] for part in electrons.species])
    return electrons.screening - zero - grid.hartree(bound.sum(axis=0, keepdims=True)) - xc.potential


def _bound_charge(electrons: Electrons, part: Species) -> Floats:
    threshold, total = part.potential[-1], part.occupations.sum(axis=1)
    below = np.sum(part.occupations * (electrons.energies(part) < threshold), axis=1)
    charge = below / np.where(total > 0, total, 1) @ part.band_charges
    if part.levels:
        charge += part.level_occupations * (part.levels.energy < threshold) @ part.levels.bulk
    return np.maximum(charge, 0)

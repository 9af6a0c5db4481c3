"""One average atom, from the first guess to orbitals that have passed their checks."""

from dataclasses import replace

import numpy as np

from warmdense.atom.kohn_sham import Electrons
from warmdense.atom.mixing import Mixer
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import FREE_ATOM_BOHR, Estimate, choose_resolution
from warmdense.atom.scf import converge
from warmdense.atom.spin import polarise
from warmdense.atom.thomas_fermi import thomas_fermi
from warmdense.atom.xc import lda
from warmdense.errors import ConvergenceError

_HIGHEST_LEVEL = -0.07  # no free atom's electrons lie higher, though a Thomas-Fermi atom's reach zero


def solve(problem: Problem, refinement: float = 1.0) -> tuple[Electrons, Mixer]:
    """The numerics are chosen from a Thomas-Fermi atom, and again if the solution shows them too coarse."""
    r, charge, density, mu = thomas_fermi(float(problem.z), problem.radius, problem.temperature)
    xc = lda(density[None])[1][0]
    estimate = Estimate(r, charge - r * (xc - xc[-1]), mu, xc[-1])
    if problem.radius > FREE_ATOM_BOHR:
        estimate = replace(estimate, mu=min(mu, _HIGHEST_LEVEL))
    for _ in range(4):
        resolution = choose_resolution(problem, estimate, refinement)
        nodes = resolution.grid.r
        screening = (problem.z - np.interp(nodes, r, estimate.charge)) / nodes + estimate.zero
        settle = converge if problem.spins == 1 else polarise
        electrons, mixer = settle(problem, resolution, np.tile(screening, (problem.spins, 1)))
        empty = _first_empty(electrons)
        if resolution.continuum or empty + 9 * problem.temperature < resolution.top:
            return electrons, mixer
        estimate = replace(estimate, mu=empty)
    raise ConvergenceError("the cut-off in energy did not converge")


def _first_empty(electrons: Electrons) -> float:
    """The Fermi level or, in an insulator, the bottom of the conduction band, above v(R)."""
    energies = []
    for part in electrons.species:
        lower, width = part.spectrum.lower, part.spectrum.width
        energies.append(max(lower[lower + width > part.mu].min(), part.mu) - part.potential[-1])
    return float(max(energies))

"""One average atom, from the first guess to orbitals that have passed their checks."""

import numpy as np

from warmdense.atom import pressure
from warmdense.atom.kohn_sham import Electrons
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import Estimate, choose_resolution
from warmdense.atom.scf import Mixer, converge
from warmdense.atom.thomas_fermi import thomas_fermi
from warmdense.atom.xc import lda
from warmdense.errors import ConvergenceError


def solve(problem: Problem, refinement: float = 1.0) -> tuple[Electrons, Mixer]:
    """The numerics are chosen from a Thomas-Fermi atom, and again if the solution shows them too coarse."""
    r, charge, density, mu = thomas_fermi(float(problem.z), problem.radius, problem.temperature)
    estimate = Estimate(r, charge, mu)
    for _ in range(4):
        resolution = choose_resolution(problem, estimate, refinement)
        nodes = resolution.basis.r
        xc = lda(np.interp(nodes, r, density * r**1.5) / nodes**1.5)[1]
        screening = estimate.potential(nodes) + problem.z / nodes + xc
        electrons, mixer = converge(problem, resolution, screening, mu + xc[-1])
        empty = _first_empty(electrons)
        if not resolution.continuum and empty + 9 * problem.temperature > resolution.top:
            estimate = Estimate(r, charge, empty)
        elif virial_defect(electrons) > 2e-5:
            refinement *= 1.2
        else:
            return electrons, mixer
    raise ConvergenceError("the basis did not converge")


def _first_empty(electrons: Electrons) -> float:
    """The Fermi level or, in an insulator, the bottom of the conduction band, above v(R)."""
    lower, width = electrons.spectrum.lower, electrons.spectrum.width
    return float(max(lower[lower + width > electrons.mu].min(), electrons.mu) - electrons.potential[-1])


def virial_defect(electrons: Electrons) -> float:
    """How far 2 K1 - integral of n r v' is from its value at the edge, relative to the energies' size.

    Exact orbitals in any potential make the two equal, so the defect measures the basis alone.
    """
    problem, basis, edge = electrons.problem, electrons.basis, electrons.band_edge_sums
    charge = electrons.quantum_charge
    band_energy = np.vdot(electrons.band_occupations, electrons.energies[: len(electrons.bands.lower)])
    kinetic = band_energy - charge @ electrons.potential
    virial = charge @ (electrons.screening_virial + problem.z / basis.r)
    surface = 3 * problem.volume * pressure.virial_t(edge, basis.radius, 0.0)
    return float(abs(2 * kinetic - virial - surface) / (kinetic + problem.z * problem.temperature))

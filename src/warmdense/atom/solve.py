"""One average atom, from the first guess to converged orbitals."""

import numpy as np

from warmdense.atom.kohn_sham import Electrons
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import Estimate, choose_resolution
from warmdense.atom.scf import Mixer, converge
from warmdense.atom.thomas_fermi import thomas_fermi
from warmdense.atom.xc import lda


def solve(problem: Problem, refinement: float = 1.0) -> tuple[Electrons, Mixer]:
    r, charge, density, mu = thomas_fermi(float(problem.z), problem.radius, problem.temperature)
    estimate = Estimate(r, charge, mu)
    resolution = choose_resolution(problem, estimate, refinement)
    nodes = resolution.basis.r
    charge = np.interp(nodes, r, density * r**1.5) / nodes**1.5 * resolution.basis.volumes
    xc = lda(charge / resolution.basis.volumes)[1]
    return converge(problem, resolution, estimate.potential(nodes) + problem.z / nodes + xc, mu + xc[-1])

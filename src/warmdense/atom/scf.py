"""The self-consistent field."""

from dataclasses import replace

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.kohn_sham import Electrons, occupy
from warmdense.atom.mixing import Mixer
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import Resolution
from warmdense.errors import ConvergenceError


def size_of(electrons: Electrons, residual: Floats) -> float:
    """The root mean square over the electrons."""
    return float(np.sqrt(np.vdot(np.abs(electrons.charge), residual**2) / electrons.problem.z))


def iterate(
    electrons: Electrons,
    mixer: Mixer,
    limit: int,
    tolerance: float | None = None,
    target: Floats | float = 0.0,
) -> Electrons | None:
    """Mix until the residual is within `tolerance` of `target`; None if `limit` passes do not get there."""
    runaway = 1 + 100 * size_of(electrons, electrons.residual - target)
    for _ in range(limit):
        residual = electrons.residual - target
        size = size_of(electrons, residual)
        if size < (tolerance or electrons.tolerance):
            return electrons
        if not size < runaway:
            break
        step = mixer.step(electrons, residual)
        try:
            following = occupy(electrons.problem, electrons.resolution, electrons.screening + step, electrons)
        except ConvergenceError:  # the step was so wild that the grid cannot follow the orbitals
            break
        mixer.remember(step, following.residual - electrons.residual)
        electrons = following
    return None


def converge(problem: Problem, resolution: Resolution, screening: Floats) -> tuple[Electrons, Mixer]:
    """The self-consistent electrons, and the mixer with what it has learnt about them."""
    mixer = Mixer()
    electrons = iterate(occupy(problem, resolution, screening), mixer, 30)
    return (electrons, mixer) if electrons else _anneal(problem, resolution, screening)


def _anneal(problem: Problem, resolution: Resolution, screening: Floats) -> tuple[Electrons, Mixer]:
    """Cool step by step, for when shells that compete for electrons make the direct path oscillate."""
    temperature = max(0.1, 4 * problem.temperature)
    reached, factor = None, 3.0
    for _ in range(30 if problem.temperature < 0.1 else 3):
        warm = replace(problem, temperature=temperature)
        final = temperature == problem.temperature
        mixer = Mixer(damping=0.5)
        electrons = iterate(
            occupy(warm, resolution, screening), mixer, 40, None if final else 0.01 * temperature
        )
        if electrons and final:
            return electrons, mixer
        if electrons:
            reached, screening = temperature, electrons.screening
        elif reached:
            factor = np.sqrt(factor)
        temperature = max(reached / factor, problem.temperature) if reached else 3 * temperature
    raise ConvergenceError("the self-consistent field did not converge")

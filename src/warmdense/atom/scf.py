"""The self-consistent field."""

from dataclasses import dataclass, field, replace

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.kohn_sham import Electrons, occupy
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import Resolution
from warmdense.errors import ConvergenceError


@dataclass
class Mixer:
    """Anderson's mixing, on top of a Newton step that knows how electrons move between bands.

    That transfer grows as 1/T and is what makes a cold open shell stiff. What is left, the polarisation of
    the orbitals, is mild, and the history takes care of it.
    """

    damping: float = 0.7
    depth: int = 6
    steps: list[Floats] = field(default_factory=list)
    changes: list[Floats] = field(default_factory=list)

    def remember(self, step: Floats, change: Floats) -> None:
        """Record that this step in the potential made this change in the residual."""
        self.steps = [*self.steps[1 - self.depth :], step]
        self.changes = [*self.changes[1 - self.depth :], change]

    def step(self, electrons: Electrons, residual: Floats) -> Floats:
        shapes, response = electrons.shapes, electrons.response
        total = response.sum()
        centred = shapes - response @ shapes / (total + 1e-300)
        dielectric = electrons.basis.coulomb @ (centred.T * response @ centred)
        dielectric[np.diag_indices_from(dielectric)] += 1
        screened = np.linalg.solve(dielectric, np.array([residual, *self.changes]).T)
        if not self.steps:
            return self.damping * screened[:, 0]
        weighted = screened * np.sqrt(np.abs(electrons.charge))[:, None]
        scale = 1 / (np.linalg.norm(weighted[:, 1:], axis=0) + 1e-300)
        mix = scale * np.linalg.lstsq(weighted[:, 1:] * scale, weighted[:, 0], rcond=1e-6)[0]
        return self.damping * (screened[:, 0] - screened[:, 1:] @ mix) - mix @ np.array(self.steps)


def size_of(electrons: Electrons, residual: Floats) -> float:
    """The root mean square over the electrons."""
    return float(np.sqrt(np.abs(electrons.charge) @ residual**2 / electrons.problem.z))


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
        following = occupy(electrons.problem, electrons.resolution, electrons.screening + step, electrons.mu)
        mixer.remember(step, following.residual - electrons.residual)
        electrons = following
    return None


def converge(
    problem: Problem, resolution: Resolution, screening: Floats, mu: float
) -> tuple[Electrons, Mixer]:
    """The self-consistent electrons, and the mixer with what it has learnt about them."""
    mixer = Mixer()
    electrons = iterate(occupy(problem, resolution, screening, mu), mixer, 30)
    return (electrons, mixer) if electrons else _anneal(problem, resolution, screening, mu)


def _anneal(
    problem: Problem, resolution: Resolution, screening: Floats, mu: float
) -> tuple[Electrons, Mixer]:
    """Cool step by step, for when shells that compete for electrons make the direct path oscillate."""
    temperature = max(0.1, 4 * problem.temperature)
    reached, factor = None, 3.0
    for _ in range(30):
        warm = replace(problem, temperature=temperature)
        final = temperature == problem.temperature
        mixer = Mixer(damping=0.5)
        electrons = iterate(
            occupy(warm, resolution, screening, mu), mixer, 40, None if final else 0.01 * temperature
        )
        if electrons and final:
            return electrons, mixer
        if electrons:
            reached, screening, mu = temperature, electrons.screening, electrons.mu
        elif reached:
            factor = np.sqrt(factor)
        temperature = max(reached / factor, problem.temperature) if reached else 3 * temperature
    raise ConvergenceError("the self-consistent field did not converge")

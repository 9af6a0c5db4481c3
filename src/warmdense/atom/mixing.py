"""The step from one potential to the next.

It is Anderson's mixing, on top of a Newton step that knows how electrons move between bands. That transfer
grows as 1/T and is what makes a cold open shell stiff. What is left, the polarisation of the orbitals, is
mild, and the history takes care of it.
"""

from dataclasses import dataclass, field

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.kohn_sham import Electrons, Species
from warmdense.atom.radial.equation import kernel

_SHELL = 0.2  # bands whose mean radii differ by less than this part move electrons as one


@dataclass
class Mixer:
    damping: float = 1.0
    depth: int = 6
    steps: list[Floats] = field(default_factory=list)
    changes: list[Floats] = field(default_factory=list)

    def remember(self, step: Floats, change: Floats) -> None:
        """Record that this step in the potential made this change in the residual."""
        self.steps = [*self.steps[1 - self.depth :], step]
        self.changes = [*self.changes[1 - self.depth :], change]

    def step(self, electrons: Electrons, residual: Floats) -> Floats:
        screened = _screen(electrons, np.array([residual, *self.changes]))
        if not self.steps:
            return self.damping * screened[0]
        rows, steps = screened.reshape(len(screened), -1), np.array(self.steps).reshape(len(self.steps), -1)
        return _anderson(rows, steps, electrons.charge.ravel(), self.damping).reshape(residual.shape)


def _screen(electrons: Electrons, residuals: Floats) -> Floats:
    """Solve (1 + Coulomb x response) y = residual [any, spin, node], in the space of the shells."""
    grid, problem = electrons.grid, electrons.problem
    shells = [
        _shells(grid.r, part.band_charges, part.response, _local_response(part, problem.temperature))
        for part in electrons.species
    ]
    shapes, response = shells[0] if problem.spins == 1 else map(np.concatenate, zip(*shells, strict=True))
    up = len(shells[0][1])
    return _woodbury(residuals, shapes, grid.hartree(shapes), response, up, problem.moment is not None)


def _local_response(part: Species, temperature: float) -> Floats:
    """dN/dmu of the continuum at each node."""
    f = part.level_occupations
    return f * (1 - f) / temperature @ part.levels.bulk if part.levels else part.continuum_charge


@kernel
def _shells(r: Floats, band_charges: Floats, response: Floats, local: Floats) -> tuple[Floats, Floats]:
    """The shape [shell, node] and dN/dmu of each shell that responds at all."""
    count = int(np.log(r[-1] / r[0]) / _SHELL) + 1
    shapes, totals = np.zeros((count, len(r))), np.zeros(count)
    for b in range(len(response)):
        electrons = inverse = 0.0
        for i in range(len(r)):
            electrons, inverse = electrons + band_charges[b, i], inverse + band_charges[b, i] / r[i]
        if electrons > 0 and inverse > 0 and response[b] > 1e-9:
            shell = min(max(int(np.log(r[-1] * inverse / electrons) / _SHELL), 0), count - 1)
            totals[shell] += response[b]
            for i in range(len(r)):
                shapes[shell, i] += response[b] / electrons * band_charges[b, i]
    for i in range(len(r)):
        if local[i] > 1e-5 * r[i]:
            shell = int(np.log(r[-1] / r[i]) / _SHELL)
            shapes[shell, i] += local[i]
            totals[shell] += local[i]
    kept = 0
    for shell in range(count):
        if totals[shell] * np.exp(_SHELL * shell) > 2e-3 * r[-1]:
            totals[kept] = totals[shell]
            for i in range(len(r)):
                shapes[kept, i] = shapes[shell, i] / totals[kept]
            kept += 1
    return shapes[:kept], totals[:kept]


@kernel
def _woodbury(
    residuals: Floats, shapes: Floats, potentials: Floats, response: Floats, up: int, apart: bool
) -> Floats:
    """The first `up` shells have the first spin. If the spins are `apart`, each keeps its electrons."""
    count, (rows, _, size) = len(response), residuals.shape
    if count == 0:
        return residuals
    transfer, felt = np.zeros((count, count)), np.zeros((count, rows))
    for a in range(count):
        start, stop = (0, count) if not apart else (0, up) if a < up else (up, count)
        total = response[start:stop].sum()
        for b in range(start, stop):
            transfer[a, b] = response[a] * ((a == b) - response[b] / total)
        for row in range(rows):
            residual, shift = residuals[row, int(a >= up)], 0.0
            for i in range(size):
                shift += shapes[a, i] * residual[i]
            felt[a, row] = shift
    dielectric = transfer @ (shapes @ potentials.T)
    for a in range(count):
        dielectric[a, a] += 1
    induced, screened = np.linalg.solve(dielectric, transfer @ felt).T @ potentials, residuals.copy()
    for row in range(rows):
        for spin in range(residuals.shape[1]):
            for i in range(size):
                screened[row, spin, i] -= induced[row, i]
    return screened


@kernel
def _anderson(screened: Floats, steps: Floats, charge: Floats, damping: float) -> Floats:
    """`screened` has the residual, then the changes that the earlier steps made in it."""
    count, size = steps.shape
    gram, target = np.zeros((count, count)), np.zeros((count, 1))
    for a in range(count):
        for b in range(a + 2):
            product = 0.0
            for i in range(size):
                product += abs(charge[i]) * screened[a + 1, i] * screened[b, i]
            if b == 0:
                target[a, 0] = product
            else:
                gram[a, b - 1] = gram[b - 1, a] = product
        gram[a, a] = gram[a, a] * (1 + 1e-11) + 1e-300
    mix, step = np.linalg.solve(gram, target), np.empty(size)
    for i in range(size):
        step[i] = damping * screened[0, i]
    for a in range(count):
        for i in range(size):
            step[i] -= mix[a, 0] * (damping * screened[a + 1, i] + steps[a, i])
    return step

"""High-energy states, treated semiclassically.

A hot, dilute atom has millions of occupied bands. A smooth window in energy hands them over to the
Thomas-Fermi density of states; being smooth, it leaves no shell oscillation behind. The boundary condition
is still felt at any energy, in a layer at the edge that thins only as (kR)^(-1/3). That layer is taken from
free electrons in a sphere, where it depends on kR alone.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.polynomial.legendre import leggauss

from warmdense.arrays import Floats
from warmdense.atom.basis import Basis
from warmdense.atom.edge import EdgeSums

# Free electrons in a sphere, relative to the uniform gas, in powers of (kR)^(-1/3). The columns are the
# number of states and the sums of X^2, X X' / k and X'^2 / k^2. The bands' limits at infinite kR are exact;
# their other coefficients are least-squares fits to the smoothed spectrum for kR from 13 to 210, good to
# 1e-5.
FREE_SPHERE = {
    "bands": np.array(
        [
            [1.0, 1.0, -0.360851, 1 / 3],
            [0.0, -0.507484, -0.000019, 0.007741],
            [0.0, -0.117589, 0.208689, -0.147757],
            [0.0, -0.127040, -0.301982, 0.180270],
            [0.0, 0.187825, 0.246885, -0.087386],
            [-0.010549, 0.0, 0.0, 0.0],
            [-0.996822, 0.0, 0.0, 0.0],
            [0.622682, 0.0, 0.0, 0.0],
        ]
    ),
    "neumann": np.zeros((7, 4)),
    "dirichlet": np.zeros((7, 4)),
}
FREE_SPHERE["neumann"][::3, :2] = [[1, 2], [3 * np.pi / 4, np.pi / 2], [1, 0.9305]]
FREE_SPHERE["dirichlet"][::3, ::3] = [[1, 2 / 3], [-3 * np.pi / 4, -np.pi / 2], [1, 2 / 3]]

_WINDOW_RULE, _TAIL_RULE = leggauss(24), leggauss(8)


@dataclass(frozen=True)
class Window:
    """Below `start` all states are solved for, and above `stop` none is."""

    start: float
    stop: float

    def quantum_share(self, energy: Floats) -> Floats:
        """A step that is close to an error function, but reaches 1 and 0 exactly."""
        x = np.clip((2 * energy - self.start - self.stop) / (self.stop - self.start), -1 + 1e-9, 1 - 1e-9)
        return 0.5 - 0.5 * np.tanh(2.6 * x / np.sqrt(1 - x * x))


@dataclass(frozen=True)
class Continuum:
    """The states above a window, as levels on the nodes of a quadrature in energy."""

    window: Window
    temperature: float
    boundary: str

    @cached_property
    def levels(self) -> tuple[Floats, Floats]:
        """Energies, and the weight of each less its quantum share."""
        ends = [self.window.stop]
        while ends[-1] < self.window.stop + 30 * self.temperature:
            ends.append(ends[-1] + min(5 * ends[-1], 10 * self.temperature))
        panels = [(self.window.start, self.window.stop, _WINDOW_RULE)]
        panels += [(low, high, _TAIL_RULE) for low, high in pairwise(ends)]
        energy = np.concatenate([(a + b + (b - a) * x) / 2 for a, b, (x, _) in panels])
        weight = np.concatenate([(b - a) / 2 * w for a, b, (_, w) in panels])
        return energy, weight * (1 - self.window.quantum_share(energy))

    def states(self, basis: Basis, potential: Floats) -> tuple[Floats, Floats]:
        """The states of each level at each node, and the extra states in the layer at the edge."""
        energy, weight = self.levels
        wavenumber = np.sqrt(2 * np.maximum(energy[:, None] - potential, 0))
        bulk = wavenumber * (weight[:, None] / np.pi**2 * basis.volumes)
        _, uniform, ratios = self._free(basis.radius, potential[-1])
        layer = uniform * (ratios[0] - 1) * (4 * np.pi / 3 * basis.radius**3)
        return bulk, np.maximum(layer, -0.5 * bulk.sum(axis=1))  # early potentials can push the bulk out

    def edge_sums(self, radius: float, edge_potential: float, occupation: Floats) -> EdgeSums:
        k, uniform, (count, density, mixed, radial) = self._free(radius, edge_potential)
        n = uniform * occupation
        angular = radial + mixed / (k * radius) + density - 2 / 3 * count  # from the orbitals' norm
        flux = n * k**2
        return EdgeSums(
            n @ density, (n * k) @ mixed, flux @ radial, flux @ density, flux @ angular, flux @ count / 3
        )

    def _free(self, radius: float, edge_potential: float) -> tuple[Floats, Floats, Floats]:
        energy, weight = self.levels
        k = np.sqrt(2 * np.maximum(energy - edge_potential, 0.5 / radius**2))
        series = FREE_SPHERE[self.boundary]
        return k, weight * k / np.pi**2, (np.vander((k * radius) ** (-1 / 3), len(series), True) @ series).T

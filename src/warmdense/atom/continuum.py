"""High-energy states, treated semiclassically.

A hot, dilute atom has millions of occupied bands. A smooth window in energy hands them over to the
Thomas-Fermi density of states, p (1 + (e - v) / c^2) / pi^2; being smooth, it leaves no shell oscillation
behind. The boundary condition is still felt at any energy, in a layer at the edge that thins only as
(kR)^(-1/3). That layer is taken from free electrons in a sphere, where it depends on kR alone.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.polynomial.legendre import leggauss, legvander

from warmdense.arrays import Floats
from warmdense.atom.edge import EdgeSums
from warmdense.atom.problem import Problem
from warmdense.atom.radial.equation import (
    Values,
    kernel,
    kinetic_energy,
    lorentz_factor,
    mass,
    momentum_squared,
)
from warmdense.atom.radial.grid import Grid
from warmdense.materials import sphere_volume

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
_BOUND_NODES, _LOCAL_NODES, _LOCAL_WEIGHTS = _TAIL_RULE[0], *leggauss(20)
_LAGRANGE = np.linalg.inv(legvander(_BOUND_NODES, len(_BOUND_NODES) - 1)).T


class Window(NamedTuple):
    """Below `start` all states are solved for, and above `stop` none is."""

    start: float
    stop: float


@register_jitable
def quantum_share(window: Window, energy: Values) -> Values:
    """A step that is close to an error function, but reaches 1 and 0 exactly."""
    x = (2 * energy - window.start - window.stop) / (window.stop - window.start)
    return 0.5 - 0.5 * np.tanh(2.6 * x / np.sqrt(np.maximum(1 - x * x, 1e-9)))


@register_jitable
def density_of_states(kinetic: Values, alpha2: float) -> Values:
    """Of free electrons, per volume and with both spins."""
    return (
        np.sqrt(np.maximum(momentum_squared(kinetic, alpha2), 0.0))
        * lorentz_factor(kinetic, alpha2)
        / np.pi**2
    )


@dataclass(frozen=True)
class Levels:
    """The continuum in one potential, on the nodes of a quadrature in energy. The bound levels come last."""

    energy: Floats
    bulk: Floats  # states [level, node]
    layer: Floats  # the extra states at the edge
    kinetic: Floats  # of the free levels, at the edge
    uniform: Floats  # their states per volume there
    ratios: Floats  # FREE_SPHERE at their kR

    def edge_sums(self, problem: Problem, occupation: Floats) -> EdgeSums:
        kinetic, alpha2, (count, value, mixed, radial) = self.kinetic, problem.alpha2, self.ratios
        n, k = self.uniform * occupation[: len(kinetic)], np.sqrt(momentum_squared(kinetic, alpha2))
        angular = radial + mixed / (k * problem.radius) + value - 2 / 3 * count  # from the orbitals' norm
        large = mass(kinetic, alpha2) / lorentz_factor(kinetic, alpha2)  # that component's part of the norm
        density = large * value + (1 - large) * (radial + angular)
        flux = n * k**2 / lorentz_factor(kinetic, alpha2)
        return EdgeSums(
            n @ density, (n * k) @ mixed, flux @ radial, flux @ value, flux @ angular, flux @ count / 3
        )


@dataclass(frozen=True)
class Continuum:
    """The states above a window. In a thin plasma the window lies among the bound states, below zero."""

    window: Window
    problem: Problem

    @cached_property
    def _rule(self) -> tuple[Floats, Floats]:
        """Energies and weights, on panels in the square root of the energy."""
        temperature, (start, stop) = self.problem.temperature, self.window
        ends = [stop] if start > 0 else [0.0, 0.3 * temperature]
        while ends[-1] < ends[0] + 30 * temperature:
            ends.append(ends[-1] + min(6 * ends[-1], 15 * temperature))
        panels = [(start**0.5, stop**0.5, _WINDOW_RULE)] if start > 0 else []
        panels += [(low**0.5, high**0.5, _TAIL_RULE) for low, high in pairwise(ends)]
        root = np.concatenate([(a + b + (b - a) * x) / 2 for a, b, (x, _) in panels])
        return root**2, root * np.concatenate([(b - a) * w for a, b, (_, w) in panels])

    def levels(self, grid: Grid, potential: Floats, threshold: float | None = None) -> Levels:
        """No panel of the quadrature crosses `threshold`, which is by default the potential at the edge."""
        problem, (energy, weight) = self.problem, self._rule
        threshold = potential[-1] if threshold is None else threshold
        if self.window.start < 0:
            energy = energy + threshold
        weight = weight * (1 - quantum_share(self.window, energy)) / problem.spins
        bulk = _free_states(energy, weight, potential, grid.volumes, problem.alpha2)
        kinetic = np.maximum(energy - potential[-1], kinetic_energy(1 / grid.radius, problem.alpha2))
        uniform, series = weight * density_of_states(kinetic, problem.alpha2), FREE_SPHERE[problem.boundary]
        inverse_root = (momentum_squared(kinetic, problem.alpha2) * grid.radius**2) ** (-1 / 6)
        ratios = (np.vander(inverse_root, len(series), True) @ series).T
        layer = uniform * (ratios[0] - 1) * sphere_volume(grid.radius)
        layer = np.maximum(layer, -0.5 * bulk.sum(axis=1))  # early potentials can push the bulk out
        if self.window.start < min(threshold, 0):
            below, states = _bound_states(self.window, threshold, potential, problem.alpha2)
            energy, layer = np.concatenate([energy, below]), np.concatenate([layer, 0 * below])
            bulk = np.concatenate([bulk, states * (grid.volumes / problem.spins)])
        return Levels(energy, bulk, layer, kinetic, uniform, ratios)


@kernel
def _free_states(energy: Floats, weight: Floats, potential: Floats, volumes: Floats, alpha2: float) -> Floats:
    states = np.empty((len(energy), len(potential)))
    for j in range(len(energy)):
        for i in range(len(potential)):
            states[j, i] = weight[j] * volumes[i] * density_of_states(energy[j] - potential[i], alpha2)
    return states


@kernel
def _bound_states(
    window: Window, threshold: float, potential: Floats, alpha2: float
) -> tuple[Floats, Floats]:
    """Levels from the window's start to `threshold`, and their states per volume [level, node].

    The density of states starts as a square root at e = v(r), which no rule shared by all r can follow. So
    each r has a rule of its own, and the Fermi function is interpolated to it from the shared levels.
    """
    count, middle, half = len(_BOUND_NODES), (threshold + window.start) / 2, (threshold - window.start) / 2
    moments = np.zeros((count, len(potential)))
    for i, v in enumerate(potential):
        low, high = np.sqrt(max(window.start - v, 0.0)), np.sqrt(max(threshold - v, 0.0))
        for p in range(len(_LOCAL_NODES) if high > low else 0):
            root = (low + high + (high - low) * _LOCAL_NODES[p]) / 2
            energy = v + root**2
            weight = (high - low) * root * _LOCAL_WEIGHTS[p] * density_of_states(root**2, alpha2)
            if energy < window.stop:
                weight *= 1 - quantum_share(window, energy)
            x, before, legendre = (energy - middle) / half, 0.0, weight
            for k in range(count):
                moments[k, i] += legendre
                before, legendre = legendre, ((2 * k + 1) * x * legendre - k * before) * (1 / (k + 1))
    return middle + half * _BOUND_NODES, _LAGRANGE @ moments

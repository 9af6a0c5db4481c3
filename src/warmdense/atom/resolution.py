"""How the solver picks its basis, its angular momenta and where the semiclassical states take over.

Each follows from an estimate of the potential and of mu. The constants were set by comparing with finer
solutions over the whole range; `benchmarks/atom_range.py` repeats that comparison.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.bands import Channels
from warmdense.atom.basis import Basis, stretched
from warmdense.atom.continuum import Continuum, Window
from warmdense.atom.occupations import fermi
from warmdense.atom.problem import Problem

_EXACT_CHANNELS = 5
_HIGHEST_KR = 130.0  # of a window's centre; the cost grows as its cube
_EXCHANGE_ERROR = {"bands": 0.006, "dirichlet": 0.05, "neumann": 0.3}
_T = np.sin(np.linspace(0.002, 1.5, 30)) ** 2
_STRETCHES = np.array([0.01, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6])[:, None]
_STEPS = np.linspace(0, 1, 120)


@dataclass(frozen=True)
class Estimate:
    """A potential, as the charge -r v(r) with v(R) = 0, and mu on the same scale."""

    r: Floats
    charge: Floats
    mu: float

    def potential(self, r: Floats) -> Floats:
        return -np.interp(r, self.r, self.charge) / r


@dataclass(frozen=True)
class Resolution:
    """`top` is the highest energy that the basis resolves, above the potential at the edge."""

    basis: Basis
    channels: Channels
    continuum: Continuum | None
    top: float
    band_nodes: int
    precision: float  # of the potential, relative to the free electrons' energy


def choose_resolution(problem: Problem, estimate: Estimate, refinement: float = 1.0) -> Resolution:
    """Numerics that converge this problem. A `refinement` above 1 tightens every one of them."""
    top, window = _energy_range(problem, estimate, refinement)
    basis = _basis(problem, estimate, top, refinement)
    return Resolution(
        basis,
        _channels(basis, estimate.potential(basis.r), top, refinement),
        Continuum(window, problem.temperature, problem.boundary) if window else None,
        top,
        round(8 * refinement),
        1e-5 / refinement**4,
    )


def _energy_range(problem: Problem, estimate: Estimate, refinement: float) -> tuple[float, Window | None]:
    """The cheaper of a plain cut-off where the states are empty, and a window where they are nearly free."""
    radius, temperature, mu = problem.radius, problem.temperature, estimate.mu
    filled = 1.2 * max(mu, 0) + 6 * refinement**2 / radius**2
    k = np.sqrt(2 * (filled + 40 * temperature)) * _STEPS[1:] ** 2
    energy = k**2 / 2
    electrons = k**2 * np.gradient(k) / np.pi**2 * problem.volume * fermi((energy - mu) / temperature)
    pressure = electrons * k**2 / 3
    pressure /= pressure.sum() + temperature

    def beyond(errors: Floats, limit: float) -> float:
        """The lowest energy above which the errors sum to less than the limit."""
        return float(np.interp(-np.log(limit), -np.log(np.cumsum(errors[::-1])[::-1] + 1e-300), energy))

    cut_off = max(beyond(pressure, 3e-6 / refinement**6), 10 * temperature) + filled - max(mu, 0)

    # What the semiclassical states leave out: the field and the exchange in the layer at the edge, and the
    # quantum correction near the nucleus.
    free = max(electrons.sum(), 1.0)
    exchange = (free / problem.volume) ** (1 / 3) / temperature
    layer = (
        0.2 * free / (radius**2 * energy * k)
        + (0.3 if problem.xc.uses_gradient else _EXCHANGE_ERROR[problem.boundary]) * exchange
    )
    nucleus = (
        electrons / (free * temperature + 0.1 * problem.z ** (7 / 3)) * problem.z / (problem.volume * k**2)
    )
    centre = beyond(pressure * layer + 10 * nucleus * np.maximum(1, problem.z / k), 1.5e-4 / refinement**2)
    centre = min(centre, (_HIGHEST_KR * refinement / radius) ** 2 / 2)

    # The window spans several level spacings, which the ion's field widens, and lies above the filled states.
    def half_width(centre: float) -> float:
        spacing = np.sqrt(2 * centre * radius**2 + 4 * free * radius) / radius**2
        return 5 * refinement * spacing + 0.3 * centre

    for _ in range(8):
        centre = max(centre, filled + half_width(centre))
    window = Window(max(centre - half_width(centre), filled), centre + half_width(centre))
    top = window.stop - 0.1 * (window.stop - window.start)
    return (top, window) if top < cut_off else (cut_off, None)


def _basis(problem: Problem, estimate: Estimate, top: float, refinement: float) -> Basis:
    """The map that needs the fewest nodes to follow the local wavelength everywhere."""
    r, slope = stretched(_T, problem.radius, _STRETCHES)
    wavenumber = np.sqrt(2 * (1.3 * top - 5.5 * np.minimum(estimate.potential(r), 0)))
    nodes = (wavenumber * slope * np.sqrt(_T * (1 - _T))).max(axis=1) + 1.5 * _STRETCHES[:, 0]
    best = nodes.argmin()
    # The core's energy must be right to a small part of T, or differences of E show each change of basis.
    margin = 10 + 1.2 * max(np.log(problem.z ** (7 / 3) / problem.temperature) - 4, 0)
    refinement *= 1.6 if problem.xc.uses_gradient else 1  # its potential is rougher
    return Basis(problem.radius, int(refinement * (nodes[best] + margin)), float(_STRETCHES[best, 0]))


def _channels(basis: Basis, potential: Floats, top: float, refinement: float) -> Channels:
    """Every l that has a state below `top`; the sum over the high ones is smooth, so it is sampled."""
    count = int(np.sqrt(2 * ((top - potential) * basis.r**2).max() + 0.25) + 0.5) + 1
    l, weights = np.arange(count, dtype=float), np.ones(count)
    exact = round(_EXACT_CHANNELS * refinement)
    samples = int(refinement**2 * (1 + 2.2 * np.sqrt(max(count - exact, 0))))
    if exact + samples < count:
        offsets, shares = _sum_rule(count - exact, samples)
        l, weights = np.concatenate([l[:exact], exact + offsets]), np.concatenate([weights[:exact], shares])

    # Nodes deep inside the centrifugal barrier hold no amplitude.
    barrier = potential + (l * (l + 1))[:, None] / (2 * basis.r**2) - top
    inside = np.logical_and.accumulate(barrier > 0, axis=1)
    decay = np.cumsum((np.sqrt(2 * barrier * inside + 0.0) * basis.weights)[:, ::-1], axis=1)[:, ::-1]
    first = np.clip((decay > 9 * refinement).sum(axis=1) - 1, 0, basis.size - 8)
    return Channels(l, 2 * (2 * l + 1) * weights, first)


@lru_cache(maxsize=256)
def _sum_rule(terms: int, samples: int) -> tuple[Floats, Floats]:
    """Gauss's rule for a sum over 0, 1, ..., terms - 1: the zeros and weights of Gram's polynomials."""
    k = np.arange(1, samples)
    nodes, vectors = np.linalg.eigh(np.diag(k / 2 * np.sqrt((terms**2 - k**2) / (4 * k**2 - 1)), -1))
    return nodes + (terms - 1) / 2, terms * vectors[0] ** 2

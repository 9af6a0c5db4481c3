"""How the solver picks its grid, its angular momenta and where the semiclassical states take over.

Each follows from an estimate of the potential and of mu. The constants were set by comparing with finer
solutions over the whole range; `benchmarks/atom_range.py` repeats that comparison.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.bands import Channels
from warmdense.atom.continuum import Continuum, Window
from warmdense.atom.occupations import band_rule, fermi
from warmdense.atom.problem import Problem
from warmdense.atom.radial.equation import kernel, momentum_squared
from warmdense.atom.radial.grid import Grid, Spacing

FREE_ATOM_BOHR = 20.0  # in a larger sphere a cold atom is all but free

_EXACT_CHANNELS = 5
_HIGHEST_KR = 130.0  # of a window's centre
_EXCHANGE_ERROR = {"bands": 0.006, "dirichlet": 0.05, "neumann": 0.3}
_FEWEST_STATES = {"bands": 400, "dirichlet": 2e4, "neumann": 2e4}  # thermal ones, for each of Z + 25
_STEPS = np.linspace(0, 1, 120)[1:]
_WIDTHS = np.gradient(_STEPS**2)
_LOG_STEP = 0.18  # near the nucleus, in ln r
_PHASE_STEP = 0.8  # of the fastest orbital, in radians


@dataclass(frozen=True)
class Estimate:
    """A potential, as the charge -r v(r) with v(R) = 0, and mu on the same scale; `zero` is the true v(R)."""

    r: Floats
    charge: Floats
    mu: float
    zero: float


@dataclass(frozen=True)
class Resolution:
    """`top` is the highest energy that the grid resolves, above the potential at the edge.

    `positions` says where in a band each of its orbitals lies, from 0 at its lower edge to 1 at its upper.
    """

    grid: Grid
    channels: Channels
    continuum: Continuum | None
    top: float
    positions: Floats
    precision: float  # of the potential, relative to the free electrons' energy
    mu: float  # a first guess


def choose_resolution(problem: Problem, estimate: Estimate, refinement: float = 1.0) -> Resolution:
    """Numerics that converge this problem. A `refinement` above 1 tightens every one of them."""
    window = _bound_window(problem, estimate, refinement)
    if window:
        top = window.stop - estimate.zero
    else:
        top, window = _energy_range(problem, estimate, refinement)
    positions = np.array([float(problem.boundary == "dirichlet")])
    if problem.boundary == "bands":
        positions = band_rule(round(_band_nodes(problem, window) * refinement))[0]
    return Resolution(
        _grid(problem, estimate, top, refinement),
        _channels(problem, estimate, top, refinement),
        Continuum(window, problem) if window else None,
        top,
        positions,
        1e-5 / refinement**4,
        estimate.mu + estimate.zero,
    )


def _band_nodes(problem: Problem, window: Window | None) -> int:
    """Orbitals change quickly across a band that holds a resonance, but few of a hot atom's electrons do."""
    if window is None:
        return 6
    return 4 if problem.temperature * problem.radius**2 > 100 else 8


def _bound_window(problem: Problem, estimate: Estimate, refinement: float) -> Window | None:
    """A window among the bound states, if the plasma is thin enough for one.

    The semiclassical count is then out by a few states, so their occupation must be small beside the number
    of free electrons. That ratio is exp(-e / T) over the number of thermal states in the sphere.
    """
    temperature = problem.temperature
    states = 2 * problem.volume * (temperature / (2 * np.pi)) ** 1.5
    fewest = _FEWEST_STATES[problem.boundary] * (problem.z + 25) * (4 if problem.xc.uses_gradient else 1)
    depth = np.log(states / (fewest * refinement**3))
    if estimate.mu < 0 and problem.radius > FREE_ATOM_BOHR:  # or else a cold atom leaves them empty
        depth = max(depth, -estimate.mu / temperature - 10 * refinement)
    if depth < 1:
        return None
    start = min(min(depth, 3.0) * temperature, problem.z**2 / 18) / refinement
    return Window(estimate.zero - start, estimate.zero - start / (3 * refinement))


def _energy_range(problem: Problem, estimate: Estimate, refinement: float) -> tuple[float, Window | None]:
    """The cheaper of a plain cut-off where the states are empty, and a window where they are nearly free."""
    radius, temperature, mu = problem.radius, problem.temperature, estimate.mu
    filled = 1.2 * max(mu, 0) + 6 * refinement**2 / radius**2
    k = np.sqrt(2 * (filled + 40 * temperature)) * _STEPS**2
    energy = k**2 / 2
    electrons = k**2 * _WIDTHS * k[-1] / np.pi**2 * problem.volume * fermi((energy - mu) / temperature)
    pressure = electrons * k**2 / 3
    pressure /= pressure.sum() + temperature

    def beyond(errors: Floats, limit: float) -> float:
        """The lowest energy above which the errors sum to less than the limit."""
        return float(np.interp(-np.log(limit), -np.log(np.cumsum(errors[::-1])[::-1] + 1e-300), energy))

    cut_off = max(beyond(pressure, 3e-6 / refinement**6), 10 * temperature) + filled - max(mu, 0)

    # What the semiclassical states leave out: the field and the exchange in the layer at the edge, and the
    # quantum correction near the nucleus.
    free = max(float(electrons.sum()), 1.0)
    exchange = (free / problem.volume) ** (1 / 3) / temperature
    layer = (
        0.2 * free / (radius**2 * energy * k)
        + (0.3 if problem.xc.uses_gradient else _EXCHANGE_ERROR[problem.boundary]) * exchange
    )
    if problem.alpha2 and problem.boundary == "bands":  # only the stress and virial pressures feel it much
        layer *= 0.1
    nucleus = (
        electrons / (free * temperature + 0.1 * problem.z ** (7 / 3)) * problem.z / (problem.volume * k**2)
    )
    centre = beyond(pressure * layer + 10 * nucleus * np.maximum(1, problem.z / k), 1.5e-4 / refinement**2)
    centre = min(centre, (_HIGHEST_KR * refinement / radius) ** 2 / 2)

    # The window spans several level spacings, which the ion's field widens, and lies above the filled states.
    def half_width(centre: float) -> float:
        spacing = (2 * centre * radius**2 + 4 * free * radius) ** 0.5 / radius**2
        return 5 * refinement * spacing + 0.3 * centre

    for _ in range(8):
        centre = max(centre, filled + half_width(centre))
    window = Window(max(centre - half_width(centre), filled), centre + half_width(centre))
    top = window.stop - 0.1 * (window.stop - window.start)
    return (top, window) if top < cut_off else (cut_off, None)


def _grid(problem: Problem, estimate: Estimate, top: float, refinement: float) -> Grid:
    """Steps that follow the local wavelength: the bare nucleus's out to some reach, and the free one."""
    z, radius, r = problem.z, problem.radius, estimate.r[1:]
    lighter = 92 / z  # such an atom's core has less energy, and needs fewer digits
    log, phase = refinement / (_LOG_STEP * lighter**0.1), _PHASE_STEP / refinement
    free = np.sqrt(momentum_squared(max(top, 0.0), problem.alpha2)) + 3 / radius
    reach = max(
        _reach(r, estimate.charge[1:], z, problem.alpha2, top, free, 0.3 * phase * log), 2 / z ** (1 / 3)
    )
    wave, edge = free / phase, 6.0 * refinement
    if problem.xc.uses_gradient and top > 0:  # it has a narrow well at each extremum of the density's ripples
        wave, edge = 2 * wave, 5 * edge
    spacing = Spacing(log, np.sqrt(2 * z) / phase, reach, wave, edge, 4 / (free / phase + log / radius))
    # What lies inside the first node goes as (Z r)^(2 gamma + 1).
    power = 2 * (1 - problem.alpha2 * z**2) ** 0.5 + 1
    innermost = (1e-9 * lighter / refinement**8) ** (1 / power) * min(1 / z, radius)
    return Grid.spaced(innermost, radius, spacing)


@kernel
def _reach(r: Floats, charge: Floats, z: int, alpha2: float, top: float, free: float, log: float) -> float:
    """The least `Spacing.reach` that covers what the free wavenumber and log / r leave of the local one."""
    reach = 0.0
    for i in range(len(r)):
        left = np.sqrt(max(momentum_squared(top + charge[i] / r[i], alpha2), 0.0)) - free - log / r[i]
        part = min(left * np.sqrt(r[i] / (2 * z)), 0.9)
        reach = max(reach, r[i] * part / (1 - part))
    return reach


def _channels(problem: Problem, estimate: Estimate, top: float, refinement: float) -> Channels:
    """Every l that has a state below `top`; the sum over the high ones is smooth, so it is sampled."""
    r = estimate.r[1:]
    highest = (momentum_squared(np.maximum(top + estimate.charge[1:] / r, 0), problem.alpha2) * r**2).max()
    count = int(np.sqrt(highest + 0.25) + 0.5) + 1
    l, weights = np.arange(count, dtype=float), np.ones(count)
    exact = round(_EXACT_CHANNELS * refinement)
    samples = int(refinement**2 * (1 + 2.2 * np.sqrt(max(count - exact, 0))))
    if exact + samples < count:
        offsets, shares = _sum_rule(count - exact, samples)
        l, weights = np.concatenate([l[:exact], exact + offsets]), np.concatenate([weights[:exact], shares])
    return channels_of(problem, l, weights)


def channels_of(problem: Problem, l: Floats, weights: Floats) -> Channels:
    """Dirac's equation splits each l above 0 into j = l + 1/2 and l - 1/2, with 2j + 1 states each."""
    if not problem.alpha2:
        return Channels(-l - 1, 2 * (2 * l + 1) * weights / problem.spins)
    kappa = np.concatenate([-l - 1, l[1:]])
    return Channels(kappa, 2 * np.abs(kappa) * np.concatenate([weights, weights[1:]]))


@lru_cache(maxsize=256)
def _sum_rule(terms: int, samples: int) -> tuple[Floats, Floats]:
    """Gauss's rule for a sum over 0, 1, ..., terms - 1: the zeros and weights of Gram's polynomials."""
    k = np.arange(1, samples)
    nodes, vectors = np.linalg.eigh(np.diag(k / 2 * np.sqrt((terms**2 - k**2) / (4 * k**2 - 1)), -1))
    return nodes + (terms - 1) / 2, terms * vectors[0] ** 2

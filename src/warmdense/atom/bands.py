"""Band edges and the orbitals between them (Eqs. 1, 3 and 4 of Callow et al.).

A band runs from the level with X'(R) = 0 to the one with X(R) = 0. A core band can be narrower than the
round-off of its energy, so a narrow band's width comes from its edges' Wronskian, and its orbitals are
interpolated between theirs.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64

from warmdense.arrays import Floats, Ints
from warmdense.atom.radial.equation import (
    Equation,
    centrifugal,
    kernel,
    mass,
    outwards,
    overlap,
    radial_slope,
)
from warmdense.atom.radial.levels import count_below, edge_share, find_level, semiclassical_levels

_NARROW = 1e-6  # 1 less the overlap of the edges' orbitals
_EMPTY = 1e-30  # electrons


class Channels(NamedTuple):
    """The values of kappa that are solved, and how many electrons a band of each holds."""

    kappa: Floats
    capacity: Floats


class Bands(NamedTuple):
    """All bands that start below a ceiling, channel by channel. A sealed one does not reach the edge."""

    equation: Equation
    channel: Ints
    nodes: Ints  # of the orbitals
    kappa: Floats
    capacity: Floats
    lower: Floats
    width: Floats
    narrow: np.ndarray
    extent: Ints  # [band, first or last node]
    edges: Floats  # their orbitals [band, lower or upper, P or Q, node]

    @property
    def l(self) -> Floats:  # noqa: E743
        return np.abs(self.kappa + 0.5) - 0.5

    def spans(self, boundary: str) -> tuple[Floats, Floats]:
        """Lower edges and widths. Dirichlet's and Neumann's conditions keep one edge, as a level."""
        if boundary == "bands":
            return self.lower, self.width
        return self.lower + (boundary == "dirichlet") * self.width, np.zeros_like(self.width)


def solve_bands(
    equation: Equation,
    channels: Channels,
    ceiling: float,
    before: Bands | None = None,
) -> Bands:
    """`before`, the bands of a similar potential on as many nodes, only makes it faster."""
    counts, guesses = _count(equation, channels.kappa, ceiling)
    if before is not None:
        _perturb(before, equation, guesses)
    return Bands(equation, *_solve(equation, *channels, counts, ceiling, guesses))


@kernel
def _count(equation: Equation, kappa: Floats, ceiling: float) -> tuple[Ints, Floats]:
    """The bands of each channel, and room for a guess at their edges."""
    counts, scratch = np.empty(len(kappa), np.int64), np.empty((2, 2, len(equation.r)))
    for c in range(len(kappa)):
        counts[c] = count_below(equation, kappa[c], ceiling, scratch[0], scratch[1])
    return counts, np.full((len(kappa), counts.max(), 2), np.nan)


@kernel
def _perturb(before: Bands, equation: Equation, guesses: Floats) -> None:
    """The edges to first order in the change of the screening."""
    old, edges = before.equation, before.edges
    change = old.weights * (equation.potential + equation.z / equation.r - old.potential - old.z / old.r)
    for b in range(len(before.lower)):
        if before.nodes[b] < guesses.shape[1]:
            for side in range(2):
                energy = before.lower[b] + side * before.width[b]
                for i in range(uint64(before.extent[b, 0]), uint64(before.extent[b, 1] + 1)):
                    energy += change[i] * (edges[b, side, 0, i] ** 2 + old.alpha2 * edges[b, side, 1, i] ** 2)
                guesses[before.channel[b], before.nodes[b], side] = energy


@kernel
def _solve(
    equation: Equation, kappas: Floats, capacities: Floats, counts: Ints, ceiling: float, guesses: Floats
) -> tuple[Ints, Ints, Floats, Floats, Floats, Floats, np.ndarray, Ints, Floats]:
    total, size = counts.sum(), len(equation.r)
    channel, index = np.empty(total, np.int64), np.empty(total, np.int64)
    lower, width, narrow = np.empty(total), np.zeros(total), np.ones(total, np.bool_)
    extent, edges = np.empty((total, 2), np.int64), np.zeros((total, 2, 2, size))
    scratch = np.empty((2, size))
    bottom = (equation.potential + equation.z / equation.r).min() - equation.z * (
        equation.z + 4 / equation.r[-1]
    )
    b = 0
    for c in range(len(kappas)):
        kappa, floor = kappas[c], bottom
        if counts[c] and np.isnan(guesses[c, counts[c] - 1, 0]):
            semiclassical_levels(equation, kappa, ceiling, guesses[c, : counts[c]])
        for j in range(counts[c]):
            low, high = edges[b, 0], edges[b, 1]
            channel[b], index[b] = c, j
            floor, first, last = find_level(
                equation, kappa, j, True, guesses[c, j, 0], floor, ceiling, low, scratch
            )
            lower[b] = floor
            _trim(low, first, last)
            if last < size - 1:
                for i in range(size):
                    high[0, i], high[1, i] = low[0, i], low[1, i]
                high[1, last] = 0.0
            else:
                guess = floor + guesses[c, j, 1] - guesses[c, j, 0]
                floor, start, stop = find_level(
                    equation, kappa, j, False, guess, floor, np.inf, high, scratch
                )
                _trim(high, start, stop)
                first = min(first, start)
                shared = overlap(equation, low, high, first, last)
                narrow[b] = shared > 1 - _NARROW
                width[b] = -low[0, last] * high[1, last] / shared if shared > 0.999 else floor - lower[b]
            extent[b, 0], extent[b, 1] = first, last
            b += 1
    return channel, index, kappas[channel], capacities[channel], lower, width, narrow, extent, edges


@kernel
def _trim(orbital: Floats, first: int, last: int) -> None:
    """Clear what earlier trials left outside an orbital's extent."""
    for part in range(2):
        for i in range(first):
            orbital[part, i] = 0.0
        for i in range(uint64(last + 1), uint64(len(orbital[part]))):
            orbital[part, i] = 0.0


@kernel
def fill_orbitals(bands: Bands, b: int, positions: Floats, orbitals: Floats) -> Floats:
    """Fill `orbitals` [position, P or Q, node] over the band's extent, and return their norms."""
    first, last, edges = bands.extent[b, 0], bands.extent[b, 1], bands.edges
    if bands.narrow[b] or positions[0] == 0 or positions[0] == 1:
        for k, x in enumerate(positions):
            for part in range(2):
                for i in range(uint64(first), uint64(last + 1)):
                    orbitals[k, part, i] = (1 - x) * edges[b, 0, part, i] + x * edges[b, 1, part, i]
    else:
        outwards(bands.equation, bands.kappa[b], bands.lower[b] + positions * bands.width[b], first, orbitals)
    norms = np.empty(len(positions))
    for k in range(len(positions)):
        norms[k] = overlap(bands.equation, orbitals[k], orbitals[k], first, last)
    return norms


@kernel
def charges(bands: Bands, positions: Floats, occupations: Floats) -> tuple[Floats, Floats]:
    """Each band's charge on the nodes, and its orbitals at the edge [P or Q, band, position]."""
    weights, alpha2 = bands.equation.weights, bands.equation.alpha2
    size = len(weights)
    charge, at_edge = np.zeros((len(bands.lower), size)), np.zeros((2, len(bands.lower), len(positions)))
    orbitals = np.empty((len(positions), 2, size))
    for b in range(len(bands.lower)):
        first, last = bands.extent[b, 0], bands.extent[b, 1]
        electrons, sealed = occupations[b].sum(), last < size - 1
        if electrons < _EMPTY:
            continue
        for k, norm in enumerate(fill_orbitals(bands, b, positions[:1] if sealed else positions, orbitals)):
            share = (electrons if sealed else occupations[b, k]) / norm
            for i in range(uint64(first), uint64(last + 1)):
                charge[b, i] += (
                    share * weights[i] * (orbitals[k, 0, i] ** 2 + alpha2 * orbitals[k, 1, i] ** 2)
                )
            for part in range(0 if sealed else 2):
                at_edge[part, b, k] = orbitals[k, part, last] / np.sqrt(norm)
    return charge, at_edge


@kernel
def charge_at_edges(bands: Bands, electrons: Floats) -> Floats:
    """The charge on the nodes if the electrons [band, lower or upper] sit at the bands' edges."""
    edges, alpha2 = bands.edges, bands.equation.alpha2
    density = np.zeros(edges.shape[3])
    for b in range(len(edges)):
        for side in range(2):
            for i in range(len(density)):
                density[i] += electrons[b, side] * (
                    edges[b, side, 0, i] ** 2 + alpha2 * edges[b, side, 1, i] ** 2
                )
    return density * bands.equation.weights


@kernel
def band_edge_sums(bands: Bands, positions: Floats, occupations: Floats, at_edge: Floats) -> Floats:
    """The terms of `EdgeSums`."""
    equation, sums = bands.equation, np.zeros(6)
    radius, zero, alpha2 = equation.r[-1], equation.potential[-1], equation.alpha2
    for b in range(len(bands.lower)):
        kappa, low, high = bands.kappa[b], bands.lower[b] - zero, bands.lower[b] + bands.width[b] - zero
        barrier, value, flux = centrifugal(kappa, radius), bands.edges[b, 0, 0, -1], bands.edges[b, 1, 1, -1]
        lower_work = value**2 * (low - barrier / (2 * mass(low, alpha2)))  # each edge's -de/dR
        lower_work /= 1 - edge_share(equation, kappa, bands.lower[b], value)
        upper_work = 2 * mass(high, alpha2) * flux**2
        for k, position in enumerate(positions):
            p, q, kinetic = at_edge[0, b, k], at_edge[1, b, k], low + position * (high - low)
            slope = radius * radial_slope(kappa, radius, kinetic, alpha2, p, q)
            work = lower_work + position * (upper_work - lower_work)
            terms = (p * p + alpha2 * q * q, p * slope, slope**2, 2 * kinetic * p * p, barrier * p * p, work)
            for t in range(6):
                sums[t] += occupations[b, k] * terms[t] / (4 * np.pi * radius**2)
    return sums

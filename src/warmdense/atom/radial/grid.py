"""The radial grid: equal steps in a smooth function x(r), counted inwards from the edge.

Near the nucleus the steps are logarithmic, which makes Dirac's r^gamma smooth. No step depends on how many
nodes there are, so the grid's error, small as it is, changes smoothly from one state to the next.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.polynomial.legendre import legder, leggauss, legval, legvander

from warmdense.arrays import Floats

LANES = 8  # numbers in a vector register, at most
_WIDTH, _END_WIDTH = 12, 8  # nodes that a step's polynomial goes through; one-sided ones must be shorter
FEWEST_NODES = _WIDTH


class Spacing(NamedTuple):
    """Nodes per bohr: log / r + well / (sqrt(r) (1 + r / reach)) + wave + edge / (R + skin - r)."""

    log: float
    well: float
    reach: float
    wave: float
    edge: float
    skin: float


@dataclass(frozen=True)
class Grid:
    r: Floats
    step: Floats  # dr/dx

    @classmethod
    def spaced(cls, innermost: float, radius: float, spacing: Spacing) -> "Grid":
        return cls(*_nodes(innermost, radius, spacing))

    def scaled(self, factor: float) -> "Grid":
        return Grid(factor * self.r, factor * self.step)

    @property
    def radius(self) -> float:
        return float(self.r[-1])

    @cached_property
    def inverse_r(self) -> Floats:
        return 1 / self.r

    @cached_property
    def weights(self) -> Floats:
        """Quadrature weights in r."""
        return self.step * _end_corrections(len(self.r))

    @cached_property
    def volumes(self) -> Floats:
        """The volume that each node stands for."""
        return 4 * np.pi * self.r**2 * self.weights

    def hartree(self, charges: Floats) -> Floats:
        """The potential of the charges [any, node] on the nodes."""
        return _hartree(self.r, charges, _end_corrections(len(self.r)), _stencils())

    def blur(self, density: Floats, length: float) -> Floats:
        """The solution of (1 - length^2 Laplacian) n = density, with no flux through the ends."""
        from scipy.linalg import solveh_banded

        faces = np.concatenate([self.r[:1], (self.r[1:] + self.r[:-1]) / 2, self.r[-1:]])
        cells, links = np.diff(faces**3) / 3, np.append(0, (length * faces[1:-1]) ** 2 / np.diff(self.r))
        return np.asarray(solveh_banded([-links, cells + links + np.append(links[1:], 0)], cells * density))

    def enclosed(self, charge: Floats) -> Floats:
        """The charge inside each node's radius."""
        return np.append(0, np.cumsum(_each_step(charge / _end_corrections(len(self.r)), _stencils()[0])))

    def derivative(self, values: Floats) -> Floats:
        """d/dr of a smooth function."""
        start, end = (_each_step(values, stencil) for stencil in _stencils()[4:])
        return np.concatenate([start[:1], (start[1:] + end[:-1]) / 2, end[-1:]]) / self.step

    def expansion(self, potential: Floats) -> Floats:
        """dr/dx times 1 / r, 1 and v, as f, f' and f'' / 2 of the parabola through each step's Gauss points.

        The array [9, step] is padded with zeros, so that loops over it can run in whole vectors.
        """
        return _expansion(self.r, self.step, potential, _stencils())

    def interpolate(self, values: Floats, r: Floats) -> Floats:
        """Smooth functions [..., node] at other radii. Inside the first node they are constant."""
        from scipy.interpolate import make_interp_spline

        spline = make_interp_spline(np.log(self.r), values, k=5, axis=-1)
        return np.asarray(spline(np.log(np.maximum(r, self.r[0]))))


@njit(cache=True, error_model="numpy")
def _position(r: float, radius: float, s: Spacing) -> tuple[float, float]:
    """x and dx/dr."""
    root, gap = np.sqrt(r / s.reach), radius + s.skin - r
    x = (
        s.log * np.log(r)
        + 2 * s.well * np.sqrt(s.reach) * np.arctan(root)
        + s.wave * r
        - s.edge * np.log(gap)
    )
    return x, s.log / r + s.well / (np.sqrt(r) * (1 + root**2)) + s.wave + s.edge / gap


@njit(cache=True, error_model="numpy")
def _nodes(innermost: float, radius: float, spacing: Spacing) -> tuple[Floats, Floats]:
    last, slope = _position(radius, radius, spacing)
    size = int(last - _position(innermost, radius, spacing)[0]) + 2
    r, step = np.empty(size), np.empty(size)
    r[-1], step[-1] = radius, 1 / slope
    for i in range(size - 2, -1, -1):
        r[i] = r[i + 1] * np.exp(-step[i + 1] / r[i + 1])
        for _ in range(4):  # Newton's method
            x, slope = _position(r[i], radius, spacing)
            r[i] -= (x - last + size - 1 - i) / slope
        step[i] = 1 / slope
    return r, step


@cache
def _stencils() -> Floats:
    """Weights [quantity, place of the step among its nodes, node].

    The quantities are a step's integral, the three terms of `expansion`, and the slopes at its two ends.
    """
    points, weights = leggauss(_WIDTH // 2)
    gauss = (1 + leggauss(3)[0]) / 2
    parabola = np.array([[0, 1, 0], np.sqrt(15) / 3 * np.array([-1, 0, 1]), 10 / 3 * np.array([1, -2, 1])])
    stencils = np.zeros((6, _WIDTH - 1, _WIDTH))
    for place in range(_WIDTH - 1):
        count = max(2 * min(place + 1, _WIDTH - 1 - place), _END_WIDTH)
        used = slice(0, count) if place < _WIDTH // 2 else slice(_WIDTH - count, _WIDTH)
        lagrange = np.linalg.inv(legvander(np.linspace(-1, 1, count), count - 1))
        length = 2 / (count - 1)
        start = (place - used.start) * length - 1
        stencils[0, place, used] = legval(start + length * (1 + points) / 2, lagrange) @ weights / 2
        stencils[1:4, place, used] = parabola @ legval(start + length * gauss, lagrange).T
        stencils[4:, place, used] = legval([start, start + length], legder(lagrange)).T * length
    return stencils


@njit(cache=True, fastmath=True)
def _each_step(values: Floats, stencil: Floats) -> Floats:
    size, middle = len(values), _WIDTH // 2 - 1
    result = np.zeros(size - 1)
    inner = result[middle : size - 1 - middle]
    for k in range(_WIDTH):
        weight, shifted = stencil[middle, k], values[k:]
        for i in range(len(inner)):
            inner[i] += weight * shifted[i]
        for place in range(middle):
            result[place] += stencil[place, k] * values[k]
            result[size - 2 - place] += stencil[_WIDTH - 2 - place, k] * values[size - _WIDTH + k]
    return result


@njit(cache=True)
def _expansion(r: Floats, step: Floats, potential: Floats, stencils: Floats) -> Floats:
    terms = np.zeros((9, len(r) + LANES))
    for row, values in enumerate((step / r, step, step * potential)):
        for k in range(3):
            term = _each_step(values, stencils[k + 1])
            for i in range(len(term)):
                terms[3 * row + k, i] = term[i]
    return terms


@cache
def _end_corrections(size: int) -> Floats:
    """The weights in x of the sum of all steps' integrals: 1, except near the ends."""
    integral = _stencils()[0]
    weights = np.zeros(size)
    for i in range(2 * _WIDTH):
        first = max(i - _WIDTH // 2 + 1, 0)
        weights[first : first + _WIDTH] += integral[i - first]
    weights[_WIDTH:] = 1
    weights[-_WIDTH:] = weights[_WIDTH - 1 :: -1]
    return weights


@njit(cache=True, error_model="numpy")
def _hartree(r: Floats, charges: Floats, corrections: Floats, stencils: Floats) -> Floats:
    """Q(r) / r, plus the integral of dQ / r outside r."""
    potential, per_step, over_r = np.zeros(charges.shape), np.empty(len(r)), np.empty(len(r))
    for row in range(len(charges)):
        for i in range(len(r)):
            per_step[i] = charges[row, i] / corrections[i]
            over_r[i] = per_step[i] / r[i]
        inside, outside = _each_step(per_step, stencils[0]), _each_step(over_r, stencils[0])
        enclosed = beyond = 0.0
        for i in range(len(inside)):
            j = len(inside) - 1 - i
            enclosed, beyond = enclosed + inside[i], beyond + outside[j]
            potential[row, i + 1] += enclosed / r[i + 1]
            potential[row, j] += beyond
    return potential

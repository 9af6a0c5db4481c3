"""Sums over a neighbour list: the short-range forces, and the histogram of distances.

The potential is gamma f(r) / r, less its value at the cut-off. Three things make it fast:

- f = p(r)^8 with a polynomial p, which vectorises where exp and erfc do not, and keeps its relative accuracy
  where f is tiny. The force is the exact derivative of that form.
- Ions are taken in batches of three passes (gather, compute, scatter), so that the arithmetic runs over
  contiguous arrays.
- Inside `core` the 1 / r singularity is rounded off. What is taken away is integrated apart, with steps as
  short as each collision needs, so that rare close collisions do not set the step of all ions. This is the
  hybrid scheme that Chambers (1999) devised for close encounters of planets.
"""

import math

import numpy as np
from numba import njit

from warmdense.arrays import Floats, Ints
from warmdense.ions.neighbours import Indices
from warmdense.ions.yukawa import short_range_factor

_DEGREE = 10
_BATCH_PAIRS = 512
_SUBSTEP = 0.03  # of the time in which the closest pair covers its own separation


def polynomial(kappa: float, alpha: float, cutoff: float) -> tuple[float, ...]:
    """The coefficients of p = f^(1/8), highest power first, with p(0) = 1 exactly."""
    r = cutoff * (1 + np.polynomial.chebyshev.chebpts1(4 * _DEGREE)) / 2
    slope = (short_range_factor(r, kappa, alpha) ** 0.125 - 1) / r
    return (*map(float, np.polyfit(r, slope, _DEGREE - 1)), 1.0)


@njit(cache=True, fastmath=True, error_model="numpy", inline="always")
def _factor(r: float, coefficients: tuple[float, ...]) -> tuple[float, float]:
    """f and its derivative."""
    p, slope = coefficients[0], 0.0
    for n in range(1, _DEGREE + 1):
        slope = slope * r + p
        p = p * r + coefficients[n]
    p2 = p * p
    p4 = p2 * p2
    return p4 * p4, 8 * slope * p * p2 * p4


@njit(cache=True, fastmath=True, error_model="numpy", inline="always")
def _core(r2: float, inverse: float, core: float) -> tuple[float, float]:
    """What is taken from 1 / r inside the core, and its force over r. Two derivatives vanish at the edge."""
    s2 = r2 / core**2
    return inverse - (15 - s2 * (10 - 3 * s2)) / (8 * core), inverse**3 - (5 - 3 * s2) / (2 * core**3)


@njit(cache=True, fastmath=True, error_model="numpy", inline="always")
def _gather(
    positions: Floats, owners: Indices, starts: Indices, partners: Indices, begin: int, work: Floats
) -> int:
    """Put the separations of a batch of owners into `work`; returns the first owner left out."""
    end, offset = begin, starts[begin]
    while end < len(owners) and starts[end] - offset < _BATCH_PAIRS:
        i = owners[end]
        x, y, z = positions[i, 0], positions[i, 1], positions[i, 2]
        for n in range(np.uint64(starts[end]), np.uint64(starts[end + 1])):
            j, m = partners[n], n - offset
            work[0, m], work[1, m], work[2, m] = x - positions[j, 0], y - positions[j, 1], z - positions[j, 2]
        end += 1
    return end


@njit(cache=True, fastmath=True, error_model="numpy", inline="always")
def _nearest(separation: float, box: float) -> float:
    return separation - box * np.rint(separation / box)


@njit(cache=True, fastmath=True, error_model="numpy")
def pair_forces(
    positions: Floats,
    owners: Indices,
    starts: Indices,
    partners: Indices,
    box: float,
    gamma: float,
    coefficients: tuple[float, ...],
    cutoff: float,
    core: float,
    watch: float,
    forces: Floats,
    close: Indices,
) -> tuple[float, int]:
    """Add the forces, without the core's. Returns the energy, with the core's, and the number of pairs
    within `watch`, which are listed in `close`."""
    work = np.empty((4, _BATCH_PAIRS + len(owners) + 8))
    xs, ys, zs, squares = work[0], work[1], work[2], work[3]
    shift = _factor(cutoff, coefficients)[0] / cutoff
    energy, watched, begin = 0.0, 0, 0
    while begin < len(owners):
        end, offset = _gather(positions, owners, starts, partners, begin, work), starts[begin]
        for m in range(np.uint64(starts[end] - offset)):
            x, y, z = _nearest(xs[m], box), _nearest(ys[m], box), _nearest(zs[m], box)
            r2 = x * x + y * y + z * z
            inverse = 1 / math.sqrt(r2)
            f, slope = _factor(r2 * inverse, coefficients)
            push = (f * inverse - slope) * inverse * inverse
            push -= _core(r2, inverse, core)[1] if r2 < core**2 else 0.0
            push = gamma * push if r2 < cutoff**2 else 0.0
            energy += f * inverse - shift if r2 < cutoff**2 else 0.0
            xs[m], ys[m], zs[m], squares[m] = push * x, push * y, push * z, r2
        for owner in range(begin, end):
            i, x, y, z = owners[owner], 0.0, 0.0, 0.0
            for n in range(np.uint64(starts[owner]), np.uint64(starts[owner + 1])):
                j, m = partners[n], n - offset
                fx, fy, fz = xs[m], ys[m], zs[m]
                x, y, z = x + fx, y + fy, z + fz
                forces[j, 0] -= fx
                forces[j, 1] -= fy
                forces[j, 2] -= fz
                if squares[m] < watch**2:
                    close[watched, 0], close[watched, 1] = i, j
                    watched += 1
            forces[i, 0] += x
            forces[i, 1] += y
            forces[i, 2] += z
        begin = end
    return gamma * energy, watched


@njit(cache=True, fastmath=True, error_model="numpy")
def drift(
    positions: Floats, velocities: Floats, close: Indices, box: float, gamma: float, core: float, step: float
) -> None:
    """Move every ion for one step: in a straight line, or under the core's force if it is in `close`.

    An ion is held as the straight line that it is on, by its position at the start of the step. A kick at
    time t changes the velocity by dv and that position by -t dv, and the ions need no moving between kicks.
    Each pair has its own clock.
    """
    clocks = np.zeros(len(close))
    d, v = np.empty(3), np.empty(3)
    for sweep in range(1, 5):  # pairs that share an ion stay within a quarter of a step of each other
        until = step * sweep / 4
        for pair in range(len(close)):
            i, j = close[pair, 0], close[pair, 1]
            while clocks[pair] < until:
                r2 = v2 = approach = 0.0
                for axis in range(3):
                    v[axis] = velocities[i, axis] - velocities[j, axis]
                    d[axis] = _nearest(positions[i, axis] - positions[j, axis], box) + v[axis] * clocks[pair]
                    r2, v2, approach = r2 + d[axis] ** 2, v2 + v[axis] ** 2, approach + d[axis] * v[axis]
                length = _SUBSTEP * math.sqrt(r2 / (v2 + gamma / math.sqrt(r2)))
                length *= 1 + length * approach / (2 * r2)  # as judged at the midpoint: time-symmetric
                length = min(length, until - clocks[pair])
                r2 += length * (approach + length * v2 / 4)
                if r2 < core**2:
                    push = gamma * length * _core(r2, 1 / math.sqrt(r2), core)[1]
                    for axis in range(3):
                        kick = push * (d[axis] + v[axis] * length / 2)
                        velocities[i, axis] += kick
                        velocities[j, axis] -= kick
                        positions[i, axis] -= kick * (clocks[pair] + length / 2)
                        positions[j, axis] += kick * (clocks[pair] + length / 2)
                clocks[pair] += length
    for ion in range(len(positions)):
        for axis in range(3):
            positions[ion, axis] += step * velocities[ion, axis]


@njit(cache=True, fastmath=True, error_model="numpy")
def count_pairs(
    positions: Floats,
    owners: Indices,
    starts: Indices,
    partners: Indices,
    box: float,
    width: float,
    bins: int,
) -> Ints:
    """The number of pairs in each shell of this width."""
    work = np.empty((3, _BATCH_PAIRS + len(owners) + 8))
    xs, ys, zs = work[0], work[1], work[2]
    shells = np.empty(len(xs), np.uint32)
    counts = np.zeros(bins + 1, np.int64)
    begin = 0
    while begin < len(owners):
        end = _gather(positions, owners, starts, partners, begin, work)
        size = np.uint64(starts[end] - starts[begin])
        for m in range(size):
            r2 = _nearest(xs[m], box) ** 2 + _nearest(ys[m], box) ** 2 + _nearest(zs[m], box) ** 2
            shells[m] = min(math.sqrt(r2) / width, bins)
        for m in range(size):
            counts[shells[m]] += 1
        begin = end
    return counts[:bins]

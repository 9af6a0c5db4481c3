"""The radial equation. It is Dirac's, for the large component P = rX and Q, which is c times the small one:

    P' = -kappa P / r + 2 M Q,    Q' = kappa Q / r - (e - v) P,    M = 1 + (e - v) / 2c^2.

The density is P^2 + Q^2 / c^2, and e leaves out the rest mass. With 1 / c = 0 and kappa = -(l + 1) it is
Schrödinger's (Eq. 1 of Callow et al.). It is integrated step by step, so it has no spurious solutions, with
the sixth-order Magnus method of Blanes, Casas and Ros, BIT 40, 434 (2000), which takes a radian in a step.
"""

from math import factorial
from typing import Any, NamedTuple

import numpy as np
from numba import njit, uint64
from numba.extending import register_jitable

from warmdense.arrays import Floats
from warmdense.atom.radial.grid import LANES, Grid

# Solutions stop where they have decayed by exp(-13). A state that does so before the edge does not feel it.
_DECAY = 13.0
_COSH = tuple(1 / factorial(2 * k) for k in range(7, -1, -1))
_SINH = tuple(1 / factorial(2 * k + 1) for k in range(7, -1, -1))

kernel = njit(cache=True, fastmath={"reassoc", "contract", "nsz", "arcp"}, error_model="numpy")

Values = Any  # a number or an array, in Python or in compiled code
Traceless = tuple[float, float, float]  # the matrix [[a, b], [c, -a]]


class Equation(NamedTuple):
    """The equation in one potential, with room to work in."""

    z: float
    alpha2: float  # 1 / c^2
    r: Floats
    inverse_r: Floats
    step: Floats
    weights: Floats
    potential: Floats
    terms: Floats  # see `Grid.expansion`
    work: Floats  # [4, step]

    @classmethod
    def of(cls, grid: Grid, z: float, potential: Floats, alpha2: float = 0.0) -> "Equation":
        terms, work = grid.expansion(potential), np.empty((4, len(grid.r) + LANES))
        return cls(float(z), alpha2, grid.r, grid.inverse_r, grid.step, grid.weights, potential, terms, work)


@register_jitable
def mass(kinetic: Values, alpha2: float) -> Values:
    """M, at the kinetic energy e - v."""
    return 1 + alpha2 * kinetic / 2


@register_jitable
def momentum_squared(kinetic: Values, alpha2: float) -> Values:
    return 2 * mass(kinetic, alpha2) * kinetic


@register_jitable
def kinetic_energy(momentum: Values, alpha2: float) -> Values:
    return momentum**2 / (1 + np.sqrt(1 + alpha2 * momentum**2))


@register_jitable
def lorentz_factor(kinetic: Values, alpha2: float) -> Values:
    return 1 + alpha2 * kinetic


@register_jitable
def centrifugal(kappa: Values, r: Values) -> Values:
    """l (l + 1) / r^2."""
    return kappa * (kappa + 1) / r**2


@register_jitable
def flat_ratio(kappa: Values, r: Values, kinetic: Values, alpha2: float) -> Values:
    """Q / P where X' = 0."""
    return (kappa + 1) / (2 * mass(kinetic, alpha2) * r)


@register_jitable
def radial_slope(kappa: Values, r: Values, kinetic: Values, alpha2: float, p: Values, q: Values) -> Values:
    """X', from P and Q."""
    return 2 * mass(kinetic, alpha2) * (q - flat_ratio(kappa, r, kinetic, alpha2) * p) / r


@kernel
def radial_momentum_squared(equation: Equation, kappa: float, energy: float) -> Floats:
    """With Langer's (l + 1/2)^2 for the barrier, or the lower (l - 1/2)^2 if j = l - 1/2."""
    inverse_r, potential, result = equation.inverse_r, equation.potential, equation.work[0, :-LANES]
    for i in range(len(potential)):
        barrier = ((abs(kappa) - 0.5) * inverse_r[i]) ** 2
        result[i] = momentum_squared(energy - potential[i], equation.alpha2) - barrier
    return result


@kernel
def extent(equation: Equation, kappa: float, energy: float) -> tuple[int, int]:
    """The first and the last node at which a state of this energy has any amplitude."""
    square, decay = radial_momentum_squared(equation, kappa, energy), equation.work[1]
    edge = len(square) - 1
    first, last = edge + 1, -1
    for i in range(len(square)):
        decay[i] = np.sqrt(max(-square[i], 0.0)) * equation.step[i]
        first, last = min(first, i if square[i] > 0 else edge + 1), max(last, i if square[i] > 0 else -1)
    if last < 0:
        first = last = int(np.argmax(square))
    inner = outer = 0.0
    while first > 0 and inner < _DECAY:
        inner, first = inner + decay[first], first - 1
    while last < edge and outer < _DECAY:
        outer, last = outer + decay[last], last + 1
    return first, last if energy < equation.potential[edge] else edge


@njit(inline="always")
def _commutator(x: Traceless, y: Traceless) -> Traceless:
    return x[1] * y[2] - x[2] * y[1], 2 * (x[0] * y[1] - x[1] * y[0]), 2 * (x[2] * y[0] - x[0] * y[2])


@njit(inline="always")
def _plus(x: Traceless, factor: float, y: Traceless) -> Traceless:
    return x[0] + factor * y[0], x[1] + factor * y[1], x[2] + factor * y[2]


@njit(inline="always")
def _matrix(terms: Floats, order: int, i: int, kappa: float, energy: float, alpha2: float) -> Traceless:
    """The equation's right-hand side."""
    kinetic = energy * terms[3 + order, i] - terms[6 + order, i]
    return -kappa * terms[order, i], 2 * terms[3 + order, i] + alpha2 * kinetic, -kinetic


@kernel
def _transfer(
    equation: Equation, kappa: float, energy: float, first: int, last: int, matrices: Floats
) -> Floats:
    """The matrix that takes (P, Q) across each step: [element, step]."""
    terms, alpha2 = equation.terms, equation.alpha2
    for i in range(uint64(first), uint64(last + (first - last) % LANES)):
        value = _matrix(terms, 0, i, kappa, energy, alpha2)
        slope = _matrix(terms, 1, i, kappa, energy, alpha2)
        curve = _matrix(terms, 2, i, kappa, energy, alpha2)
        twist = _commutator(value, slope)
        left = _plus(_plus(twist, -20.0, value), -1.0, curve)
        right = _plus(slope, -1 / 60, _commutator(value, _plus(twist, 2.0, curve)))
        a, b, c = _plus(_plus(value, 1 / 12, curve), 1 / 240, _commutator(left, right))
        square, cosh, sinh = a * a + b * c, 0.0, 0.0
        for k in range(8):
            cosh, sinh = cosh * square + _COSH[k], sinh * square + _SINH[k]
        matrices[0, i], matrices[1, i] = cosh + sinh * a, sinh * b
        matrices[2, i], matrices[3, i] = sinh * c, cosh - sinh * a
    return matrices


@kernel
def _regular_ratio(equation: Equation, kappa: float, energy: float, node: int) -> float:
    """Q / P of the solution that goes as r^gamma at the nucleus, or grows out of the centrifugal barrier."""
    r, alpha2, kinetic = equation.r[node], equation.alpha2, energy - equation.potential[node]
    if node > 0:
        growth = np.sqrt(max(kappa**2 - momentum_squared(kinetic, alpha2) * r**2, 0.0))
    else:
        growth = np.sqrt(kappa**2 - alpha2 * equation.z**2)
        if kappa < 0:
            return -equation.z / (growth - kappa)
    return (growth + kappa) / (2 * mass(kinetic, alpha2) * r)


@kernel
def outwards(equation: Equation, kappa: float, energies: Floats, first: int, solutions: Floats) -> None:
    """Fill `solutions` [energy, P or Q, node], from `first` to the edge, with the regular ones."""
    edge = len(equation.r) - 1
    m = np.empty((len(energies), 4, edge + LANES))
    for k, energy in enumerate(energies):
        _transfer(equation, kappa, energy, first, edge, m[k])
        solutions[k, 0, first], solutions[k, 1, first] = 1.0, _regular_ratio(equation, kappa, energy, first)
    for i in range(uint64(first), uint64(edge)):
        for k in range(len(energies)):  # innermost, as each step has to wait for the one before
            p, q = solutions[k, 0, i], solutions[k, 1, i]
            solutions[k, 0, i + uint64(1)] = m[k, 0, i] * p + m[k, 1, i] * q
            solutions[k, 1, i + uint64(1)] = m[k, 2, i] * p + m[k, 3, i] * q


@kernel
def both_ways(
    equation: Equation,
    kappa: float,
    energy: float,
    flat: bool,
    first: int,
    last: int,
    out: Floats,
    back: Floats,
) -> None:
    """The regular solution, and the one that ends with X' = 0 if `flat`, or else with X = 0."""
    m = _transfer(equation, kappa, energy, first, last, equation.work)
    p, q = 1.0, _regular_ratio(equation, kappa, energy, first)
    u, w = 0.0, -1.0
    if flat:
        u, w = 1.0, flat_ratio(kappa, equation.r[last], energy - equation.potential[last], equation.alpha2)
    out[0, first], out[1, first], back[0, last], back[1, last] = p, q, u, w
    for i in range(uint64(first), uint64(last)):
        j = uint64(first + last - 1) - i
        p, q = m[0, i] * p + m[1, i] * q, m[2, i] * p + m[3, i] * q
        u, w = m[3, j] * u - m[1, j] * w, m[0, j] * w - m[2, j] * u
        out[0, i + uint64(1)], out[1, i + uint64(1)], back[0, j], back[1, j] = p, q, u, w


@kernel
def overlap(equation: Equation, one: Floats, other: Floats, first: int, last: int) -> float:
    """The integral of P P' + Q Q' / c^2 over the nodes from `first` to `last`."""
    total, weights, alpha2 = 0.0, equation.weights, equation.alpha2
    for i in range(uint64(first), uint64(last + 1)):
        total += weights[i] * (one[0, i] * other[0, i] + alpha2 * one[1, i] * other[1, i])
    return total

"""The cubic B-splines that hold a free energy, on knots that every material shares.

In x = ln(density in g/cc) the knots are even. In T they are geometric, but for a shift that puts one at 0 K.
A spline in T itself, unlike one in ln T, is concave exactly when its slope's coefficients fall, so a sorted
array guarantees a positive heat capacity. Each cell is a scaled copy of the last, so one matrix gives the
four B-splines of any cell, some thirty times faster than SciPy's search and recursion.
"""

import math
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial

from warmdense.arrays import Floats
from warmdense.eos.kernels import compiled, inlined
from warmdense.units import HARTREE_EV

FIRST_X, X_STEP, X_CELLS = -16.25, 0.25, 112  # to 1.3e5 g/cc
FINE = 12  # a function of the density alone has this many cells to each of those
T_SHIFT, T_STEP, T_CELLS = 0.01 / HARTREE_EV, 0.2, 93  # to 1.2e6 eV; the step is in ln(T + T_SHIFT)
T_RATIO = math.exp(T_STEP)

# The knots, with two more at each end. A function is sampled at these to make its spline.
X = FIRST_X + X_STEP * np.arange(-2, X_CELLS + 3)
FINE_X = FIRST_X + X_STEP / FINE * np.arange(-2, FINE * X_CELLS + 3)
_SHIFTED_T = T_SHIFT * T_RATIO ** np.arange(-2.0, T_CELLS + 3)
_T_KNOTS = _SHIFTED_T - T_SHIFT
T = np.abs(_T_KNOTS)  # a free energy is even in T

Four = tuple[float, float, float, float]
Three = tuple[float, float, float]

# A free energy F(x, T), then F_x, F_T, F_xx, F_xT and F_TT.
Derivatives = tuple[float, float, float, float, float, float]


def _cell_polynomials(ratio: float) -> Any:
    """Cox and de Boor's recursion on the cell from 0 to 1, where each cell is `ratio` times the last."""
    knots = np.cumsum(ratio ** np.arange(-4.0, 4))
    knots, s = knots - knots[3], Polynomial([0, 1])
    pieces = [Polynomial([float(i == 3)]) for i in range(7)]
    for degree in (1, 2, 3):
        ramps = [(s - knots[i]) / (knots[i + degree] - knots[i]) for i in range(8 - degree)]
        pieces = [ramps[i] * pieces[i] + (1 - ramps[i + 1]) * pieces[i + 1] for i in range(7 - degree)]
    return tuple(tuple(piece.coef.tolist()) for piece in pieces)


_EVEN, _GEOMETRIC = _cell_polynomials(1.0), _cell_polynomials(T_RATIO)


def coefficients(samples: Floats, ratio: float = 1.0, axis: int = 0) -> Floats:
    """Of the spline that follows samples at the knots to fourth order. Each needs its two neighbours only."""
    f = np.moveaxis(samples, axis, 0)
    rise, fall = f[2:] - f[1:-1], f[1:-1] - f[:-2]
    return np.moveaxis(f[1:-1] + (ratio**2 * fall - rise / ratio) / (3 * (1 + ratio)), 0, axis)


def surface(samples: Floats) -> Floats:
    """The coefficients of a function sampled at X and T."""
    return np.ascontiguousarray(coefficients(coefficients(samples), T_RATIO, axis=1))


# -dF/dT is a quadratic spline, whose coefficients are differences of F's over these spans.
T_SPANS = (_SHIFTED_T[1:-2] * (T_RATIO**2 - 1 / T_RATIO) / 3)[1:]


def entropies(free_energy: Floats) -> Floats:
    """The coefficients of -dF/dT, less the first, which the third law fixes."""
    return -np.diff(free_energy[:, 1:], axis=1) / T_SPANS


def from_entropies(entropy: Floats) -> Floats:
    """The coefficients of the free energy that has this entropy, and that is 0 and flat at T = 0."""
    steps = np.column_stack([-entropy[:, 0] * T_SPANS[0] / T_RATIO**2, entropy * T_SPANS])
    free = -np.cumsum(np.pad(steps, ((0, 0), (1, 0))), axis=1)
    return free - (free[:, :4] @ np.array(_GEOMETRIC)[:, 0])[:, None]


@inlined
def _dot(a: Four, b: Four) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


@inlined
def _weights(polynomials: tuple[Four, ...], powers: Four) -> Four:
    a, b, c, d = polynomials
    return _dot(a, powers), _dot(b, powers), _dot(c, powers), _dot(d, powers)


@inlined
def _four(values: Floats, start: int) -> Four:
    i = np.uint64(start)  # which spares the check for a negative index
    return values[i], values[i + np.uint64(1)], values[i + np.uint64(2)], values[i + np.uint64(3)]


@inlined
def even_basis(position: float, cells: int, step: float) -> tuple[int, Four, Four, Four]:
    """The first B-spline at a position counted in cells; then four values, slopes and curvatures.

    Before the first knot a spline goes on as a straight line, as the free energy of a thin gas does.
    """
    cell = min(int(max(position, 0.0)), cells - 1)
    t = position - cell
    s = max(t, 0.0)
    value = _weights(_EVEN, (1.0, t, s * s, s * s * s))
    slope = _weights(_EVEN, (0.0, 1 / step, 2 * s / step, 3 * s * s / step))
    return cell, value, slope, _weights(_EVEN, (0.0, 0.0, 2 * (t >= 0) / step**2, 6 * s / step**2))


@inlined
def x_basis(x: float) -> tuple[int, Four, Four, Four]:
    return even_basis((x - FIRST_X) / X_STEP, X_CELLS, X_STEP)


@inlined
def fine_basis(x: float) -> tuple[int, Four, Four, Four]:
    return even_basis((x - FIRST_X) * (FINE / X_STEP), FINE * X_CELLS, X_STEP / FINE)


@inlined
def t_basis(t: float) -> tuple[int, Four, Four, Four]:
    cell = min(int(math.log(1 + t / T_SHIFT) / T_STEP), T_CELLS - 1)
    k = 1 / (_SHIFTED_T[cell + 2] * (T_RATIO - 1))
    s = (t - _T_KNOTS[cell + 2]) * k
    value = _weights(_GEOMETRIC, (1.0, s, s * s, s * s * s))
    slope = _weights(_GEOMETRIC, (0.0, k, 2 * s * k, 3 * s * s * k))
    return cell, value, slope, _weights(_GEOMETRIC, (0.0, 0.0, 2 * k * k, 6 * s * k * k))


@inlined
def on_curve(curve: Floats, basis: tuple[int, Four, Four, Four]) -> Three:
    """A spline of one variable, and its first two derivatives."""
    c = _four(curve, basis[0])
    return _dot(basis[1], c), _dot(basis[2], c), _dot(basis[3], c)


@inlined
def on_surface(
    flat: Floats, across: tuple[int, Four, Four, Four], along: tuple[int, Four, Four, Four]
) -> Derivatives:
    """A spline of x and T, from its flattened coefficients and the two bases."""
    (i, u, u_x, u_xx), (j, v, v_t, v_tt), row = across, along, T_CELLS + 3
    a, b = _four(flat, i * row + j), _four(flat, (i + 1) * row + j)
    c, d = _four(flat, (i + 2) * row + j), _four(flat, (i + 3) * row + j)
    f, f_t, f_tt = _weights((a, b, c, d), v), _weights((a, b, c, d), v_t), _weights((a, b, c, d), v_tt)
    return _dot(u, f), _dot(u_x, f), _dot(u, f_t), _dot(u_xx, f), _dot(u_x, f_t), _dot(u, f_tt)


@compiled
def curve_at(curve: Floats, x: Floats) -> Floats:
    """Rows of the value, slope and curvature of a spline on the fine knots."""
    out = np.empty((3, len(x)))
    for n in range(len(x)):
        out[0, n], out[1, n], out[2, n] = on_curve(curve, fine_basis(x[n]))
    return out


@compiled
def _surface_at(flat: Floats, x: Floats, t: Floats) -> Floats:
    out = np.empty(len(x))
    for n in range(len(x)):
        out[n] = on_surface(flat, x_basis(x[n]), t_basis(t[n]))[0]
    return out


def surface_at(spline: Floats, x: Floats, t: Floats) -> Floats:
    """The values of a spline of x and T; the two broadcast."""
    x, t = np.broadcast_arrays(x, t)
    return _surface_at(spline.ravel(), x.flatten(), t.flatten()).reshape(x.shape)

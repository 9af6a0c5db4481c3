"""Bicubic B-splines on evenly spaced nodes. SciPy's take ten times as long to evaluate."""

import numpy as np
from numba import njit

from warmdense.arrays import Floats


def _coefficients_from_values(size: int) -> Floats:
    """The matrix that gives an interpolating spline's size + 2 coefficients, with not-a-knot ends."""
    conditions = np.zeros((size + 2, size + 2))
    conditions[:size] = sum(w / 6 * np.eye(size, size + 2, k) for k, w in enumerate((1, 4, 1)))
    conditions[-2, :5] = conditions[-1, -5:] = 1, -4, 6, -4, 1
    return np.linalg.inv(conditions)[:, :size].astype(float)


def coefficients(values: Floats) -> Floats:
    """Of the splines through `values`, whose axes are (..., first, second, quantity)."""
    first, second = map(_coefficients_from_values, values.shape[-3:-1])
    return np.einsum("ai,bj,...ijq->...abq", first, second, values, optimize=True).copy()


def slopes(values: Floats, axis: int) -> Floats:
    """The spline's slope at each node, per node."""
    matrix = _coefficients_from_values(values.shape[axis])
    return np.moveaxis(np.tensordot((matrix[2:] - matrix[:-2]) / 2, values, (1, axis)), 0, axis)


@njit(cache=True, fastmath={"contract", "reassoc"})
def evaluate(table: Floats, first: Floats, second: Floats) -> Floats:
    """Each quantity at positions counted in nodes. Past an edge it keeps the edge's value."""
    result = np.empty((table.shape[2], len(first)))
    for row in range(len(first)):
        i, u = _weights(first[row], table.shape[0] - 3)
        j, v = _weights(second[row], table.shape[1] - 3)
        for quantity in range(table.shape[2]):
            total = 0.0
            for a in range(4):
                for b in range(4):
                    total += u[a] * v[b] * table[np.uint64(i + a), np.uint64(j + b), quantity]
            result[quantity, row] = total
    return result


@njit(cache=True)
def _weights(position: float, cells: int) -> tuple[int, tuple[float, float, float, float]]:
    position = min(position, cells) if position > 0 else 0.0
    cell = min(int(position), cells - 1)
    t = position - cell
    s = 1 - t
    return cell, (s**3 / 6, 2 / 3 - t * t * (1 - t / 2), 2 / 3 - s * s * (1 - s / 2), t**3 / 6)

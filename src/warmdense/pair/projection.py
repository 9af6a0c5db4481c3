"""Compiled least squares for many forms at once, by variable projection (Golub & Pereyra, in Kaufman's form).

The coefficients of g0 and h0 enter V linearly and are solved for exactly, so Levenberg-Marquardt walks only
in those of g1 and the exponent. That takes a handful of steps where the full problem crawls along a curved
valley.

A form is an array of rows (part, k, j) in the order of `terms.py`: parts 0 and 1 are linear, 2 is g1 and 3 is
the exponent. `monomials` holds x^k, a row for each term.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats, Ints

# Sums may be reordered so that they vectorise; infinities and NaN keep their meaning.
_compiled = numba.njit(cache=True, error_model="numpy", fastmath={"reassoc", "contract"})


@_compiled
def fit_forms(
    terms: Ints,
    forms: NDArray[np.bool_],
    coefficients: Floats,
    monomials: Floats,
    weight: Floats,
    target: Floats,
    probe_monomials: Floats,
    probe_weight: Floats,
    steps: int,
    tolerance: float,
) -> tuple[Floats, NDArray[np.bool_]]:
    """Minimise |weight (g0 + h0 / g1) - target|^2 for each form, from its row of `coefficients` and in place.

    Returns the sums of squares, and whether each curve has the shape of a pair potential on the probe's grid.
    """
    count, most = len(forms), 16
    squares, shaped = np.empty(count), np.empty(count, np.bool_)
    rows, values = np.empty(most, np.int64), np.empty((3, most))
    columns, work = np.empty((most + 1, len(target))), np.empty((3, len(target)))
    probe_columns, probe_work = np.empty((most, len(probe_weight))), np.empty((3, len(probe_weight)))
    gram, factor = np.empty((most + 1, most + 1)), np.empty((most, most))
    best, trial, step = values[0], values[1], values[2]
    for form in range(count):
        size = linear = 0
        for row in range(len(terms)):
            if forms[form, row]:
                rows[size], trial[size], best[size] = row, coefficients[form, row], coefficients[form, row]
                size += 1
                linear += terms[row, 0] < 2
        used = rows[:size]
        lowest, damping = np.inf, 1e-7
        for _ in range(steps):
            total = np.inf
            if _basis(terms, used, trial, monomials, weight, columns, work):
                total = _project(columns, linear, size, target, trial, factor)
            if total < lowest:
                gain, lowest = lowest - total, total
                for i in range(size):
                    best[i] = trial[i]
                if linear == size or gain < tolerance * total:
                    break
                _linearise(terms, used, best, monomials, columns, work, gram)
                damping *= 0.1
            elif lowest == np.inf or damping > 1e2:
                break
            else:
                damping = max(30 * damping, 1e-9)
            for i in range(size):
                step[i] = gram[size, i]
                for j in range(i + 1):
                    factor[i, j] = gram[i, j]
                if i >= linear:
                    factor[i, i] *= 1 + damping
            _solve(factor, size, step)
            promised = 0.0
            for i in range(size):
                trial[i] = best[i] + step[i]
                promised += step[i] * gram[size, i]
            if damping < 1e-6 and promised < 0.1 * tolerance * lowest:
                break
        for i in range(size):
            coefficients[form, rows[i]] = best[i]
        squares[form] = lowest
        shaped[form] = _basis(
            terms, used, best, probe_monomials, probe_weight, probe_columns, probe_work
        ) and _one_well(probe_columns, linear, best)
    return squares, shaped


@_compiled
def _basis(
    terms: Ints, used: Ints, values: Floats, monomials: Floats, weight: Floats, columns: Floats, work: Floats
) -> bool:
    """Fill `columns` with what each coefficient multiplies, and work[1] with 1 / g1. False at a pole."""
    points = len(weight)
    for n in range(points):
        work[0, n], work[1, n] = 0.0, 1.0
    for i in range(len(used)):
        if terms[used[i], 0] == 3:
            row, value = used[i], values[i]
            for n in range(points):
                work[0, n] -= value * (monomials[row, n] - 1)
    for n in range(points):
        work[0, n] = np.exp(max(work[0, n], -100.0))  # the floor avoids slow subnormal arithmetic
    for i in range(len(used)):
        row, value = used[i], values[i]
        for n in range(points):
            columns[i, n] = monomials[row, n]
        for _ in range(terms[row, 2]):
            for n in range(points):
                columns[i, n] *= work[0, n]
        if terms[row, 0] == 2:
            for n in range(points):
                work[1, n] += value * columns[i, n]
    positive = 0
    for n in range(points):
        positive += work[1, n] > 0
        work[1, n] = 1 / work[1, n]
    for i in range(len(used)):
        part = terms[used[i], 0]
        if part < 2:
            for n in range(points):
                columns[i, n] *= weight[n]
        if part == 1 or part == 2:
            for n in range(points):
                columns[i, n] *= work[1, n]
    return positive == points


@_compiled
def _project(
    columns: Floats, linear: int, size: int, target: Floats, values: Floats, factor: Floats
) -> float:
    """Solve for the linear coefficients, leave the residual in columns[size], and return its square."""
    for n in range(len(target)):
        columns[size, n] = target[n]
    for i in range(linear):
        values[i] = _dot(columns, i, size)
        for j in range(i + 1):
            factor[i, j] = _dot(columns, i, j)
    _solve(factor, linear, values)
    for i in range(linear):
        value = values[i]
        for n in range(len(target)):
            columns[size, n] -= value * columns[i, n]
    return _dot(columns, size, size)


@_compiled
def _linearise(
    terms: Ints, used: Ints, values: Floats, monomials: Floats, columns: Floats, work: Floats, gram: Floats
) -> None:
    """Complete `columns` to the Jacobian, and fill `gram` with its products, the residual's coming last."""
    points = columns.shape[1]
    for n in range(points):
        work[0, n] = work[2, n] = 0.0  # they gather the weighted h0 / g1 and dV / d ln u
    for i in range(len(used)):
        row, value = used[i], values[i]
        part, order = terms[row, 0], terms[row, 2]
        if part == 1:
            for n in range(points):
                work[0, n] += value * columns[i, n]
        elif part == 2:
            for n in range(points):
                columns[i, n] *= -work[0, n]
        elif part == 3:
            for n in range(points):
                columns[i, n] = (1 - monomials[row, n]) * work[2, n]
        if order:
            for n in range(points):
                work[2, n] += order * value * columns[i, n]
    for i in range(len(used) + 1):
        for j in range(i + 1):
            gram[i, j] = _dot(columns, i, j)


@_compiled
def _dot(columns: Floats, i: int, j: int) -> float:
    total = 0.0
    for n in range(columns.shape[1]):
        total += columns[i, n] * columns[j, n]
    return total


@_compiled
def _solve(matrix: Floats, size: int, vector: Floats) -> None:
    """L D L^T in place, from the lower triangle. Dependent columns give NaN, which no comparison accepts."""
    for i in range(size):
        pivot = matrix[i, i]
        for j in range(i):
            total = matrix[i, j]
            for k in range(j):
                total -= matrix[k, i] * matrix[j, k]
            matrix[j, i] = total
            matrix[i, j] = total * matrix[j, j]
            pivot -= total * matrix[i, j]
            vector[i] -= matrix[i, j] * vector[j]
        matrix[i, i] = 1 / pivot if pivot > 1e-14 * matrix[i, i] else np.nan
    for i in range(size - 1, -1, -1):
        vector[i] *= matrix[i, i]
        for j in range(i + 1, size):
            vector[i] -= matrix[j, i] * vector[j]


@_compiled
def _one_well(columns: Floats, linear: int, values: Floats) -> bool:
    """Whether the curve falls steeply from the first point, turns once, and ends below zero."""
    previous, rising = np.inf, False
    for n in range(columns.shape[1]):
        energy = 0.0
        for i in range(linear):
            energy += values[i] * columns[i, n]
        if (rising and not energy > previous) or (n == 1 and not 0 < 2 * energy < previous):
            return False
        rising, previous = energy > previous, energy
    return rising and previous < 0

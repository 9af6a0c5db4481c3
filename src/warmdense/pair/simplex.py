"""A continued fraction's value, and the Nelder-Mead search on its coefficients, compiled.

A memetic run makes millions of evaluations on small arrays, which SciPy's Nelder-Mead would take minutes
over. `coefficients` has the rows g0, h0, g1, h1, ..., and a column for each row of `features`.
"""

import numba
import numpy as np

from warmdense.arrays import Floats, Ints

_compiled = numba.njit(cache=True, error_model="numpy", fastmath={"reassoc", "contract"})


@_compiled
def evaluate(coefficients: Floats, features: Floats, work: Floats) -> None:
    """Leave g0 + h0 / (g1 + h1 / (g2 + ...)) in work[0], from the innermost term outward."""
    for term in range(len(coefficients) - 1, -1, -1):
        if term % 2 or term == len(coefficients) - 1:
            for n in range(features.shape[1]):
                work[term % 2, n] = 0.0
        for variable in range(len(features)):
            value = coefficients[term, variable]
            if value != 0:
                for n in range(features.shape[1]):
                    work[term % 2, n] += value * features[variable, n]
        if term % 2:
            for n in range(features.shape[1]):
                work[0, n] = work[1, n] / work[0, n]


@_compiled
def mean_square(coefficients: Floats, features: Floats, y: Floats, weight: Floats, work: Floats) -> float:
    """The weighted mean squared error, which is infinite at a pole."""
    evaluate(coefficients, features, work)
    total = 0.0
    for n in range(len(y)):
        total += weight[n] * (work[0, n] - y[n]) ** 2
    return total / len(y) if total < np.inf else np.inf


@_compiled
def nelder_mead(
    coefficients: Floats,
    free: Ints,
    steps: Floats,
    features: Floats,
    y: Floats,
    weight: Floats,
    iterations: int,
) -> None:
    """Improve in place the coefficients at the flat places `free`, from a simplex with the edges `steps`."""
    size, flat, work = len(free), coefficients.reshape(-1), np.empty((2, len(y)))
    vertices, errors, total = np.empty((size + 1, size)), np.empty(size + 1), np.zeros(size)
    for vertex in range(size + 1):
        for i in range(size):
            vertices[vertex, i] = flat[free[i]] + (steps[i] if i == vertex else 0.0)
    stale = True
    for _ in range(iterations):
        if stale:
            for vertex in range(size + 1):
                for i in range(size):
                    flat[free[i]] = vertices[vertex, i]
                    total[i] = vertices[vertex, i] + (total[i] if vertex else 0.0)
                errors[vertex] = mean_square(coefficients, features, y, weight, work)
        best, worst, second = np.argmin(errors), np.argmax(errors), 0.0
        for vertex in range(size + 1):
            if vertex != worst:
                second = max(second, errors[vertex])
        if errors[worst] <= errors[best] * (1 + 1e-9):
            break
        # A trial lies on the line from the worst vertex through the centre of the others, `reach` beyond it.
        reach, chosen, lowest = 1.0, 1.0, np.inf
        for attempt in range(2):
            for i in range(size):
                flat[free[i]] = (1 + reach) * (total[i] - vertices[worst, i]) / size - reach * vertices[
                    worst, i
                ]
            error = mean_square(coefficients, features, y, weight, work)
            if error < lowest:
                chosen, lowest = reach, error
            if attempt or errors[best] <= error < second:
                break
            reach = 2.0 if error < errors[best] else 0.5 if error < errors[worst] else -0.5
        stale = not (lowest < errors[worst] and (chosen != 1 or lowest < second))
        if stale:  # nothing helped: shrink toward the best vertex
            for vertex in range(size + 1):
                for i in range(size):
                    vertices[vertex, i] = (vertices[vertex, i] + vertices[best, i]) / 2
        else:
            errors[worst] = lowest
            for i in range(size):
                others = total[i] - vertices[worst, i]
                vertices[worst, i] = (1 + chosen) * others / size - chosen * vertices[worst, i]
                total[i] = others + vertices[worst, i]
    best = np.argmin(errors)
    for i in range(size):
        flat[free[i]] = vertices[best, i]

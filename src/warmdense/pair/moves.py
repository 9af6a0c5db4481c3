"""The moves of the search: where it starts, and the promising neighbours of a fitted form.

Adding any of a hundred terms, or trading any of its own for one, gives a form some 700 neighbours. One
Gauss-Newton step predicts the error of them all from a single factorisation, so only the best few are fitted.
"""

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats
from warmdense.pair.terms import EXPONENT, G0, G1, H0, ORDER, PART, POWER, TERMS

Forms = NDArray[np.bool_]

_INDEX = {tuple(term): row for row, term in enumerate(TERMS.tolist())}
# The row of the same term with k - 1 and with k + 1, or its own where there is none.
_SHIFTED = np.array(
    [[_INDEX.get((part, k + by, j), row) for (part, k, j), row in _INDEX.items()] for by in (-1, 1)]
)
_TAIL = (POWER == 0) & (ORDER == 0)
_KINDS = np.array(
    [PART == G0, PART == H0, PART == G1, PART == EXPONENT, ORDER == 1, ORDER == 2, _TAIL],
    dtype=np.float32,
).T
_LINEAR = PART < G1
_PARTS = [slice(*np.searchsorted(PART, [part, part + 1])) for part in (G0, H0, G1, EXPONENT)]


def random_forms(count: int, random: np.random.Generator) -> tuple[Forms, Floats]:
    """The starts: every n-6 potential, then small forms with a tail, an exponential and a few more terms."""
    draws = (  # what a term is drawn from, and how often
        (_TAIL, 1.0),
        ((PART == H0) & (ORDER == 1), 0.97),
        ((PART == EXPONENT) & (POWER < 3), 0.97),
        (PART == G1, 0.9),
        (PART < EXPONENT, 0.5),
        (PART < EXPONENT, 0.2),
    )
    forms = np.zeros((count, len(TERMS)), bool)
    for pool, chance in draws:
        forms[np.arange(count), random.choice(np.flatnonzero(pool), count)] |= random.random(count) < chance
    mie = np.eye(len(TERMS), dtype=bool)[(PART == H0) & (ORDER == 0) & ~_TAIL] | (_TAIL & (PART == H0))
    forms[: len(mie)] = mie
    steepness = random.uniform(3, 14, (count, 1)) / np.maximum(POWER, 1)
    return forms, forms * np.where(PART == EXPONENT, steepness, 10 ** random.uniform(-3, 0.5, forms.shape))


def well_formed(forms: Forms) -> NDArray[np.bool_]:
    """Whether each form has an r^-6 tail, uses all its parameters, and is not another one respelt."""
    g0, h0, g1, exponent, u, u2, tail = (forms @ _KINDS > 0).T
    return tail & h0 & (g1 | ~g0) & (exponent == u) & (u | ~u2)


def shifts(form: Forms, coefficients: Floats) -> tuple[Forms, Floats]:
    """The form with a term dropped, or with one power of x, or all those beside u, changed by one."""
    rows = np.flatnonzero(form)
    size = len(rows)
    moved = np.tile(rows, (3 * size + 2, 1))
    each = np.arange(size)
    moved[each, each], moved[size + each, each] = _SHIFTED[:, rows]
    moved[-2:] = np.where(ORDER[rows] > 0, _SHIFTED[:, rows], rows)
    moved[2 * size + each, each] = len(TERMS)
    starts = np.zeros((len(moved), len(TERMS) + 1))
    np.put_along_axis(starts, moved, coefficients[rows], axis=1)
    return starts[:, :-1] != 0, starts[:, :-1]


def trades(
    form: Forms,
    coefficients: Floats,
    monomials: Floats,
    weight: Floats,
    target: Floats,
    free: Floats,
    count: int,
) -> tuple[Forms, Floats]:
    """The `count` best forms with a term traded and half as many with a term added, and their starts.

    The orthonormal rows of `free` are fitted with every form, and so are projected out.
    """
    rows = np.flatnonzero(form)
    size = len(rows)
    columns = jacobian(coefficients, monomials, weight)
    for row in free:
        columns, target = columns - np.outer(columns @ row, row), target - (target @ row) * row
    residual = target - (coefficients * _LINEAR) @ columns
    basis, triangle = np.linalg.qr(columns[rows].T)
    inverse = np.linalg.inv(triangle)
    overlap = columns @ basis
    fresh = columns - overlap @ basis.T
    norm, pull = np.einsum("ij,ij->i", fresh, fresh), fresh @ residual
    norm[form | (norm < 1e-14 * np.einsum("ij,ij->i", overlap, overlap))] = np.nan
    # Adding term t gives it the coefficient added[t], and moves the form's own by -added[t] * response[t].
    added, response = pull / norm, overlap @ inverse.T
    moved = coefficients[rows] - added[:, None] * response
    covariance = inverse @ inverse.T
    variance = covariance.diagonal() + response**2 / norm[:, None]
    gain = pull * added
    grown = np.argsort(-gain)[: count // 2]
    # Then holding coefficient i at zero costs moved^2 / variance.
    new, old = np.divmod(np.argsort(moved**2 / variance - gain[:, None], axis=None)[:count], size)
    push = moved[new, old] / variance[new, old]
    lever = push * response[new, old] / norm[new]
    entering = np.concatenate([new, grown])
    forms = np.tile(form, (len(entering), 1))
    forms[np.arange(len(entering)), entering] = True
    forms[np.arange(count), rows[old]] = False
    starts = np.tile(coefficients, (len(entering), 1))
    starts[:count, rows] = moved[new] - push[:, None] * covariance[old] - lever[:, None] * response[new]
    starts[np.arange(count), new] = added[new] + lever
    return forms, starts * forms


def jacobian(coefficients: Floats, monomials: Floats, weight: Floats) -> Floats:
    """The derivative of the weighted V by the coefficient of every term, in the form or not."""
    g0, h0, g1, exponent = _PARTS
    growth = monomials[exponent] - 1
    u = np.exp(np.maximum(-coefficients[exponent] @ growth, -100))
    columns = monomials * np.array([np.ones_like(u), u, u * u])[ORDER]
    denominator = 1 + coefficients[g1] @ columns[g1]
    columns[g0] *= weight
    columns[h0] *= weight / denominator
    columns[g1] *= -(coefficients[h0] @ columns[h0]) / denominator
    columns[exponent] = -growth * ((coefficients * ORDER) @ columns)
    return columns

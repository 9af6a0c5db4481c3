"""Dirichlet polynomials and their fractions, with integer bases and coefficients.

These are Eqs. 13 and 16 of Moscato & Haque. Both searches try every base, and minimise the sum of ((fit - y)
/ scale)^2.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb, gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import least_squares

from warmdense.arrays import Floats
from warmdense.errors import InputError

MAX_SUBSETS = 5_000_000
_MAX_DENOMINATOR = 1000
_EXACT = 1e-22  # of the sum of squares of y / scale


class Monomial(NamedTuple):
    """coefficient r^degree base^-r."""

    coefficient: int
    base: int = 1
    degree: int = 0

    def __str__(self) -> str:
        factors = ["r" if self.degree == 1 else f"r**{self.degree}"] * (self.degree > 0)
        factors += [f"{self.base}**-r"] * (self.base > 1)
        return "*".join(factors if factors and self.coefficient == 1 else [str(self.coefficient), *factors])


@dataclass(frozen=True)
class DirichletFraction:
    """r^-power numerator / denominator."""

    numerator: tuple[Monomial, ...]
    denominator: tuple[Monomial, ...]
    power: int

    def __call__(self, r: ArrayLike) -> Floats:
        at = np.asarray(r, dtype=float)
        top, bottom = (
            sum(float(a) * at**k * float(n) ** -at for a, n, k in side)
            for side in (self.numerator, self.denominator)
        )
        return at**-self.power * top / bottom

    def __str__(self) -> str:
        top, bottom = (" + ".join(map(str, side)) or "0" for side in (self.numerator, self.denominator))
        bottom = f"({bottom})" if len(self.denominator) > 1 else bottom
        text = f"({top})" if self.power or bottom != "1" else top
        text = f"r**-{self.power} * " * (self.power > 0) + text + f" / {bottom}" * (bottom != "1")
        return text.replace("+ -", "- ")


def fit_polynomial(
    r: ArrayLike,
    y: ArrayLike,
    terms: int = 3,
    bases: Sequence[int] = range(1, 101),
    *,
    degree: int = 0,
    power: int = 0,
    scale: ArrayLike = 1.0,
) -> DirichletFraction:
    """y = r^-power sum a_n n^-r / d, the best of all choices of `terms` terms, or fewer if exact.

    `power` is 0 for Eq. 13 and 6 for Eq. 16. With `degree`, the powers r to r^degree compete as terms too, as
    in Eq. 7. The divisor d is the smallest with which rounding the coefficients costs under 1 % of the
    squared error.
    """
    at, weight, target = _weighted(r, y, scale, power, terms, bases)
    kinds = [(n, 0) for n in bases] + [(1, k) for k in range(1, degree + 1)]
    if comb(len(kinds), terms) > MAX_SUBSETS:
        raise InputError(f"{terms} terms of {len(kinds)} make more than {MAX_SUBSETS:,} choices: use fewer")
    columns = np.array([weight * at**k * float(n) ** -at for n, k in kinds]).T
    exact = _EXACT * (target @ target)
    for size in range(1, min(terms, len(kinds)) + 1):
        lowest, chosen = min(_best_subsets(columns, target, size))
        if lowest <= exact:
            break
    design, enough = columns[:, chosen], float(1.01 * lowest + exact)

    def rounded(divisor: int) -> tuple[float, int, list[int]]:
        integers = _round_in_turn(design, divisor * target)
        squares = float(np.sum((design @ np.array(integers, dtype=float) / divisor - target) ** 2))
        return max(squares, enough), divisor, integers

    best = rounded(1)
    for divisor in range(2, _MAX_DENOMINATOR + 1):
        if best[0] > enough:
            best = min(best, rounded(divisor))
    _, divisor, integers = best
    common = gcd(divisor, *integers)
    numerator = tuple(Monomial(a // common, *kinds[i]) for a, i in zip(integers, chosen, strict=True))
    return DirichletFraction(numerator, (Monomial(divisor // common),), power)


def fit_fraction(
    r: ArrayLike,
    y: ArrayLike,
    depth: int = 1,
    bases: Sequence[int] = range(2, 101),
    *,
    power: int = 6,
    scale: ArrayLike = 1.0,
) -> DirichletFraction:
    """The best continued fraction of this depth in one variable t = n^-r, with no pole at r > 0.

    It is returned multiplied out, as r^-power (a0 + a1 t + ...) / (1 + b1 t + ...). Depth 1 is the form of
    Eqs. 17 to 20, and depth 2 that of Eq. 24.
    """
    if depth < 1:
        raise InputError("the depth must be at least 1; fit_polynomial fits depth 0")
    at, weight, target = _weighted(r, y, scale, power, 2 * depth + 1, bases)
    fits = []
    for base in bases:
        powers = (float(base) ** -at)[:, None] ** np.arange(depth + 1)
        integers = _integer_fraction(powers, weight, target)
        top, bottom = (tuple(Monomial(a, base**i) for i, a in enumerate(side) if a) for side in integers)
        fits.append(DirichletFraction(top, bottom, power))
    return min(fits, key=lambda fit: np.sum((fit(at) * at**power * weight - target) ** 2))


def _weighted(
    r: ArrayLike, y: ArrayLike, scale: ArrayLike, power: int, unknowns: int, bases: Sequence[int]
) -> tuple[Floats, Floats, Floats]:
    at, values, scales = np.array(np.broadcast_arrays(r, y, scale), dtype=float)
    if not (
        at.ndim == 1 and np.isfinite([at, values, scales]).all() and (at > 0).all() and (scales > 0).all()
    ):
        raise InputError("r and the scale must be positive, and y finite, in lists of one length")
    if not 0 < unknowns < len(at):
        raise InputError(
            f"a fit needs more points ({len(at)}) than coefficients ({unknowns}), and at least one"
        )
    if min(bases, default=0) < 1:
        raise InputError("the bases must be natural numbers")
    return at, at**-power / scales, values / scales


def _best_subsets(columns: Floats, target: Floats, size: int) -> Iterator[tuple[float, tuple[int, ...]]]:
    """The best subset of each batch, and its sum of squares.

    Neighbouring bases give nearly equal columns, so this uses QR, on the problem reduced to at most one row a
    term.
    """
    reduced = np.transpose(np.linalg.qr(np.column_stack([columns, target]), mode="r"))
    subsets = combinations(range(columns.shape[1]), size)
    while batch := list(islice(subsets, 5000)):
        stacked = reduced[np.column_stack([batch, np.full(len(batch), -1)])]
        squares = np.asarray(np.linalg.qr(stacked.transpose(0, 2, 1), mode="r"))[:, size, size] ** 2
        yield float(squares.min()), batch[int(np.argmin(squares))]


def _solve(design: Floats, target: Floats) -> Floats:
    norms = np.linalg.norm(design, axis=0) + 1e-300
    return np.linalg.lstsq(design / norms, target)[0] / norms


def _round_in_turn(design: Floats, target: Floats) -> list[int]:
    """After Babai: round the coefficient that matters most, and let the rest make up for it."""
    free, integers = np.argsort(-np.linalg.norm(design, axis=0)).tolist(), {}
    while free:
        value = round(_solve(design[:, free], target)[0])
        target = target - float(value) * design[:, free[0]]
        integers[free.pop(0)] = value
    return [integers[i] for i in sorted(integers)]


def _integer_fraction(powers: Floats, weight: Floats, target: Floats) -> tuple[list[int], list[int]]:
    """The coefficients above and below the line for one base."""
    depth = powers.shape[1] - 1

    def design(b: Floats) -> Floats:
        return powers * (weight / (1 + powers[:, 1:] @ b))[:, None]

    def residual(log_b: Floats) -> Floats:
        columns = design(np.exp(np.minimum(log_b, 100)))
        return columns @ _solve(columns, target) - target

    # Positive coefficients below the line rule out a pole. At the start they cross over inside the data.
    crossings = -np.log(np.quantile(powers[:, 1], [0.5, 0.8, 0.95, 1.0]) + 1e-300)
    start = min(
        (crossing * np.arange(1, depth + 1) for crossing in crossings), key=lambda s: np.sum(residual(s) ** 2)
    )
    b = np.round(np.exp(np.minimum(least_squares(residual, start, method="lm", max_nfev=200).x, 100)))
    return _round_in_turn(design(b), target), [1, *map(int, b)]

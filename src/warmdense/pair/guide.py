"""A smooth curve through a few points, to tell a sound formula from a lucky one between them.

Any potential with one well is a Morse potential with an exponent phi of its own:

    V = D ((1 - exp(-phi))^2 - 1),    phi = 0 at the minimum.

V spans decades, but phi is nearly straight: it is linear in r for Morse's potential, and in ln r for
Lennard-Jones's. So phi is what is interpolated, as a Gaussian process in ln r about those two lines.
The depth D is unknown too: one that makes phi smooth is likely.
"""

from dataclasses import dataclass

import numpy as np

from warmdense.arrays import Floats
from warmdense.pair.properties import error_percent

# Set on sparse samples of known potentials: the length in ln r, and the variance of the two lines.
_LENGTH, _LINES = 0.5, 100.0
_JITTER = 1e-12
_UNKNOWNS = 4  # the depth, and the three coefficients of the lines
_VANISHED = 1e-6  # of the depth: the tail beyond is often rounding or noise, which phi would magnify
_UNLIKELY = 10  # in the logarithm of a depth's probability
_SAMPLES = 100


@dataclass(frozen=True)
class Guide:
    """The curve `v` at the distances `r`, and its standard error as an E."""

    r: Floats
    v: Floats
    error_percent: float

    @classmethod
    def through(cls, r: Floats, v: Floats) -> "Guide":
        """The points are in order of distance."""
        lowest = int(np.argmin(v))
        kept = (r < r[lowest]) | (v < _VANISHED * v[lowest])
        known, v = np.log(r[kept] / r[lowest]), v[kept]
        whiten = np.linalg.inv(np.linalg.cholesky(_covariance(known, known) + _JITTER * np.eye(len(v))))
        depths, phi, bending, chances = _depths(known, v, whiten)

        wanted = np.linspace(known[0], known[-1], _SAMPLES)
        weights = _covariance(wanted, known) @ whiten.T
        means = phi @ whiten.T @ weights.T
        unexplained = np.maximum(_covariance(wanted, wanted).diagonal() - (weights**2).sum(axis=1), 0)
        variances = np.outer(bending / max(len(v) - _UNKNOWNS, 1), unexplained)
        curves = depths * (np.expm1(-means) ** 2 - 1)
        slopes = 2 * depths * np.expm1(-means) * np.exp(-means)
        curve = chances @ curves
        spread = np.sqrt(chances @ ((curves - curve) ** 2 + slopes**2 * variances))
        return cls(r[lowest] * np.exp(wanted), curve, error_percent(curve + spread, curve, -v[lowest]))


def _depths(log_x: Floats, v: Floats, whiten: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The depths that the points allow, each with their phi, its squared bending, and its probability.

    The lowest point, at x = 1, may lie on either side of the minimum. So the depths are listed by s, that
    point's 1 - exp(-phi), on a grid that closes in on the likely ones.
    """
    low, high = -0.95, 0.95
    for _ in range(3):
        s = np.linspace(low, high, 200)[:, None]
        depths = -v.min() / (1 - s**2)
        roots = np.sqrt(np.maximum(1 + v / depths, np.finfo(float).tiny))
        phi = -np.log1p(-np.where(log_x == 0, np.sign(s), np.sign(log_x)) * roots)
        bending = ((phi @ whiten.T) ** 2).sum(axis=1)
        # d phi / dV at each point, and d ln D / ds; the size of the bending is integrated out.
        stretch = (phi - np.log(depths * roots)).sum(axis=1) + np.log(np.abs(s) / (1 - s**2))[:, 0]
        log_chances = stretch - len(v) / 2 * np.log(bending)
        likely = np.flatnonzero(log_chances > log_chances.max() - _UNLIKELY)
        low, high = s[max(likely[0] - 1, 0), 0], s[min(likely[-1] + 1, len(s) - 1), 0]
    chances = np.exp(log_chances - log_chances.max())
    return depths, phi, bending, chances / chances.sum()


def _covariance(first: Floats, second: Floats) -> Floats:
    """Matern's of order 7/2, and that of a + b ln r + c r."""
    q = np.abs(first[:, None] - second) / _LENGTH
    lines = 1 + np.outer(first, second) + np.outer(np.expm1(first), np.expm1(second))
    return (1 + q + 2 * q**2 / 5 + q**3 / 15) * np.exp(-q) + _LINES * lines

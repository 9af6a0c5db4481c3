"""A smooth curve through a few points, to tell a sound formula from a lucky one between them.

Any potential with one well is a Morse potential with an exponent phi of its own:

    V = D ((1 - exp(-phi))^2 - 1),    phi = 0 at the minimum.

V spans decades, but phi is nearly straight: it is linear in r for Morse's potential, and in ln r for
Lennard-Jones's. So phi is what is interpolated, as a Gaussian process in ln r about those two lines, and the
depth D is the one that makes phi smoothest.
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

        # The lowest point may lie on either side of the minimum: s is its 1 - exp(-phi). Zoom in on the best.
        low, high = -0.95, 0.95
        for _ in range(4):
            s = np.linspace(low, high, 200)[:, None]
            depth = -v[lowest] / (1 - s**2)
            sides = np.where(known == 0, np.sign(s), np.sign(known))
            phi = -np.log1p(-sides * np.sqrt(np.maximum(1 + v / depth, 0)))
            bending = ((phi @ whiten.T) ** 2).sum(axis=1)
            best = int(np.argmin(bending))
            low, high = s[max(best - 1, 0), 0], s[min(best + 1, len(s) - 1), 0]

        wanted = np.linspace(known[0], known[-1], _SAMPLES)
        weights = _covariance(wanted, known) @ whiten.T
        mean = weights @ (whiten @ phi[best])
        variance = np.maximum(_covariance(wanted, wanted).diagonal() - (weights**2).sum(axis=1), 0)
        spread = np.sqrt(variance * bending[best] / max(len(v) - _UNKNOWNS, 1))
        curve, beside = (depth[best] * (np.expm1(-each) ** 2 - 1) for each in (mean, mean + spread))
        return cls(r[lowest] * np.exp(wanted), curve, error_percent(beside, curve, -v[lowest]))


def _covariance(first: Floats, second: Floats) -> Floats:
    """Matern's of order 7/2, and that of a + b ln r + c r."""
    q = np.abs(first[:, None] - second) / _LENGTH
    lines = 1 + np.outer(first, second) + np.outer(np.expm1(first), np.expm1(second))
    return (1 + q + 2 * q**2 / 5 + q**3 / 15) * np.exp(-q) + _LINES * lines

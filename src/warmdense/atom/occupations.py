"""Fermi-Dirac occupations of bands, the chemical potential and the entropy (Eqs. 6 to 8 and 13).

The semicircular weight of Eq. 7 is the weight of Gauss-Chebyshev quadrature of the second kind. Where a
band is wider than a few T, the Fermi function is not smooth on those nodes; it is then integrated on more,
or on panels around the chemical potential, against the polynomials that interpolate between the nodes.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit

from warmdense.arrays import Floats

_WIDE = 0.5  # in T, for each node
_VERY_WIDE = 12.0  # in T
_PANEL_ENDS = np.array([-38.0, -22.0, -12.0, -6.0, -2.5, 0.0, 2.5, 6.0, 12.0, 22.0, 38.0])  # in T
_GAUSS_NODES, _GAUSS_WEIGHTS = np.polynomial.legendre.leggauss(8)
_MOST_POINTS = 8 * 24


def fermi(y: Floats) -> Floats:
    """Eq. 8 at y = (e - mu) / T, without overflow."""
    return np.exp(-np.logaddexp(0, y))


@cache
def band_rule(count: int) -> tuple[Floats, Floats]:
    """Positions in a band, between 0 and 1, and their weights, which sum to 1."""
    angles = np.pi * np.arange(1, count + 1) / (count + 1)
    return (1 - np.cos(angles)) / 2, 2 * np.sin(angles) ** 2 / (count + 1)


_FINE_POSITIONS, _FINE_WEIGHTS = band_rule(20)  # enough for a band up to _VERY_WIDE


@dataclass(frozen=True)
class Spectrum:
    """Bands, or levels if their width is zero. `share` [band, position] weights each state."""

    lower: Floats
    width: Floats
    capacity: Floats
    share: Floats
    temperature: float

    @classmethod
    def joined(cls, parts: "list[Spectrum]") -> "Spectrum":
        columns = zip(*((part.lower, part.width, part.capacity, part.share) for part in parts), strict=True)
        lower, width, capacity, share = map(np.concatenate, columns)
        return cls(lower, width, capacity, share, parts[0].temperature)

    def _arguments(self) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats, float]:
        rule = band_rule(self.share.shape[1])
        return self.lower, self.width, self.capacity, self.share, *rule, self.temperature

    def chemical_potential(self, electrons: float, guess: float) -> float:
        """The mu that gives this many electrons. In a gap, the electrons above it balance the holes below."""
        if electrons == 0:
            return float(self.lower.min() - 700 * self.temperature)
        return _chemical_potential(*self._arguments(), electrons, guess)

    def occupy(self, mu: float, threshold: float = np.inf) -> tuple[Floats, Floats, float, float]:
        """Electrons [band, position], each band's dN/dmu, the entropy, and those above `threshold`."""
        return _occupy(*self._arguments(), mu, threshold)


@njit(cache=True, error_model="numpy")
def _panels(
    lower: float, width: float, mu: float, temperature: float, stop: float, x: Floats, w: Floats
) -> int:
    """Fill x and w with a rule for the part 0 < x < stop of a band, fine near mu; return its size."""
    centre = min(max(mu, lower), lower + stop * width)
    count, start = 0, 0.0
    for p in range(len(_PANEL_ENDS) + 1):
        position = (centre - lower + _PANEL_ENDS[p] * temperature) / width if p < len(_PANEL_ENDS) else stop
        end = 2 * np.arcsin(np.sqrt(min(max(position, 0.0), stop)))
        pieces = int(np.ceil((end - start) / 0.7))
        for piece in range(pieces):
            half = (end - start) / (2 * pieces)
            for g in range(len(_GAUSS_NODES)):
                x[count] = np.sin((start + half * (2 * piece + 1 + _GAUSS_NODES[g])) / 2) ** 2
                w[count] = 8 / np.pi * x[count] * (1 - x[count]) * half * _GAUSS_WEIGHTS[g]
                count += 1
        start = end
    return count


@njit(cache=True, error_model="numpy")
def _rule(
    lower: float,
    width: float,
    share: Floats,
    positions: Floats,
    weights: Floats,
    mu: float,
    temperature: float,
    x: Floats,
    w: Floats,
) -> int:
    """Fill x and w with the cheapest rule that integrates a band's Fermi function; return its size."""
    if width > _WIDE * len(positions) * temperature:
        count = len(_FINE_POSITIONS)
        if width > _VERY_WIDE * temperature:
            count = _panels(lower, width, mu, temperature, 1.0, x, w)
        else:
            for p in range(count):
                x[p], w[p] = _FINE_POSITIONS[p], _FINE_WEIGHTS[p]
        scale = share[len(share) // 2] / w[:count].sum()
        for p in range(count):
            w[p] *= scale
        return count
    if width == 0:
        x[0], w[0] = 0.0, share[0]
        return 1
    for q in range(len(positions)):
        x[q], w[q] = positions[q], weights[q] * share[q]
    return len(positions)


@njit(cache=True, error_model="numpy")
def _chemical_potential(
    lower: Floats,
    width: Floats,
    capacity: Floats,
    share: Floats,
    positions: Floats,
    weights: Floats,
    temperature: float,
    electrons: float,
    guess: float,
) -> float:
    """Newton's method on log(surplus / deficit), inside a bracket.

    Bands below mu count as full less their holes, so nothing cancels to round-off in a gap. There both sums
    are also scaled by exp(distance to the nearest band / T), or they would underflow.
    """
    low, high = lower.min() - 60 * temperature, (lower + width).max() + 60 * temperature
    mu = min(max(guess, low), high)
    x, w = np.empty(_MOST_POINTS), np.empty(_MOST_POINTS)
    for _ in range(300):
        excess, nearest = -electrons, np.inf
        for b in range(len(lower)):
            nearest = min(nearest, max(lower[b] - mu, mu - lower[b] - width[b], 0.0) / temperature)
            if lower[b] + width[b] < mu and share[b, -1] == 1:
                excess += capacity[b]
        shift = nearest if excess == 0 else 0.0
        floor = np.exp(-shift)
        surplus, deficit, d_surplus, d_deficit = max(excess, 0.0), max(-excess, 0.0), 0.0, 0.0
        for b in range(len(lower)):
            full = lower[b] + width[b] < mu and share[b, -1] == 1
            if max(lower[b] - mu, mu - lower[b] - width[b]) > (nearest + 60) * temperature and (
                full or lower[b] > mu
            ):
                continue
            number = slope = 0.0
            for p in range(_rule(lower[b], width[b], share[b], positions, weights, mu, temperature, x, w)):
                y = (lower[b] - mu + x[p] * width[b]) / temperature
                f = 1 / (floor + np.exp((-y if full else y) - shift))
                number += w[p] * f
                slope += w[p] * f * (1 - f * floor)
            if full:
                deficit, d_deficit = deficit + capacity[b] * number, d_deficit + capacity[b] * slope
            else:
                surplus, d_surplus = surplus + capacity[b] * number, d_surplus + capacity[b] * slope
        if surplus > deficit:
            high = mu
        else:
            low = mu
        step = -temperature * np.log(surplus / deficit) / (d_surplus / surplus + d_deficit / deficit)
        if abs(step) < 1e-5 * temperature:
            return mu + step
        mu = mu + step if low < mu + step < high else (low + high) / 2
        if high - low < 1e-11 * temperature:
            break
    return mu


@njit(cache=True, error_model="numpy")
def _occupy(
    lower: Floats,
    width: Floats,
    capacity: Floats,
    share: Floats,
    positions: Floats,
    weights: Floats,
    temperature: float,
    mu: float,
    threshold: float,
) -> tuple[Floats, Floats, float, float]:
    nodes = len(positions)
    electrons, response = np.zeros((len(lower), nodes)), np.zeros(len(lower))
    entropy = free = 0.0
    x, w = np.empty(_MOST_POINTS), np.empty(_MOST_POINTS)
    spread, factors = np.ones(nodes), np.empty(nodes)  # over the denominators of Lagrange's polynomials
    for q in range(nodes):
        for other in range(nodes):
            if other != q:
                spread[q] /= positions[q] - positions[other]
    for b in range(len(lower)):
        for p in range(_rule(lower[b], width[b], share[b], positions, weights, mu, temperature, x, w)):
            y = (lower[b] - mu + x[p] * width[b]) / temperature
            small, states = np.exp(-abs(y)), capacity[b] * w[p]
            number = states * (small if y > 0 else 1.0) / (1 + small)
            response[b] += states * small / (1 + small) ** 2 / temperature
            entropy += states * (np.log1p(small) + abs(y) * small / (1 + small))
            if width[b] > _WIDE * nodes * temperature:
                before = after = 1.0  # the products over the nodes on either side of each
                for q in range(nodes):
                    factors[q], before = before, before * (x[p] - positions[q])
                for q in range(nodes - 1, -1, -1):
                    electrons[b, q] += number * factors[q] * after * spread[q]
                    after *= x[p] - positions[q]
            else:
                electrons[b, p] = number
        if lower[b] >= threshold:
            free += electrons[b].sum()
        elif lower[b] + width[b] > threshold:
            free += electrons[b].sum()
            for p in range(
                _panels(lower[b], width[b], mu, temperature, (threshold - lower[b]) / width[b], x, w)
            ):
                free -= capacity[b] * w[p] / (1 + np.exp((lower[b] - mu + x[p] * width[b]) / temperature))
    return electrons, response, entropy, max(free, 0.0)

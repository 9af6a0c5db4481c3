"""What follows from any pair energy V(r): its well, its error and its second virial coefficient."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.units import AVOGADRO

Energy = Callable[[Floats], Floats]

_DEEPEST = 500  # depth / T, short of where exp overflows


class Well(NamedTuple):
    sigma_angstrom: float
    r_min_angstrom: float
    depth_K: float


def find_well(energy: Energy, inner: float, outer: float) -> Well:
    """The lowest point between two distances, and the last zero inside it, by zooming in on a grid."""
    low, high = inner, outer
    for _ in range(4):
        r = np.geomspace(low, high, 401)
        lowest = int(np.argmin(energy(r)))
        low, high = r[max(lowest - 1, 0)], r[min(lowest + 1, 400)]
    r_min = r[lowest]
    low, high = inner, r_min
    for _ in range(6):
        r = np.geomspace(low, high, 401)
        last = np.flatnonzero(energy(r[:-1]) > 0).max(initial=0)
        low, high = r[last], r[last + 1]
    return Well(float(low), float(r_min), -float(energy(np.array([r_min]))[0]))


def error_scale(v: Floats, depth: float) -> Floats:
    """What a point's error is divided by: its own energy, but no less than a tenth of the well's depth."""
    return np.maximum(np.abs(v), 0.1 * depth)


def error_percent(fitted: Floats, v: Floats, depth: float) -> float:
    """E = 100 RMS[(V_fit - V) / max(|V|, 0.1 depth)]."""
    return 100 * float(np.sqrt(np.mean(((fitted - v) / error_scale(v, depth)) ** 2)))


def second_virial(energy: Energy, temperature_K: ArrayLike, r_min: float, core: float = 0.0) -> Floats:
    """The classical B = 2 pi N_A int (1 - exp(-V / T)) r^2 dr in cm^3/mol, with a hard sphere inside `core`.

    Gauss-Legendre panels run in r up to r_min and in 1 / r beyond it, where an r^-6 tail becomes a
    polynomial.
    """
    temperature = np.asarray(temperature_K, dtype=float)
    if not np.all((temperature > 0) & (temperature < np.inf)):
        raise InputError("temperature must be a positive, finite number")
    nodes, weights = np.polynomial.legendre.leggauss(8)
    t = ((np.arange(64)[:, None] + (nodes + 1) / 2) / 64).ravel()
    dt = np.tile(weights / 128, 64)
    r = np.concatenate([core + (r_min - core) * t, r_min / t])
    volume = r**2 * np.concatenate([(r_min - core) * dt, r_min * dt / t**2])
    v = energy(r)
    if np.any(temperature < -v.min() / _DEEPEST):
        raise InputError(
            f"the temperature is too low for a classical B: it starts at {-v.min() / _DEEPEST:.3g} K"
        )
    integral = [core**3 / 3 - np.expm1(-v / each) @ volume for each in temperature.ravel()]
    return 2e-24 * np.pi * AVOGADRO * np.reshape(integral, temperature.shape)

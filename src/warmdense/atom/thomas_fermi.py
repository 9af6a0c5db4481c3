"""A rough finite-temperature Thomas-Fermi atom: the first guess, and what the basis is sized from.

y = r (mu - v) obeys y'' = 4 pi r n, with y(0) = Z and y'(R) = y(R) / R. The density is convex in y, so
Newton's method converges from any start.
"""

import numpy as np
from numba import njit

from warmdense.arrays import Floats


@njit(cache=True, error_model="numpy")
def thomas_fermi(z: float, radius: float, temperature: float) -> tuple[Floats, Floats, Floats, float]:
    """Radii, the charge -r v that is left unscreened at each, the density, and mu. The edge has v = 0."""
    size = 64
    r, y = np.empty(size + 1), np.empty(size + 1)
    density, diagonal, step = np.empty(size + 1), np.empty(size + 1), np.zeros(size + 1)
    classical = 2 * (temperature / (2 * np.pi)) ** 1.5
    for i in range(size + 1):
        r[i] = radius * (i / size) ** 3
        y[i] = z * (1 - r[i] / radius) / (1 + 0.6 * z ** (1 / 3) * r[i]) ** 3
    for _ in range(200):
        for i in range(1, size + 1):
            eta = y[i] / (r[i] * temperature)
            soft = max(eta, 0.0) + np.log1p(np.exp(-abs(eta)))
            root = np.sqrt(1 + 0.566 * soft)  # joins the classical and the degenerate gas, to 10 %
            density[i] = classical * soft * root
            slope = classical * (root + 0.283 * soft / root) / ((1 + np.exp(-eta)) * temperature)
            inward = 1 / (r[i] - r[i - 1])
            outward = 1 / (r[i + 1] - r[i]) if i < size else 0.0
            cell = 2 * np.pi * (r[min(i + 1, size)] - r[i - 1])
            flux = (y[i + 1] - y[i]) * outward if i < size else y[i] / radius
            step[i] = flux - (y[i] - y[i - 1]) * inward - cell * r[i] * density[i]
            diagonal[i] = inward + (outward if i < size else -1 / radius) + cell * slope
            if i > 1:
                diagonal[i] -= inward**2 / diagonal[i - 1]
                step[i] += inward * step[i - 1] / diagonal[i - 1]
        for i in range(size, 0, -1):
            step[i] = (step[i] + (step[i + 1] / (r[i + 1] - r[i]) if i < size else 0.0)) / diagonal[i]
            y[i] += step[i]
        if abs(step[size]) < 1e-4 * (abs(y[size]) + radius * temperature):
            break
    mu = y[size] / radius
    density[0] = density[1]
    for i in range(size + 1):
        y[i] -= mu * r[i]
    return r, y, density, mu

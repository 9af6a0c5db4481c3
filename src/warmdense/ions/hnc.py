"""g(r) from the hypernetted-chain equations with a bridge function: milliseconds, for the fluid only.

h(k) = c(k) / (1 - n c(k)),    g(r) = exp(-u(r) + h(r) - c(r) + B(r)).
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.fft import dst

from warmdense.arrays import Floats
from warmdense.errors import ConvergenceError, RangeError
from warmdense.ions import yukawa

_POINTS, _SPACING = 2047, 0.02
_ALPHA = 1.08  # of Ewald's split, which keeps every transformed function short-ranged
_TOLERANCE = 1e-8
_VISIBLE = 1e-4  # a maximum closer to 1 than this is no peak


@dataclass(frozen=True)
class Structure:
    """g(r), its first peak (height 1 and no position where g only rises), and S(k -> 0)."""

    r_over_a: Floats
    g: Floats
    peak_height: float
    peak_r_over_a: float
    compressibility: float


def ocp_bridge(r: Floats, gamma: float) -> Floats:
    """B(r) of the one-component plasma: Iyetomi, Ogata and Ichimaru, Phys. Rev. A 46, 1051 (1992).

    Below gamma = 5.25, where the fitted b0 passes through zero, B is negligible.
    """
    if gamma < 5.25:
        return np.zeros_like(r)
    log = math.log(gamma)
    b0 = 0.258 - 0.0612 * log + 0.0123 * log**2 - 1 / gamma
    b1 = 0.0269 + 0.0318 * log + 0.00814 * log**2
    c1 = 0.498 - 0.280 * log + 0.0294 * log**2
    c2 = -0.412 + 0.219 * log - 0.0251 * log**2
    c3 = 0.0988 - 0.0534 * log + 0.00682 * log**2
    return gamma * (-b0 + c1 * r**4 + c2 * r**6 + c3 * r**8) * np.exp(-b1 / b0 * r**2)


def bridge(r: Floats, gamma: float, kappa: float) -> Floats:
    """B(r) of the one-component plasma that is as far from freezing (Tolias and Lucco Castello 2019)."""
    return ocp_bridge(r, yukawa.OCP_MELTING_GAMMA * (gamma / yukawa.melting_gamma(kappa)))


def hypernetted_chain(gamma: float, kappa: float) -> Structure:
    yukawa.check_parameters(gamma, kappa)
    if gamma > yukawa.melting_gamma(kappa):
        raise RangeError(
            f"the hypernetted chain describes no solid: gamma = {gamma:.4g} is beyond freezing, "
            f"{yukawa.melting_gamma(kappa):.4g} at kappa = {kappa:.3g}"
        )
    r = _SPACING * np.arange(1, _POINTS + 1, dtype=np.float64)
    indirect = np.zeros(_POINTS)
    # Strong coupling is approached in stages, each starting from the last one's solution.
    stages = max(0, math.ceil(math.log(gamma / 3, 1.6)))
    for stage in range(stages, -1, -1):
        indirect, g, compressibility = _solve(
            r, indirect, gamma / 1.6**stage, kappa, 1e-3 if stage else _TOLERANCE
        )
    top = int(np.argmax(g[r < 4]))
    if g[top] < 1 + _VISIBLE or g[top + 1] > g[top]:
        return Structure(r, g, 1.0, math.nan, compressibility)
    slope, curvature = (g[top + 1] - g[top - 1]) / 2, g[top + 1] - 2 * g[top] + g[top - 1]
    height, position = g[top] - slope**2 / (2 * curvature), r[top] - _SPACING * slope / curvature
    return Structure(r, g, float(height), float(position), compressibility)


def _solve(
    r: Floats, indirect: Floats, gamma: float, kappa: float, tolerance: float
) -> tuple[Floats, Floats, float]:
    """Iterate on h - c - u_long, with Anderson's mixing. Returns it, g and S(k -> 0)."""
    k = np.pi / (_SPACING * (_POINTS + 1)) * np.arange(1, _POINTS + 1)
    fixed = bridge(r, gamma, kappa) - gamma * yukawa.short_range_factor(r, kappa, _ALPHA) / r
    long_range = yukawa.long_range_transform(k**2, gamma, kappa, _ALPHA)
    trials: list[Floats] = []
    residuals: list[Floats] = []
    for _ in range(500):
        g = np.exp(np.minimum(fixed + indirect, 3))
        short_direct = 2 * np.pi * _SPACING * dst(r * (g - 1 - indirect), 1) / k
        factor = 1 / (1 - yukawa.DENSITY * (short_direct - long_range))
        transform = (factor - 1) / yukawa.DENSITY - short_direct
        residual = k[0] / (4 * np.pi**2) * dst(k * transform, 1) / r - indirect
        if np.abs(residual).max() < tolerance and factor.min() > 0:
            return indirect, g, float(factor[0])
        trials, residuals = [*trials[-7:], indirect], [*residuals[-7:], residual]
        changes = np.diff(residuals, axis=0)
        weights = np.linalg.lstsq(changes @ changes.T, changes @ residual, rcond=1e-13)[0]
        indirect = indirect + 0.5 * residual - weights @ (np.diff(trials, axis=0) + 0.5 * changes)
    raise ConvergenceError(
        f"the hypernetted chain did not converge at gamma = {gamma:.4g}, kappa = {kappa:.3g}"
    )

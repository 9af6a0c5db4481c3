"""Exchange and correlation: the built-in LDA of the paper, and what every functional provides."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numba import njit

from warmdense.arrays import Floats
from warmdense.atom.radial.grid import Grid

BUILT_IN = "lda"

# Perdew and Wang's Table I: A, alpha_1 and beta_1 to beta_4; and their f''(0).
_UNPOLARISED = (0.031091, 0.21370, 7.5957, 3.5876, 1.6382, 0.49294)
_POLARISED = (0.015545, 0.20548, 14.1189, 6.1977, 3.3662, 0.62517)
_STIFFNESS = (0.016887, 0.11125, 10.357, 3.6231, 0.88026, 0.49671)
_CURVATURE = 1.709921
_VACUUM = 1e-40  # electrons per bohr^3


@dataclass(frozen=True)
class XcField:
    """The free energy per electron, the potential [spin, node], and at the edge each d(n f) / d(n')."""

    free_energy: Floats
    potential: Floats
    edge_flux: Floats | None = None


class Functional(Protocol):
    @property
    def uses_gradient(self) -> bool: ...

    @property
    def uses_temperature(self) -> bool: ...

    def field(self, density: Floats, temperature: float, grid: Grid | None = None) -> XcField:
        """Of the density [spin, node]; one row holds both spins. With no grid, that of the uniform gas."""


class PerdewWang:
    """Dirac's exchange with the correlation of Perdew and Wang, Phys. Rev. B 45, 13244 (1992)."""

    uses_gradient = uses_temperature = False

    def field(self, density: Floats, temperature: float, grid: Grid | None = None) -> XcField:
        return XcField(*lda(density))


@dataclass(frozen=True)
class RelativisticExchange:
    """A functional, plus what relativity adds to the uniform gas's exchange (MacDonald and Vosko, 1979)."""

    functional: Functional
    alpha2: float

    @property
    def uses_gradient(self) -> bool:
        return self.functional.uses_gradient

    @property
    def uses_temperature(self) -> bool:
        return self.functional.uses_temperature

    def field(self, density: Floats, temperature: float, grid: Grid | None = None) -> XcField:
        field = self.functional.field(density, temperature, grid)
        energy, potential = _relativistic_exchange(density[0], self.alpha2)
        return XcField(field.free_energy + energy, field.potential + potential, field.edge_flux)


@njit(cache=True, error_model="numpy")
def _relativistic_exchange(density: Floats, alpha2: float) -> tuple[Floats, Floats]:
    energy, potential = np.zeros(len(density)), np.zeros(len(density))
    for i, n in enumerate(density):
        momentum = np.cbrt(3 * np.pi**2 * max(n, 0.0))
        beta, exchange = momentum * np.sqrt(alpha2), -0.75 / np.pi * momentum
        if beta < 1e-3:
            energy[i], potential[i] = -2 / 3 * beta**2 * exchange, -4 / 3 * beta**2 * exchange
        else:
            gamma, angle = np.sqrt(1 + beta**2), np.arcsinh(beta)
            energy[i] = -1.5 * ((beta * gamma - angle) / beta**2) ** 2 * exchange
            potential[i] = 2 * (angle / (beta * gamma) - 1) * exchange
    return energy, potential


@njit(cache=True, error_model="numpy")
def _correlation(rs: float, parameters: tuple[float, ...]) -> tuple[float, float]:
    """Their Eq. 10, and rs times its derivative."""
    a, alpha, b1, b2, b3, b4 = parameters
    s = np.sqrt(rs)
    series = 2 * a * s * (b1 + s * (b2 + s * (b3 + s * b4)))
    d_series = a * s * (b1 + s * (2 * b2 + s * (3 * b3 + s * 4 * b4)))
    logarithm, prefactor = np.log1p(1 / series), -2 * a * (1 + alpha * rs)
    return prefactor * logarithm, -2 * a * alpha * rs * logarithm - prefactor * d_series / (
        series**2 + series
    )


@njit(cache=True, error_model="numpy")
def lda(density: Floats) -> tuple[Floats, Floats]:
    """The energy per electron and the potential [spin, node]."""
    energy, potential = np.zeros(density.shape[1]), np.zeros(density.shape)
    for i in range(density.shape[1]):
        up, down = max(density[0, i], 0.0), max(density[-1, i], 0.0)
        n = up if len(density) == 1 else up + down
        if n < _VACUUM:
            continue
        rs = np.cbrt(3 / (4 * np.pi * n))
        exchange = -0.75 * (9 / (4 * np.pi**2)) ** (1 / 3) / rs
        e, d_rs = _correlation(rs, _UNPOLARISED)
        if len(density) == 1:
            energy[i], potential[0, i] = exchange + e, 4 / 3 * exchange + e - d_rs / 3
            continue
        zeta, more, fewer = (up - down) / n, np.cbrt(2 * up / n), np.cbrt(2 * down / n)
        f = (more**4 + fewer**4 - 2) / (2 ** (4 / 3) - 2)
        d_f = 4 / 3 * (more - fewer) / (2 ** (4 / 3) - 2)
        (full, d_full), (stiff, d_stiff) = _correlation(rs, _POLARISED), _correlation(rs, _STIFFNESS)
        gain = zeta**4 * (full - e) - (1 - zeta**4) * stiff / _CURVATURE  # their Eq. 8 is e + f gain
        d_zeta = d_f * gain + 4 * zeta**3 * f * (full - e + stiff / _CURVATURE)
        d_rs += f * (zeta**4 * (d_full - d_rs) - (1 - zeta**4) * d_stiff / _CURVATURE)
        e += f * gain
        energy[i] = exchange * (more**4 + fewer**4) / 2 + e
        potential[0, i] = 4 / 3 * exchange * more + e - d_rs / 3 + (1 - zeta) * d_zeta
        potential[1, i] = 4 / 3 * exchange * fewer + e - d_rs / 3 - (1 + zeta) * d_zeta
    return energy, potential

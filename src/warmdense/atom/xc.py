"""Exchange and correlation: the built-in LDA of the paper, and what every functional provides."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numba import njit

from warmdense.arrays import Floats

BUILT_IN = "lda"


@dataclass(frozen=True)
class XcField:
    """The free energy per electron, the potential, and at the edge d(n f) / d(n') (zero for an LDA)."""

    free_energy: Floats
    potential: Floats
    edge_flux: float = 0.0


@dataclass(frozen=True)
class Gradients:
    """n', n'' and the radii that they are at."""

    first: Floats
    second: Floats
    r: Floats


class Functional(Protocol):
    uses_gradient: bool
    uses_temperature: bool

    def field(self, density: Floats, temperature: float, gradients: Gradients | None = None) -> XcField:
        """With no gradients, that of the uniform gas."""


class PerdewWang:
    """Dirac's exchange with the correlation of Perdew and Wang, Phys. Rev. B 45, 13244 (1992)."""

    uses_gradient = uses_temperature = False

    def field(self, density: Floats, temperature: float, gradients: Gradients | None = None) -> XcField:
        return XcField(*lda(density))


@njit(cache=True)
def lda(density: Floats) -> tuple[Floats, Floats]:
    """The energy per electron and the potential of the unpolarised gas."""
    a, alpha, beta = 0.031091, 0.21370, (7.5957, 3.5876, 1.6382, 0.49294)
    energy, potential = np.zeros(len(density)), np.zeros(len(density))
    for i, n in enumerate(density):
        if n > 1e-40:
            rs = np.cbrt(3 / (4 * np.pi * n))
            s = np.sqrt(rs)
            exchange = -0.75 * (9 / (4 * np.pi**2)) ** (1 / 3) / rs
            series = 2 * a * s * (beta[0] + s * (beta[1] + s * (beta[2] + s * beta[3])))
            rs_d_series = a * s * (beta[0] + s * (2 * beta[1] + s * (3 * beta[2] + s * 4 * beta[3])))
            logarithm, prefactor = np.log1p(1 / series), -2 * a * (1 + alpha * rs)
            rs_d_correlation = -2 * a * alpha * rs * logarithm - prefactor * rs_d_series / (
                series**2 + series
            )
            energy[i] = exchange + prefactor * logarithm
            potential[i] = 4 / 3 * exchange + prefactor * logarithm - rs_d_correlation / 3
    return energy, potential

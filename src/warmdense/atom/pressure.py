"""The electron pressures of Section III of Callow et al.

All but the ideal one are evaluated at the sphere's edge. The virial theorem's volume integrals equal those
edge terms for self-consistent orbitals, but are a difference of energies that is ten orders of magnitude
smaller than its terms in a cold, dilute, heavy atom.
"""

import numpy as np
from numpy.polynomial.legendre import leggauss

from warmdense.arrays import Floats
from warmdense.atom.continuum import density_of_states
from warmdense.atom.edge import EdgeSums
from warmdense.atom.occupations import fermi
from warmdense.atom.radial.equation import momentum_squared

_NODES, _WEIGHTS = leggauss(12)
_STEPS = np.array([-np.inf, -36, -14, -5, 0, 2, 6, 15, 45])  # in T, from mu


def finite_difference(edge: EdgeSums, xc_pressure: float, relaxation: float) -> float:
    """Eq. 10, -dF/dV, in the limit of a vanishing step. `response.py` explains the relaxation."""
    return edge.work + xc_pressure + relaxation


def stress_radial(edge: EdgeSums, radius: float) -> float:
    """Eq. 19."""
    return (edge.radial + 2 * edge.mixed / radius + edge.kinetic - edge.angular) / 2


def stress_trace(edge: EdgeSums) -> float:
    """Eq. 23."""
    return (edge.radial + edge.kinetic + edge.angular) / 6


def virial_k12(edge: EdgeSums, radius: float, xc_pressure: float) -> float:
    """Eq. 28, (K1 + K2 + E_en + E_H + W_xc) / 3V, with W_xc = 3 (integral of n v_xc - F_xc)."""
    return stress_radial(edge, radius) + xc_pressure


def virial_t(edge: EdgeSums, radius: float, xc_pressure: float) -> float:
    """Eq. 26, which has K1 in place of K2 = K1 + 2 pi R^2 (the sum of X X')."""
    return virial_k12(edge, radius, xc_pressure) - edge.mixed / (2 * radius)


def ideal(mu: float, temperature: float, alpha2: float = 0.0) -> float:
    """Eq. 30, the free Fermi gas: the integral of p^3 f / 3 pi^2, with mu measured from v(R)."""
    kinetic, weights = _free_gas(mu, temperature)
    return float(np.vdot(weights, momentum_squared(kinetic, alpha2) ** 1.5) / (3 * np.pi**2))


def ideal_density(mu: float, temperature: float, alpha2: float = 0.0) -> float:
    """That gas's electrons per volume."""
    kinetic, weights = _free_gas(mu, temperature)
    return float(np.vdot(weights, density_of_states(kinetic, alpha2)))


def _free_gas(mu: float, temperature: float) -> tuple[Floats, Floats]:
    """A rule for integrals over the energy that holds the Fermi function."""
    eta = mu / temperature
    ends = np.sqrt(np.maximum(max(eta, 0) + _STEPS, 0))
    half = (ends[1:] - ends[:-1])[:, None] / 2
    x = ends[:-1, None] + half * (1 + _NODES)  # the square root of e / T
    return temperature * x**2, 2 * temperature * x * fermi(x**2 - eta) * half * _WEIGHTS


def ideal_ions(volume: float, temperature: float) -> float:
    """Eq. 9."""
    return temperature / volume

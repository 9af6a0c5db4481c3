"""The Yukawa model, u(r) = gamma exp(-kappa r) / r.

Throughout the simulation, lengths are in ion-sphere radii a, energies in the temperature T and masses in the
ion's mass M. So speeds are in sqrt(T / M), and the plasma frequency is sqrt(3 gamma).
"""

import math

import numpy as np
from scipy.special import erfc, erfcx

from warmdense.arrays import Floats
from warmdense.errors import InputError, RangeError
from warmdense.materials import sphere_volume

DENSITY = 1 / sphere_volume(1.0)
OCP_MELTING_GAMMA = 171.8
MAX_KAPPA = 6.0


def check_parameters(gamma: float, kappa: float) -> None:
    if not (0 < gamma < math.inf and 0 <= kappa < math.inf):
        raise InputError(f"gamma must be positive and kappa not negative, both finite, not {gamma}, {kappa}")
    if kappa > MAX_KAPPA:
        raise RangeError(f"kappa = {kappa:.3g} is above {MAX_KAPPA:g}, the strongest screening supported")


def melting_gamma(kappa: float) -> float:
    """The coupling at which the fluid freezes: 171.8 exp(s) / (1 + s + s^2 / 2), with s = kappa / n^(1/3).

    This is the rule of Vaulina and Khrapak, JETP 90, 287 (2000).
    """
    s = kappa / DENSITY ** (1 / 3)
    return OCP_MELTING_GAMMA * math.exp(s) / (1 + s + s * s / 2)


def short_range_factor(r: Floats, kappa: float, alpha: float) -> Floats:
    """f(r) in Ewald's split u = gamma f(r) / r + a smooth remainder. With alpha = 0 there is no remainder."""
    if alpha == 0:
        return np.exp(-kappa * r)
    shift = kappa / (2 * alpha)
    growing = erfcx(alpha * r + shift) * np.exp(-((alpha * r) ** 2) - shift**2)
    return (growing + np.exp(-kappa * r) * erfc(alpha * r - shift)) / 2


def long_range_transform(k_squared: Floats, gamma: float, kappa: float, alpha: float) -> Floats:
    """The Fourier transform of the remainder: 4 pi gamma exp(-q^2 / 4 alpha^2) / q^2, q^2 = k^2 + kappa^2."""
    q_squared = k_squared + kappa**2
    return 4 * np.pi * gamma * np.exp(-q_squared / (4 * alpha**2)) / q_squared

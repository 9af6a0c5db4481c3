"""The thermal motion of the nuclei: Debye's quantum solid, which softens into a fluid and then an ideal gas.

    F = T [3 ln(1 - exp(-u)) - D3(u)] + (3/2) T ln(1 + T / T*),    u = theta / T

The first term is Debye's; its zero-point energy is part of the cold curve. The second takes the potential
energy out of the oscillators, as in Cowan's model (More et al., Phys. Fluids 31, 3059), and leaves a heat
capacity of 3/2. With T* = M theta^2 V^(2/3) / (2 pi), the entropy then tends to Sackur and Tetrode's. Far
below theta the second term is switched off, so that the solid keeps its T^3 law.
"""

import math
from fractions import Fraction
from functools import cache

import numpy as np

from warmdense.arrays import Floats
from warmdense.eos.kernels import inlined
from warmdense.eos.splines import Derivatives, Three
from warmdense.ions.thomas_fermi import plasma_parameters
from warmdense.materials import Material, volume_bohr3
from warmdense.units import AMU_ELECTRON_MASSES

_PLASMA_COMPRESSION = 5.0  # about here the solid's own phonons give way to those of screened point charges
_LIQUID_GRUENEISEN = 1.35  # the most that a hot liquid keeps; with more, its isotherms have two loops
_MELTED = (
    0.5  # a plasma's theta over its crystal's: melting adds about 2 k. Chosen on FPEOS, as `handover` is
)


def log_debye_temperature(
    material: Material, x: Floats, x_solid: float, theta: float, gamma: float
) -> Floats:
    """ln theta at closely spaced x, from its value and its Grueneisen parameter in the solid.

    Under compression that parameter falls to 1/2 about as the volume does, and in the end the ions are a
    Yukawa crystal. Under expansion it falls to 1, so that the fluid's pressure rises with its density as that
    of soft spheres does. In a thin gas theta stays above the energy of an atom that is confined to its cell.
    """
    d = x - x_solid
    floor, peak = 0.5 + 0.5 / (1 + np.exp(2 * d + 3)), math.cosh(0.5) / np.cosh(d + 0.5)
    in_liquid = max(gamma - _LIQUID_GRUENEISEN, 0) / (1 + np.exp((d + 0.4) / 0.1))
    slope = floor + (gamma - np.interp(0, d, floor) - in_liquid) * peak
    integral = np.cumsum(np.pad((slope[1:] + slope[:-1]) / 2 * np.diff(d), (1, 0)))
    solid = math.log(theta) + integral - np.interp(0, d, integral)
    onset = -np.logaddexp(0, 1.5 * (math.log(_PLASMA_COMPRESSION) - d))
    return _in_quadrature(solid, _log_yukawa_theta(material, x) + onset, _log_cell_energy(material, x))


def log_plasma_theta(material: Material, x: Floats) -> Floats:
    """ln theta of screened point charges, which have no bonds and no hard cores."""
    return _in_quadrature(_log_yukawa_theta(material, x) + math.log(_MELTED), _log_cell_energy(material, x))


def _log_cell_energy(material: Material, x: Floats) -> Floats:
    return 2 / 3 * x - log_fluid_scale(material)


def _in_quadrature(*logarithms: Floats) -> Floats:
    return np.logaddexp.reduce(2 * np.array(logarithms)) / 2


def _log_yukawa_theta(material: Material, x: Floats) -> Floats:
    """The Coulomb crystal's geometric-mean phonon is 0.435 plasma frequencies; screening lowers it."""
    plasma = plasma_parameters(material.mean_z, material.mean_mass_amu, np.exp(x), 1e-9)
    mass = material.mean_mass_amu * AMU_ELECTRON_MASSES
    frequency = plasma["zbar"] * np.sqrt(3 / (mass * plasma["radius_bohr"] ** 3))
    return np.log(0.435 * frequency) + 1 / 3 - 0.1 * plasma["kappa"] ** 1.62


def log_fluid_scale(material: Material, centres: float = 1.0) -> float:
    """ln(T* / theta^2) at 1 g/cc. It brings a mixture's gas its entropy of mixing."""
    log_mass = sum(
        share * math.log(member.mass_amu * AMU_ELECTRON_MASSES / share ** (2 / 3))
        for member, share in zip(material.elements, material.fractions, strict=True)
    )
    per_atom = log_mass + 2 / 3 * math.log(volume_bohr3(material.mean_mass_amu, 1.0)) - math.log(2 * math.pi)
    return per_atom - 5 / 3 * math.log(centres)


def zero_point_energy(log_theta: Floats) -> Floats:
    return 9 / 8 * np.exp(log_theta)


@cache
def _bernoulli(n: int) -> Fraction:
    return -sum((math.comb(n + 1, k) * _bernoulli(k) for k in range(n)), Fraction(-(n == 0))) / (n + 1)


# The coefficients of u^2k in the energy E / T of a Debye solid, highest first.
_SERIES = tuple(float(9 * _bernoulli(n) / ((n + 3) * math.factorial(n))) for n in range(28, 0, -2))


@inlined
def _debye(u: float, log_u: float) -> Three:
    """F / T, E / T and the heat capacity, by the series in u when hot and in exp(-u) when cold."""
    if u < 3:
        free = energy = heat = 0.0
        for k in range(0 if u > 0.3 else len(_SERIES) - 4, len(_SERIES)):
            power = 2 * (len(_SERIES) - k)
            free = (free + _SERIES[k] * _RECIPROCALS[power]) * u * u
            energy = (energy + _SERIES[k]) * u * u
            heat = (heat + _SERIES[k] * (1 - power)) * u * u
        return 3 * log_u - 1 - 9 / 8 * u + free, 3 - 9 / 8 * u + energy, 3 + heat
    decay, integral, factor = math.exp(-u), math.pi**4 / 15, 1.0
    for k in range(1, 10):
        factor *= decay
        r = _RECIPROCALS[k]
        integral -= factor * r * (u**3 + r * (3 * u * u + r * (6 * u + 6 * r)))
    d3 = 3 * integral / u**3
    return 3 * math.log1p(-decay) - d3, 3 * d3, 12 * d3 - 9 * u * decay / (1 - decay)


_RECIPROCALS = 1 / np.maximum(np.arange(30.0), 1)


@inlined
def ion_free_energy(x: float, t: float, log_theta: Three, fluid_scale: float) -> Derivatives:
    """`log_theta` comes with its two derivatives in x, of which the first is the Grueneisen parameter."""
    level, gamma, gamma_x = log_theta
    y = math.log(t)
    u = math.exp(level - y)
    free, energy, heat = _debye(u, level - y)

    # The fluid's term is (3/2) ln(1 + exp(z)), with z = ln(T / T*) - ln(1 + u^2).
    quantum = u * u / (1 + u * u)
    heat_over_star = y + 2 / 3 * x - fluid_scale - 2 * level
    ratio = math.exp(min(heat_over_star, 600.0)) / (1 + u * u)
    fluid = ratio / (1 + ratio)
    z_y, z_yy = 1 + 2 * quantum, -4 * quantum * (1 - quantum)
    z_x = 2 / 3 - gamma * (1 + z_y)
    first, second = 1.5 * fluid, 1.5 * fluid * (1 - fluid)

    # F / T and its derivatives in x and in y = ln T.
    f = free + 1.5 * (math.log(1 + ratio) + max(heat_over_star - 600, 0.0) if ratio > 1e-8 else ratio)
    f_x, f_y = gamma * energy + first * z_x, first * z_y - energy
    f_xx = gamma_x * energy + gamma**2 * (energy - heat) + second * z_x**2
    f_xx += first * (gamma**2 * z_yy - gamma_x * (1 + z_y))
    f_xy = gamma * (heat - energy) + second * z_x * z_y - first * gamma * z_yy
    f_yy = energy - heat + second * z_y**2 + first * z_yy
    return t * f, t * f_x, f + f_y, t * f_xx, f_x + f_xy, (f_y + f_yy) / t

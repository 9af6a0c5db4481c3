"""The established potentials that Moscato & Haque set out from, and their refits.

Each formula gives V / eps at x = r / sigma, for fixed scales eps and sigma.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import brentq, least_squares

from warmdense.arrays import Floats
from warmdense.pair.properties import Well, error_scale


def lennard_jones(x: Floats, depth: float, zero: float) -> Floats:
    """Eq. 1."""
    return mie(x, depth, zero, 12, 6)


def mie(x: Floats, depth: float, zero: float, n: float, m: float) -> Floats:
    """Eq. 2."""
    return n / (n - m) * np.power(n / m, m / (n - m)) * depth * ((zero / x) ** n - (zero / x) ** m)


def buckingham(x: Floats, a: float, b: float, c: float) -> Floats:
    """Eq. 4, with A = a exp(b). It falls to minus infinity as x -> 0."""
    return a * np.exp(-b * (x - 1)) - c / x**6


def saap(
    x: Floats, a0: float, a1: float, a2: float, a3: float, a4: float, a5: float, a6: float = 0
) -> Floats:
    """Eq. 14, and with a6 Eq. 21 (SAAPx): Deiters & Sadus, J. Chem. Phys. 150, 134504 (2019)."""
    return (a0 / x * np.exp(a1 * x + a6 * x**2) + a2 * np.exp(a3 * x) + a4) / (1 + a5 * x**6)


@dataclass(frozen=True)
class ClassicalPotential:
    formula: Callable[..., Floats]
    epsilon_K: float
    sigma_angstrom: float
    coefficients: tuple[float, ...]

    def energy(self, r_angstrom: Floats) -> Floats:
        return self.epsilon_K * self.formula(r_angstrom / self.sigma_angstrom, *self.coefficients)

    def refit(self, r: Floats, v: Floats, depth_K: float, starts: int, seed: int) -> "ClassicalPotential":
        """The lowest E found from these coefficients and from random changes to them."""
        x, scale = r / self.sigma_angstrom, error_scale(v, depth_K)
        own = np.array(self.coefficients)
        size = np.where(own == 0, 1, np.abs(own))

        def residual(scaled: Floats) -> Floats:
            misfit = (self.epsilon_K * self.formula(x, *(scaled * size)) - v) / scale
            return np.where(np.abs(misfit) < 1e30, misfit, 1e30)

        factors = np.random.default_rng(seed).lognormal(0, 0.3, (starts, len(own)))
        factors[0] = 1
        with np.errstate(all="ignore"):
            fits = [least_squares(residual, own / size * f, method="lm", max_nfev=2000) for f in factors]
        return replace(self, coefficients=tuple(min(fits, key=lambda fit: fit.cost).x * size))


SAAP = {
    "Ne": ClassicalPotential(
        saap, 42.3616508, 2.759124561,
        (211781.8544, -10.89769496, -20.94225988, -2.317079421, -1.854049559, 0.7454617542),
    ),
    "Ar": ClassicalPotential(
        saap, 143.4899372, 3.355134529,
        (65214.64725, -9.45234334, -19.42488828, -1.958381959, -2.379111084, 1.051490962),
    ),
    "Kr": ClassicalPotential(
        saap, 201.0821392, 3.57999364,
        (60249.13228, -9.456080572, -24.40996013, -2.182279261, -1.95918047, 0.874092399),
    ),
    "Xe": ClassicalPotential(
        saap, 280.1837503, 3.901195551,
        (44947.73164, -9.121814449, -29.63636182, -2.278991444, -1.87643037, 0.8701531593),
    ),
}  # fmt: skip


def matched(well: Well) -> dict[str, ClassicalPotential]:
    """Each potential with nothing fitted but this well.

    Mie has the exponents 12.7 and 6 that the paper quotes for argon, Buckingham meets r_min too, and SAAP and
    SAAPx have argon's shape.
    """
    x = well.r_min_angstrom / well.sigma_angstrom

    # V(1) = 0 gives a = c, and V'(x) = 0 fixes b. A well too wide for that takes the b that comes closest.
    def slope(b: float) -> float:
        return b * np.exp(-b * (x - 1)) - 6 / x**7

    b = 1 / (x - 1)
    b = brentq(slope, b, 1e4) if slope(b) > 0 else b
    c = 1 / (x**-6 - np.exp(-b * (x - 1)))
    shapes: dict[str, tuple[Callable[..., Floats], tuple[float, ...]]] = {
        "Lennard-Jones": (lennard_jones, (1, 1)),
        "Mie": (mie, (1, 1, 12.7, 6)),
        "Buckingham": (buckingham, (c, b, c)),
        "SAAP": (saap, SAAP["Ar"].coefficients),
        "SAAPx": (saap, (*SAAP["Ar"].coefficients, 0)),
    }
    return {
        name: ClassicalPotential(f, well.depth_K, well.sigma_angstrom, p) for name, (f, p) in shapes.items()
    }

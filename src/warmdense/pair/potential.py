"""A pair potential as a formula, with its exact force. `terms.py` gives the formula."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.pair.points import significant
from warmdense.pair.properties import Well, find_well, second_virial
from warmdense.pair.terms import PART_NAMES, TERMS
from warmdense.units import EV_K, TEMPERATURE

# Between these no power of x overflows.
SMALLEST_ANGSTROM, LARGEST_ANGSTROM = 1e-9, 1e12


class Term(NamedTuple):
    """coefficient x^x_power u^u_power in g0, h0 or g1; coefficient (x^x_power - 1) in the exponent."""

    part: str
    coefficient: float
    x_power: int
    u_power: int


@dataclass(frozen=True)
class Potential:
    """V = epsilon x^-6 (g0 + h0 / g1), with x = r / r_m. The scales are units: `well` has the minimum."""

    epsilon_K: float
    r_m_angstrom: float
    terms: tuple[Term, ...]

    @staticmethod
    def of(epsilon_K: float, r_m_angstrom: float, coefficients: Floats) -> "Potential":
        """From a coefficient for each of the `TERMS`. Ten digits are kept, all of which are printed."""
        rows = np.flatnonzero(coefficients)
        pairs = zip(TERMS[rows].tolist(), significant(coefficients[rows], 10).tolist(), strict=True)
        terms = tuple(Term(PART_NAMES[part], c, k, j) for (part, k, j), c in pairs)
        return Potential(epsilon_K, r_m_angstrom, terms)

    @property
    def parameters(self) -> int:
        return len(self.terms)

    def part(self, name: str) -> list[Term]:
        return [term for term in self.terms if term.part == name]

    def energy(self, r_angstrom: ArrayLike) -> Floats:
        """V / k_B in kelvin."""
        x = self._reduced(r_angstrom)
        g0, h0, rest = (sum(value for value, _ in terms) for terms in self.summands(x))
        return self.epsilon_K * x**-6 * (g0 + h0 / (1 + rest))

    def force(self, r_angstrom: ArrayLike) -> Floats:
        """-dV/dr in kelvin per angstrom, positive where the atoms repel."""
        x = self._reduced(r_angstrom)
        (g0, dg0), (h0, dh0), (rest, dg1) = (
            (sum(value for value, _ in terms), sum(value * slope for value, slope in terms))
            for terms in self.summands(x)
        )
        g1 = 1 + rest
        slope = dg0 + (dh0 - h0 / g1 * dg1) / g1 - 6 * (g0 + h0 / g1)
        return -self.epsilon_K / self.r_m_angstrom * x**-7 * slope

    def summands(self, x: Floats) -> list[list[tuple[Floats, Floats]]]:
        """For g0, h0 and g1 - 1, each term's value and its logarithmic slope d ln(term) / d ln x."""
        exponent = [(term, x**term.x_power) for term in self.part("exponent")]
        u = np.exp(-sum(term.coefficient * (power - 1) for term, power in exponent))
        u_slope = -sum(term.coefficient * term.x_power * power for term, power in exponent) + np.zeros(())
        return [
            [(c * x**k * u**j, k + j * u_slope) for _, c, k, j in self.part(name)] for name in PART_NAMES[:3]
        ]

    @cached_property
    def well(self) -> Well:
        """sigma, r_min and the depth."""
        return find_well(self.energy, 1e-8 * self.r_m_angstrom, 100 * self.r_m_angstrom)

    @property
    def c6_K_angstrom6(self) -> float:
        """The limit of -V r^6."""
        tail = sum(term.coefficient for term in self.terms if term.x_power == term.u_power == 0)
        return -tail * self.epsilon_K * self.r_m_angstrom**6

    def second_virial(self, temperature_K: ArrayLike) -> Floats:
        """The classical second virial coefficient in cm^3/mol. Text such as "100K:300K:5" will do too."""
        kelvin = TEMPERATURE.positive(temperature_K, "K") * EV_K
        return second_virial(self.energy, kelvin, self.well.r_min_angstrom)

    def _reduced(self, r_angstrom: ArrayLike) -> Floats:
        r = np.asarray(r_angstrom, dtype=float)
        bad = ~((r >= SMALLEST_ANGSTROM) & (r <= LARGEST_ANGSTROM))
        if bad.any():
            raise InputError(
                f"a distance must be from {SMALLEST_ANGSTROM:g} to {LARGEST_ANGSTROM:g} angstrom, "
                f"not {r[bad][0]:g}"
            )
        return r / self.r_m_angstrom

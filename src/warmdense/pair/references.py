"""The reference potentials of the noble gases, as published with their ab initio points.

He and Ne: Hellmann, Bich & Vogel, doi:10.1080/00268970701730096 and 10.1080/00268970701843147.
Ar and Kr: Jäger, Hellmann, Bich & Vogel, doi:10.1080/00268970903213305 and 10.1063/1.4943959.
Xe: Hellmann, Jäger & Bich, doi:10.1063/1.4994267.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import gammainc

from warmdense.arrays import Floats
from warmdense.pair.properties import Well, find_well, second_virial
from warmdense.units import BOHR_ANGSTROM


@dataclass(frozen=True)
class Reference:
    """V = A exp(a1 R + a2 R^2 + a3 / R + a4 / R^2 + s1 sin(s2 R + s3)) - sum f_2n(b R) C_2n / R^2n.

    f_2n is the damping function of Tang and Toennies, and R is r in units of `length_angstrom`.
    """

    amplitude: float
    a: tuple[float, float, float, float]
    b: float
    dispersion: tuple[float, ...]
    valid_from_angstrom: float
    length_angstrom: float = 1.0
    s: tuple[float, float, float] = (0.0, 0.0, 0.0)

    def energy(self, r_angstrom: Floats) -> Floats:
        r = r_angstrom / self.length_angstrom
        (a1, a2, a3, a4), (s1, s2, s3) = self.a, self.s
        wall = self.amplitude * np.exp(a1 * r + a2 * r**2 + a3 / r + a4 / r**2 + s1 * np.sin(s2 * r + s3))
        c = list(self.dispersion)
        while len(c) < 6:  # Thakkar's recursion
            c.append(c[-3] * (c[-1] / c[-2]) ** 3)
        return wall - sum(gammainc(n + 1, self.b * r) * c[i] / r**n for i, n in enumerate(range(6, 17, 2)))

    @property
    def c6(self) -> float:
        return self.dispersion[0] * self.length_angstrom**6

    @cached_property
    def well(self) -> Well:
        return find_well(self.energy, self.valid_from_angstrom, 10.0)

    def second_virial(self, temperature_K: Floats) -> Floats:
        return second_virial(self.energy, temperature_K, self.well.r_min_angstrom, self.valid_from_angstrom)

    def grid(self) -> tuple[Floats, Floats]:
        """r and V at 200 equally spaced distances from 0.7 sigma to 3 sigma."""
        r = np.linspace(0.7, 3.0, 200) * self.well.sigma_angstrom
        return r, self.energy(r)


REFERENCES = {
    "He": Reference(
        3.07092338615e6,
        (-2.01651289932, -0.0459521265125, -0.431646276045, 0.13853904598),
        2.03625105759,
        (4.616213781e5, 4.460565781e6, 5.803352873e7, 1.031677697e9, 2.415716766e10, 7.191492488e11),
        BOHR_ANGSTROM,
        BOHR_ANGSTROM,
        (1.67127323768e-3, 1.78284243205, 1.76635702255),
    ),
    "Ne": Reference(
        4.02915058383e7,
        (-4.28654039586, -0.0333818674327, -0.534644860719, 0.501774999419),
        4.92438731676,
        (
            4.40676750157e4,
            1.64892507701e5,
            7.90473640524e5,
            4.85489170103e6,
            3.82012334054e7,
            3.85106552963e8,
        ),
        1.4,
    ),
    "Ar": Reference(
        4.61330146e7,
        (-2.9833763, -0.0971208881, 0.275206827, -1.0148905),
        4.02517211,
        (4.42812017e5, 3.26707684e6, 2.45656537e7, 1.88246247e8, 1.47012192e9, 1.17006343e10),
        1.8,
    ),
    "Kr": Reference(
        3.200711798e7,
        (-2.430565544, -0.1435536209, -0.4532273868, 0.0),
        2.786344368,
        (8.992209265e5, 7.316713603e6, 7.835488511e7),
        2.2,
    ),
    "Xe": Reference(
        5.79317071e7,
        (-2.08311994, -0.147746919, -2.89687722, 2.58976595),
        2.4433788,
        (2.00298034e6, 1.99130481e7, 2.8684104e8),
        2.4,
    ),
}

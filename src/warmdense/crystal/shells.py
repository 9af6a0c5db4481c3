"""Which of an atom's shells fit inside a muffin-tin sphere, and so may be left out of the bands.

Elk drops whatever core charge lies outside its sphere, and says little about it: with its own species files
a pressure at three times the solid's density can be wrong by any factor. A rough free atom tells which
shells to hand to the valence as the sphere shrinks, and where to look for their bands.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.linalg import eigh_tridiagonal

from warmdense.arrays import Floats

MOST_LEAKAGE = 2e-4  # electrons of a core shell that may lie outside the sphere
_MADELUNG_ORDER = sorted(((n, l) for n, l in product(range(1, 8), range(4)) if l < n), key=lambda s: (sum(s), s))


@dataclass(frozen=True)
class Shell:
    n: int
    l: int
    electrons: int
    energy: float
    outside: float  # the share of its charge that lies outside the sphere

    @property
    def core(self) -> bool:
        return self.electrons * self.outside < MOST_LEAKAGE


def shells(z: int, sphere: float) -> list[Shell]:
    """The occupied shells, filled by Madelung's rule."""
    r = np.geomspace(1e-3 / z, 40, 900)
    potential, found, left = _free_atom_potential(z, r), [], z
    for n, l in _MADELUNG_ORDER:
        if left:
            electrons = min(left, 4 * l + 2)
            left -= electrons
            energy, charge = _orbital(r, potential, n, l)
            found.append(Shell(n, l, electrons, energy, charge[r > sphere].sum()))
    return sorted(found, key=lambda shell: (shell.n, shell.l))


def _free_atom_potential(z: int, r: Floats) -> Floats:
    """Molière's form of the Thomas-Fermi atom (Z. Naturforsch. 2a, 133), with Latter's tail of -1/r."""
    x = r * z ** (1 / 3) / 0.8853
    screening = 0.35 * np.exp(-0.3 * x) + 0.55 * np.exp(-1.2 * x) + 0.1 * np.exp(-6 * x)
    return -(1 + (z - 1) * screening) / r


def _orbital(r: Floats, potential: Floats, n: int, l: int) -> tuple[float, Floats]:
    """The energy, and the share of the charge at each node, by finite differences in ln r."""
    step = np.log(r[1] / r[0])
    diagonal = (1 / step**2 + (l + 0.5) ** 2 / 2) / r**2 + potential
    energy, orbital = eigh_tridiagonal(
        diagonal, -0.5 / (step**2 * r[1:] * r[:-1]), select="i", select_range=(n - l - 1,) * 2, tol=1e-8
    )
    return float(energy[0]), orbital[:, 0] ** 2

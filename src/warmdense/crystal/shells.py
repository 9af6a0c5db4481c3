"""Which of an atom's shells fit inside a muffin-tin sphere, and so may be left out of the bands.

Elk drops whatever core charge lies outside its sphere, and says little about it: with its own species files
a pressure at three times the solid's density can be wrong by any factor. A rough free atom tells which
shells to hand to the valence as the sphere shrinks, and where to look for their bands.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from scipy.linalg import eigh_tridiagonal

from warmdense.arrays import Floats

MOST_LEAKAGE = 1e-4  # electrons of a core shell that may lie outside the sphere
SHALLOWEST_CORE_HA = -4.0  # the bands' basis would describe a shallower shell, and so hold it twice

_SHELLS = ((n, l) for n, l in product(range(1, 8), range(4)) if l < n)
_MADELUNG_ORDER = sorted(_SHELLS, key=lambda shell: (sum(shell), shell))
_UNBOUND_F = {57: (4, 3), 89: (5, 3), 90: (5, 3), 91: (5, 3)}  # these atoms fill their d shell first
_R = np.geomspace(1e-5, 40, 700)


@dataclass(frozen=True)
class Shell:
    n: int
    l: int
    electrons: int
    energy: float
    outside: float  # the share of its charge that lies outside the sphere

    @property
    def core(self) -> bool:
        return self.electrons * self.outside < MOST_LEAKAGE and self.energy < SHALLOWEST_CORE_HA


def shells(z: int, sphere: float) -> list[Shell]:
    """The occupied shells, filled by Madelung's rule."""
    return [Shell(n, l, count, e, charge[sphere < _R].sum()) for n, l, count, e, charge in _free_atom(z)]


@cache
def _free_atom(z: int) -> list[tuple[int, int, int, float, Floats]]:
    """Each shell's n, l, electrons, energy and charge, in the exchange-only local density approximation."""
    order = [shell for shell in _MADELUNG_ORDER if shell != _UNBOUND_F.get(z)]
    counts = np.diff(np.cumsum([0, *(4 * l + 2 for _, l in order)]).clip(max=z))
    occupied = sorted((n, l, int(count)) for (n, l), count in zip(order, counts, strict=True) if count)
    potential = -(1 + (z - 1) / (1 + 0.6 * z ** (1 / 3) * _R) ** 2) / _R  # Tietz's Thomas-Fermi atom
    for _ in range(16):
        atom = [(n, l, count, *_orbital(potential, n, l)) for n, l, count in occupied]
        charge = np.sum([count * share for _, _, count, _, share in atom], axis=0)
        hartree = np.cumsum(charge) / _R + np.cumsum((charge / _R)[::-1])[::-1] - charge / _R
        density = charge / (4 * np.pi * _R**3 * np.log(_R[1] / _R[0]))
        potential += 0.3 * (hartree - z / _R - np.cbrt(3 * density / np.pi) - potential)
    return atom


def _orbital(potential: Floats, n: int, l: int) -> tuple[float, Floats]:
    """The energy, and the share of the charge at each node, by finite differences in ln r."""
    step = np.log(_R[1] / _R[0])
    diagonal = (1 / step**2 + (l + 0.5) ** 2 / 2) / _R**2 + potential
    energy, orbital = eigh_tridiagonal(
        diagonal, -0.5 / (step**2 * _R[1:] * _R[:-1]), select="i", select_range=(n - l - 1,) * 2, tol=1e-6
    )
    return float(energy[0]), orbital[:, 0] ** 2

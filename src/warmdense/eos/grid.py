"""The grid of states on which average atoms are solved, for training and for the fast model.

Nodes are evenly spaced in asinh(ln x), so they crowd where shells ionise and thin out towards the ideal gas.
"""

from dataclasses import dataclass

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns, Floats, Ints
from warmdense.units import HARTREE_EV

ELEMENTS = ("H", "He", "Li", "Be", "B", "C", "N", "O", "F", "Ne", "Na", "Mg", "Al", "Si")


@dataclass(frozen=True)
class Axis:
    """`size` nodes from `least` to `most`, densest within `width` e-folds of `centre`."""

    least: float
    centre: float
    most: float
    width: float
    size: int

    def index(self, values: Floats) -> Floats:
        """Where the values lie, counted in nodes. They may lie past either end."""
        first, last = self._warp(np.array([self.least, self.most]))
        return (self._warp(values) - first) * ((self.size - 1) / (last - first))

    def value(self, index: Floats | Ints) -> Floats:
        first, last = self._warp(np.array([self.least, self.most]))
        return self.centre * np.exp(self.width * np.sinh(first + index * (last - first) / (self.size - 1)))

    def _warp(self, values: Floats) -> Floats:
        return np.arcsinh(np.log(values / self.centre) / self.width)


# sqrt(Z) / V, which is near the centre at any element's solid density, and T; both in atomic units.
PACKING = Axis(4e-5, 0.07, 180.0, 2.5, 36)
TEMPERATURE = Axis(0.025 / HARTREE_EV, 15 / HARTREE_EV, 2e5 / HARTREE_EV, 4.0, 48)
SHAPE = (len(ELEMENTS), PACKING.size, TEMPERATURE.size)


def grid_points() -> Columns:
    """Every node as a row, in the order of SHAPE."""
    number, i, j = np.indices(SHAPE).reshape(3, -1)
    mass = np.array([materials.element(symbol).mass_amu for symbol in ELEMENTS])[number]
    return {
        "element": np.array(ELEMENTS)[number],
        "density_g_cc": materials.volume_bohr3(mass, 1.0) * PACKING.value(i) / np.sqrt(number + 1),
        "temperature_eV": TEMPERATURE.value(j) * HARTREE_EV,
    }

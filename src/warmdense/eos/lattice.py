"""The fixed lattice on which the model is sampled for every table.

A table's own nodes may be too few to take derivatives from, or far more than the physics needs. Sampling on
a lattice instead makes a coarse table as accurate as a fine one, and a fine one as cheap as a coarse one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from warmdense.arrays import Columns, Floats, Ints
from warmdense.materials import Element, Material

# In ln(density) and ln(temperature).
DENSITY_STEP = math.log(10) / 10
TEMPERATURE_STEP = math.log(10) / 12

_FEWEST_NODES = 6


@dataclass(frozen=True)
class Lattice:
    """The nodes are at whole numbers of steps from 1 g/cc and from 1 eV."""

    material: Material
    density_steps: Ints
    temperature_steps: Ints

    @classmethod
    def covering(cls, material: Material, density_g_cc: Floats, temperature_eV: Floats) -> "Lattice":
        """One more isotherm lies below the table, as a fit's heat capacity is poor at its cold edge."""
        density, temperature = _cover(density_g_cc, DENSITY_STEP), _cover(temperature_eV, TEMPERATURE_STEP)
        return cls(material, density, np.append(temperature[0] - 1, temperature))

    @property
    def log_density(self) -> Floats:
        return self.density_steps.astype(float) * DENSITY_STEP

    @property
    def log_temperature(self) -> Floats:
        return self.temperature_steps.astype(float) * TEMPERATURE_STEP

    def isotherms(self) -> Iterator[tuple[Element, float, Floats]]:
        """Each element's isotherms, with the densities that it may take in the mixture."""
        for member, fraction in zip(self.material.elements, self.material.fractions, strict=True):
            for temperature in map(math.exp, self.log_temperature):
                least, most = self._sizes(member, fraction, temperature)
                first = self.density_steps[0] - math.ceil(math.log(most) / DENSITY_STEP)
                last = self.density_steps[-1] - math.floor(math.log(least) / DENSITY_STEP)
                density = np.exp(np.arange(first, last + 1) * DENSITY_STEP)
                yield member, temperature, density * (member.mass_amu / self.material.mean_mass_amu)

    def points(self) -> Columns:
        """The states of `isotherms`, one a row."""
        members, temperatures, densities = zip(*self.isotherms(), strict=True)
        counts = list(map(len, densities))
        return {
            "element": np.repeat([member.symbol for member in members], counts),
            "density_g_cc": np.concatenate(densities),
            "temperature_eV": np.repeat(temperatures, counts),
        }

    def _sizes(self, member: Element, fraction: float, temperature_eV: float) -> tuple[float, float]:
        """Bounds on an atom's volume over the mean.

        That is 1 in a neutral gas and Z over the mean Z in a degenerate plasma; only cold matter strays far.
        """
        if len({each.z for each in self.material.elements}) == 1:
            return 1.0, 1.0
        ionised = member.z / self.material.mean_z
        margin = 1.25 + 6 / (1 + temperature_eV / 3)
        return min(ionised, 1) / margin, min(max(ionised, 1) * margin, 1 / fraction)


def _cover(values: Floats, step: float) -> Ints:
    first = math.floor(math.log(values[0]) / step + 1e-9)
    last = math.ceil(math.log(values[-1]) / step - 1e-9)
    return np.arange(first, max(last + 1, first + _FEWEST_NODES))

"""What is measured of a material on the bench, and anchors its free energy."""

import csv
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from warmdense.materials import volume_bohr3
from warmdense.units import AMU_G, ATOMIC_PRESSURE_GPA, HARTREE_EV, HARTREE_J, HARTREE_K

ONE_BAR = 1e-4 / ATOMIC_PRESSURE_GPA

# dB/dP of the solids that a non-magnetic crystal of single atoms does not describe. Closed shells that repel
# exponentially give about 7, and molecules yield a little sooner. A lanthanide's localised f electrons leave it
# like lutetium, for which Lejaeghere et al. (Science 351, aad3000) compute 2.94.
_MODULUS_SLOPES = {"noble": 7.0, "molecular": 6.0, "lanthanide": 3.0}


@dataclass(frozen=True)
class Solid:
    """Condensed matter at 1 bar, which may be a liquid. What has not been measured is None.

    With a `modulus_slope`, dB/dP, its cold curve starts as Vinet's. Without, it is the computed crystal's.
    """

    bonding: str
    density_g_cc: float
    temperature_K: float
    sound_speed_km_s: float | None  # the bulk one, sqrt(adiabatic bulk modulus / density)
    cohesive_energy_eV: float  # per atom, against free atoms
    debye_temperature_K: float | None = None
    modulus_slope: float | None = None
    gruneisen: float | None = None
    estimated: bool = False  # whether the density is itself an estimate
    attraction: float = 1.0  # the power of the density with which stretched matter holds together

    @property
    def has_chemistry(self) -> bool:
        """Whether it has directed bonds, which change with pressure and survive in its vapour."""
        return self.bonding in ("molecular", "covalent", "ionic")

    @property
    def x(self) -> float:
        return math.log(self.density_g_cc)

    @property
    def t(self) -> float:
        return self.temperature_K / HARTREE_K

    @property
    def cohesive_energy(self) -> float:
        return self.cohesive_energy_eV / HARTREE_EV


def megajoules_per_kg(mass_amu: float) -> float:
    """One hartree an atom, in MJ/kg, which is also (km/s)^2."""
    return HARTREE_J / (mass_amu * AMU_G) * 1e-3


def gigapascals(mass_amu: float) -> float:
    """The pressure of matter at 1 g/cc whose P V is one hartree an atom."""
    return ATOMIC_PRESSURE_GPA / volume_bohr3(mass_amu, 1.0)


@cache
def solid_elements() -> dict[str, Solid]:
    """By symbol, from H to U. data/solids/README.md credits each column."""

    def solid(row: dict[str, str]) -> Solid:
        fields = [name for name in Solid.__dataclass_fields__ if name in row and name != "bonding"]
        numbers = {name: float(row[name]) if row[name] else None for name in fields}
        return Solid(row["bonding"], **numbers, modulus_slope=_MODULUS_SLOPES.get(row["bonding"]))  # type: ignore[arg-type]

    with (Path(__file__).parent / "data/solids/elements.csv").open(encoding="utf-8") as file:
        return {row["element"]: solid(row) for row in csv.DictReader(file)}

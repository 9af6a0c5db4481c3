"""A table as it is asked for, checked before any work starts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Floats
from warmdense.eos import ranges
from warmdense.eos.lattice import Lattice
from warmdense.eos.validity import require_in_range
from warmdense.errors import InputError, RangeError
from warmdense.materials import Material
from warmdense.states import axis_values

# Past these, even an extrapolation is refused.
_DENSITIES_G_CC = (1e-5, 1e5)
_TEMPERATURES_EV = (0.01, 1e6)


@dataclass(frozen=True)
class Request:
    material: Material
    density_g_cc: Floats
    temperature_eV: Floats
    lattice: Lattice

    @classmethod
    def of(
        cls,
        material: Material,
        density_g_cc: ArrayLike,
        temperature_eV: ArrayLike | None,
        temperature_K: ArrayLike | None = None,
        extrapolate: bool = False,
    ) -> "Request":
        density = ranges.densities(density_g_cc)
        temperature = ranges.temperatures(temperature_eV, temperature_K)
        if min(len(density), len(temperature)) < 2:
            raise InputError(
                "a table needs at least two densities and two temperatures: give each as LOW:HIGH:COUNT"
            )
        if len(density) * len(temperature) > ranges.MAX_STATES:
            raise InputError(f"a table may have at most {ranges.MAX_STATES:,} states")
        if not extrapolate:
            require_in_range(material, density[:, None], temperature)
        for axis, (least, most), unit in (
            (density, _DENSITIES_G_CC, "g/cc"),
            (temperature, _TEMPERATURES_EV, "eV"),
        ):
            if axis[0] < least or axis[-1] > most:
                raise RangeError(f"even an extrapolated table must lie within {least:g} to {most:g} {unit}")
        return cls(material, density, temperature, Lattice.covering(material, density, temperature))

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "Request":
        """From a study's config, where an axis is a list or {from, to, count}."""
        density, temperature = (
            axis_values(axis) for axis in (settings["density_g_cc"], settings["temperature_eV"])
        )
        return cls.of(
            materials.material(settings["material"]), density, temperature, None, settings["extrapolate"]
        )

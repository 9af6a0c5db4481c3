"""Writing IONMIX (.cn4) as FLASH reads it: four 12-character fields a line, in eV, cm^-3, J/cm^3 and J/g."""

import numpy as np
import xarray as xr

from warmdense import materials
from warmdense.arrays import Floats
from warmdense.eos.digits import widened
from warmdense.units import AMU_G, HARTREE_EV, HARTREE_J

# The format demands opacities, so it gets one group with this value in cm^2/g.
PLACEHOLDER_OPACITY = 1e-10
_GROUP_BOUNDS_EV = (1e-2, 1e6)


def ionmix_text(table: xr.Dataset) -> str:
    """The two-temperature layout with explicit axes. The temperature varies fastest."""
    material = materials.material(table.material)
    mass_g = material.mean_mass_amu * AMU_G
    temperature, ions = table["temperature_eV"].to_numpy(), table["density_g_cc"].to_numpy() / mass_g
    values = {str(name): variable.to_numpy() for name, variable in table.data_vars.items()}
    n, joules_per_eV = ions[:, None], HARTREE_J / HARTREE_EV

    ion_pressure, electron_pressure = 1e3 * values["ion_pressure_GPa"], 1e3 * values["electron_pressure_GPa"]
    ion_slope = ion_pressure / temperature
    electron_slope = values["gruneisen"] * values["heat_capacity_kB"] * n * joules_per_eV - ion_slope
    opacity = np.full(ion_pressure.shape, PLACEHOLDER_OPACITY)
    blocks = (
        widened(temperature, 6),
        widened(ions, 6),
        values["mean_ionisation"],
        np.gradient(values["mean_ionisation"], temperature, axis=1),
        ion_pressure,
        electron_pressure,
        ion_slope,
        electron_slope,
        1e3 * values["ion_specific_energy_MJ_kg"],
        1e3 * values["electron_specific_energy_MJ_kg"],
        values["ion_heat_capacity_kB"] * joules_per_eV / mass_g,
        values["electron_heat_capacity_kB"] * joules_per_eV / mass_g,
        np.zeros(ion_pressure.shape),  # an ideal gas's dE/dn
        (electron_pressure - temperature * electron_slope) / (n**2 * mass_g),
        np.array(_GROUP_BOUNDS_EV),
        opacity,  # Rosseland
        opacity,  # Planck absorption
        opacity,  # Planck emission
    )
    header = [
        f"{len(temperature):10d}{len(ions):10d}",
        " atomic #s of gases: " + "".join(f"{member.z:10d}" for member in material.elements),
        " relative fractions: "
        + "".join(f"{fraction:10.2E}" for fraction in material.fractions)
        + "   (equation of state only: the opacities are placeholders)",
        f"{1:12d}",
    ]
    return "\n".join(header + [line for block in blocks for line in _lines(block)]) + "\n"


def _lines(block: Floats) -> list[str]:
    fields = list(map(_field, block.ravel().tolist()))
    return ["".join(fields[start : start + 4]) for start in range(0, len(fields), 4)]


def _field(value: float) -> str:
    """Fortran's E12.6, as in 0.123456E+01 and -.123456E+01."""
    if abs(value) < 1e-99:
        return "0.000000E+00"
    text = f"{abs(value):.5E}"
    return f"{'-' if value < 0 else '0'}.{text[0]}{text[2:7]}E{int(text[8:]) + 1:+03d}"

"""Writing the layout of SWIFT and WoMa: twelve lines of comment, the axes, and a state a line, in SI.

Both take logarithms, so there is no isotherm at 0 K and nothing is 0.
"""

from datetime import date
from typing import TYPE_CHECKING

import numpy as np

import warmdense
from warmdense.errors import InputError
from warmdense.tables.formats.digits import LEAST, widened, words
from warmdense.tables.quantities import specific_entropy_J_kg_K
from warmdense.units import EV_K

if TYPE_CHECKING:
    from warmdense.tables.table import Table

_COMMENT_LINES = 12


def swift_text(table: "Table") -> str:
    nodes = table.dataset.isel(temperature_eV=table.temperature_eV > 0)
    density, temperature = 1e3 * table.density_g_cc, nodes["temperature_eV"].to_numpy() * EV_K
    if len(temperature) < 2:
        raise InputError("a SWIFT table needs at least two temperatures above 0 K")
    pressure = 1e9 * nodes["pressure_GPa"].to_numpy()
    states = [
        1e6 * nodes["specific_energy_MJ_kg"].to_numpy(),
        np.where(abs(pressure) < LEAST, LEAST, pressure),
        np.fmax(1e3 * nodes["sound_speed_km_s"].to_numpy(), LEAST),
        np.maximum(specific_entropy_J_kg_K(table.material, nodes["entropy_kB"].to_numpy()), LEAST),
    ]
    comments = [
        f"Material {table.material}, from warmdense {warmdense.__version__}",
        "Below: the date; the axes' lengths; the densities (kg/m^3); the temperatures (K).",
        "Then a state a line, density varying fastest: u (J/kg), P (Pa), c (m/s), s (J/K/kg).",
    ]
    lines = [
        *(f"# {comment}" for comment in comments + [""] * (_COMMENT_LINES - len(comments))),
        f"{date.today():%Y%m%d}",
        f"{len(density)} {len(temperature)}",
        *(words(widened(axis, 9), "%.8e ", len(axis))[0] for axis in (density, temperature)),
        *words(np.transpose(states), "%.8e ", 4),
    ]
    return "\n".join(lines) + "\n"

"""A user's measured shocks: the shock speed, and whichever other columns the file has."""

from pathlib import Path

import numpy as np

from warmdense.arrays import Columns
from warmdense.errors import InputError
from warmdense.files.headings import Heading
from warmdense.files.text import read_table
from warmdense.units import DENSITY, EV_K, PRESSURE, SPEED, TEMPERATURE

_HEADINGS = {
    "us_km_s": Heading(("us", "shock speed", "shock velocity"), ("D",), SPEED, "us_km_s"),
    "up_km_s": Heading(("up", "particle speed", "particle velocity"), ("u",), SPEED, "up_km_s"),
    "pressure_GPa": Heading(("pressure",), ("P",), PRESSURE, "pressure_GPa"),
    "density_g_cc": Heading(("density",), ("rho", "\N{GREEK SMALL LETTER RHO}"), DENSITY, "density_g_cc"),
    "temperature_K": Heading(("temperature",), ("T",), TEMPERATURE, "temperature_K"),
}


def read_measured_shocks(path: str | Path) -> Columns:
    """An empty cell, or a column that the file lacks, is NaN."""
    table = read_table(path, _HEADINGS["us_km_s"])
    if table.faults:
        raise table.error(*min(table.faults.items()))
    columns = {name: np.full(len(table), np.nan) for name in _HEADINGS}
    for name, heading in _HEADINGS.items():
        for place, unit in list(table.places(heading).items())[: 1 if name == "temperature_K" else None]:
            if not unit:
                raise InputError(f"{path}: give the column {table.header[place]} its unit, as in {heading}")
            values, causes = table.parse_place(place) if name == "temperature_K" else table.parse(heading)
            for row in causes:
                if table.cells[row, place].strip():
                    raise table.error(row, causes[row])
            columns[name] = TEMPERATURE.convert(values, unit) * EV_K if name == "temperature_K" else values
    return columns

"""Tables of first-principles pressures, for training and testing."""

from pathlib import Path

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.datasets.points import DENSITIES, NAMES, TEMPERATURES, points_of
from warmdense.errors import InputError
from warmdense.files.text import read_table

# Each name of the pressure column, and its unit in GPa.
PRESSURES = {"pressure_GPa": 1.0, "pressure_Mbar": 100.0, "pressure_kbar": 0.1, "pressure_TPa": 1000.0}


def read_pressures(path: str | Path, *extra: str) -> Columns:
    """The columns element, density_g_cc, temperature_eV and pressure_GPa. Any bad row is an error.

    The file's other numeric columns follow, with NaN for an empty cell. Those named in `extra` are found in
    any spelling; the rest keep the file's.
    """
    table = read_table(path, NAMES, DENSITIES, TEMPERATURES, tuple(PRESSURES))
    points = points_of(table)
    if points.faults:
        raise table.error(min(points.faults), points.faults[min(points.faults)])
    symbols = {}
    for name, row in zip(*np.unique(points.names, return_index=True), strict=True):
        try:
            symbols[name] = materials.element(str(name)).symbol
        except InputError as error:
            raise table.error(row, str(error)) from None
    pressure = str(table.find(*PRESSURES))
    columns: Columns = {
        "element": np.array([symbols[name] for name in points.names]),
        "density_g_cc": points.density_g_cc,
        "temperature_eV": points.temperature_eV,
        "pressure_GPa": table.numbers(pressure) * PRESSURES[pressure],
    }
    for quantity in ("density_g_cc", "temperature_eV"):
        if (bad := np.flatnonzero(columns[quantity] <= 0)).size:
            raise table.error(bad[0], f"{quantity.partition('_')[0]} must be positive")
    for other in table.others(*NAMES, *DENSITIES, *TEMPERATURES, *PRESSURES, *extra):
        values, causes = table.parse(other)
        if len(causes) < len(table) and all(cause.endswith("is empty") for cause in causes.values()):
            columns[other] = values
    for other in filter(table.find, extra):
        columns[other], causes = table.parse(other)
        for row, cause in causes.items():
            if not cause.endswith("is empty"):
                raise table.error(row, cause)
    return columns

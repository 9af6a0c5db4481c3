"""Tables of first-principles pressures, for training and testing."""

from pathlib import Path

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.datasets.fpeos import fpeos_of, is_fpeos
from warmdense.datasets.points import DENSITIES, NAMES, TEMPERATURES, points_of
from warmdense.errors import InputError
from warmdense.files.headings import Heading
from warmdense.files.lines import read_lines
from warmdense.files.text import table_of
from warmdense.units import PRESSURE

PRESSURES = Heading(("pressure",), ("P", "total pressure"), PRESSURE, "pressure_GPa")


def read_pressures(path: str | Path, *extra: str) -> Columns:
    """The columns element, density_g_cc, temperature_eV and pressure_GPa. Any bad row is an error.

    The file's other numeric columns follow, with NaN for an empty cell. Those named in `extra` are found in
    any spelling; the rest keep the file's.
    """
    lines = read_lines(path)
    if is_fpeos(lines):
        fpeos = fpeos_of(path, lines)
        names = np.full(len(fpeos.columns["pressure_GPa"]), materials.element(fpeos.material).symbol)
        return {"element": names, **fpeos.columns}
    table = table_of(path, lines, NAMES, DENSITIES, TEMPERATURES, PRESSURES)
    points = points_of(table)
    if points.faults:
        raise table.error(min(points.faults), points.faults[min(points.faults)])
    symbols = {}
    for name, row in zip(*np.unique(points.names, return_index=True), strict=True):
        try:
            symbols[name] = materials.element(str(name)).symbol
        except InputError as error:
            raise table.error(row, str(error)) from None
    columns: Columns = {
        "element": np.array([symbols[name] for name in points.names]),
        "density_g_cc": points.density_g_cc,
        "temperature_eV": points.temperature_eV,
        "pressure_GPa": table.numbers(PRESSURES),
    }
    for quantity in ("density_g_cc", "temperature_eV"):
        if (bad := np.flatnonzero(columns[quantity] <= 0)).size:
            raise table.error(bad[0], f"{quantity.partition('_')[0]} must be positive")
    for other in table.others(NAMES, DENSITIES, TEMPERATURES, PRESSURES, *extra):
        values, causes = table.parse(other)
        if len(causes) < len(table) and all(cause.endswith("is empty") for cause in causes.values()):
            columns[other] = values
    for other in filter(table.find, extra):
        columns[other], causes = table.parse(other)
        for row, cause in causes.items():
            if not cause.endswith("is empty"):
                raise table.error(row, cause)
    return columns

"""Points files: one state a row."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Columns, Floats
from warmdense.errors import InputError
from warmdense.files.stored import load_netcdf
from warmdense.files.text import MAX_ROWS, TextTable, read_table
from warmdense.units import EV_K

NAMES = ("element", "material")
DENSITIES = ("density_g_cc", "density_g_cm3")
TEMPERATURES = ("temperature_K", "temperature_eV")


@dataclass
class Points:
    """States as a file gives them. A row in `faults` could not be read, and has NaN in its bad cell."""

    names: NDArray[Any]
    density_g_cc: Floats
    temperature: dict[str, Any]  # one array, under the name temperature_K or temperature_eV
    faults: dict[int, str] = field(default_factory=dict)

    @property
    def temperature_eV(self) -> Floats:
        ((name, values),) = self.temperature.items()
        return values / EV_K if name == "temperature_K" else values

    def annotate(self, columns: Columns) -> None:
        """Put each unreadable row's cause in `status`, and temperature_K, if given, before temperature_eV."""
        if self.faults:
            columns["status"] = columns["status"].astype(object)
            columns["status"][list(self.faults)] = list(self.faults.values())
        for name in list(columns):
            if name == "temperature_eV" and "temperature_K" in self.temperature:
                columns["temperature_K"] = self.temperature["temperature_K"]
            columns[name] = columns.pop(name)


def read_points(path: str | Path) -> Points:
    """Read delimited text, or netCDF columns that warmdense wrote. A bad row does not stop the others."""
    if Path(path).suffix.lower() == ".nc":
        return _read_netcdf(path)
    return points_of(read_table(path, NAMES, DENSITIES, TEMPERATURES))


def points_of(table: TextTable) -> Points:
    """The states in a table. It may give both temperatures, as our own outputs do, if they agree."""
    density, faults = table.parse(str(table.find(*DENSITIES)))
    given = {name: table.parse(name) for name in TEMPERATURES if table.find(name)}
    name, (temperature, causes) = next(iter(given.items()))
    if len(given) == 2:
        for row in np.flatnonzero(_disagree(temperature, given["temperature_eV"][0])).tolist():
            temperature[row], causes[row] = np.nan, "temperature_K and temperature_eV disagree"
    return Points(table.text(str(table.find(*NAMES))), density, {name: temperature}, causes | faults)


def _disagree(temperature_K: Floats, temperature_eV: Floats) -> NDArray[np.bool_]:
    """One of the two is often the other, rounded."""
    return np.abs(temperature_eV * EV_K - temperature_K) > 0.01 * np.abs(temperature_K)


def _read_netcdf(path: str | Path) -> Points:
    dataset = load_netcdf(path, kind=None)
    found = []
    for names in (NAMES, DENSITIES[:1], TEMPERATURES):
        name = next((name for name in names if name in dataset and dataset[name].dims == ("row",)), None)
        if name is None:
            raise InputError(f"{path} has no column {' or '.join(names)}")
        found.append(name)
    if dataset.sizes["row"] > MAX_ROWS:
        raise InputError(f"{path} has more rows than the limit of {MAX_ROWS:,}: split it")
    labels, density, temperature = (dataset[name].to_numpy() for name in found)
    return Points(labels.astype(str), density.astype(float), {found[2]: temperature.astype(float)})

"""The cases that a boundary is learned from: states, each with the peak of a high-fidelity g(r)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.boundary.reference import peak_height
from warmdense.datasets.points import DENSITIES, NAMES, TEMPERATURES, points_of
from warmdense.datasets.rdf_curves import read_curve
from warmdense.errors import InputError
from warmdense.files.text import TextTable, read_table

PUBLISHED = Path(__file__).parent / "data/cases/published.csv"
MAX_CASES = 2000


def curve_files(path: str | Path) -> list[str]:
    """The curves that a table of cases names, in its order."""
    return [name for name in _texts(_read(path), "file") if name]


def read_cases(path: str | Path, curves: Sequence[str | Path] = ()) -> Columns:
    """Read states with a `peak_height` or a `file` each. `curves` are the paths of the `curve_files`: if
    given, the peaks are read from them, and the curves are kept in `r_over_a` and `g`, padded with NaN."""
    table = _read(path)
    points = points_of(table)
    if points.faults:
        raise table.error(min(points.faults), points.faults[min(points.faults)])
    heights = table.parse("peak_height")[0] if table.find("peak_height") else np.full(len(table), np.nan)
    files, units = _texts(table, "file"), _texts(table, "r_unit")
    paths = iter(curves)
    symbols, found = [], {}
    for row, (density, temperature) in enumerate(
        zip(points.density_g_cc, points.temperature_eV, strict=True)
    ):
        try:
            member = materials.element(str(points.names[row]))
            if not (density > 0 and temperature > 0):
                raise InputError("the density and the temperature must be positive")
            if curves and files[row]:
                curve = read_curve(next(paths), units[row].lower() or None)
                heights[row] = peak_height(curve)
                found[row] = curve.r_over_a(materials.radius_bohr(member.mass_amu, density)), curve.g
            if not 0.9 <= heights[row] < 100:
                raise InputError("give a file, or a peak_height from 0.9 to 100")
        except InputError as error:
            raise table.error(row, str(error)) from None
        symbols.append(member.symbol)
    r_over_a, g = np.full((2, len(table), max((len(g) for _, g in found.values()), default=1)), np.nan)
    for row, (radii, values) in found.items():
        r_over_a[row, : len(values)], g[row, : len(values)] = radii, values
    return {
        "element": np.array(symbols),
        "density_g_cc": points.density_g_cc,
        "temperature_eV": points.temperature_eV,
        **{name: np.array(_texts(table, name)) for name in ("method", "reference", "set")},
        "reference_peak_height": heights,
        "r_over_a": r_over_a,
        "g": g,
    }


def _read(path: str | Path) -> TextTable:
    return read_table(path, NAMES, DENSITIES, TEMPERATURES, ("peak_height", "file"), max_rows=MAX_CASES)


def _texts(table: TextTable, name: str) -> list[str]:
    return [cell.strip() for cell in table.column(name)] if table.find(name) else [""] * len(table)

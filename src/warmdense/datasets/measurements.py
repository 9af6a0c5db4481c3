"""Measured shocks, isotherms and boiling points, and the tables of cool hydrogen."""

from pathlib import Path

import numpy as np

from warmdense.arrays import Columns
from warmdense.files.text import read_table


def read_shocks(path: str | Path) -> Columns:
    """A row for each shot. `porous` is true for a sample well under its material's full density."""
    columns = _read(path, "material", "initial_density_g_cc", "up_km_s", "us_km_s", "porous")
    return columns | {"porous": columns["porous"] > 0}


def read_isotherms(path: str | Path) -> Columns:
    return _read(path, "material", "density_g_cc", "pressure_GPa")


def read_boiling_points(path: str | Path) -> dict[str, float]:
    """In K, of the elements that have one. Allotropes share their liquid's, so the first is taken."""
    table = read_table(path, "element", "T_boil_K")
    rows = zip(table.text("element").tolist(), table.parse("T_boil_K")[0].tolist(), strict=True)
    return {symbol: boiling for symbol, boiling in reversed(list(rows)) if np.isfinite(boiling)}


def read_shock_temperatures(path: str | Path) -> Columns:
    return _numbers(path, "us_km_s", "temperature_K")


def read_hydrogen_helium(path: str | Path) -> Columns:
    return _numbers(path, "rho_g_cc", "T_K", "P_GPa", "S_kB_electron")


def read_deuterium(path: str | Path) -> Columns:
    """The rows of the best of Tenti et al.'s methods."""
    columns = _read(path, "method", "rho_D_g_cc", "T_measured_K", "P_GPa", "E_Ha_atom")
    return {name: values[columns["method"] == "lrdmc_pbe_fsc"] for name, values in columns.items()}


def _numbers(path: str | Path, *names: str) -> Columns:
    table = read_table(path, *names)
    return {name: table.numbers(name) for name in names}


def _read(path: str | Path, label: str, *numbers: str) -> Columns:
    table = read_table(path, label, *numbers)
    return {label: table.text(label), **{name: table.numbers(name) for name in numbers}}

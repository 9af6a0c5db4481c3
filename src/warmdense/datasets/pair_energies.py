"""Pair energies against distance, in the units that the header names."""

from pathlib import Path

from warmdense.arrays import Floats
from warmdense.files.text import MAX_ROWS, TextTable, read_table
from warmdense.units import AVOGADRO, BOHR_ANGSTROM, BOLTZMANN_J_K, EV_K, HARTREE_K

_KJ_MOL_K = 1e3 / (AVOGADRO * BOLTZMANN_J_K)
_WAVENUMBER_K = 6.62607015e-34 * 2.99792458e10 / BOLTZMANN_J_K  # h c / k_B

_ANGSTROMS = {"angstrom": 1.0, "bohr": BOHR_ANGSTROM, "nm": 10.0, "pm": 0.01}
_ANGSTROMS |= dict.fromkeys(("A", "ang", "angstroms"), 1.0) | dict.fromkeys(("a0", "au"), BOHR_ANGSTROM)
_KELVINS = {"K": 1.0, "hartree": HARTREE_K, "cm-1": _WAVENUMBER_K, "kJ/mol": _KJ_MOL_K}
_KELVINS |= {"kcal/mol": 4.184 * _KJ_MOL_K, "eV": EV_K, "meV": EV_K / 1000}
_KELVINS |= {
    alias: _KELVINS[unit]
    for unit, aliases in {
        "K": ("kelvin", "kB_K"),
        "hartree": ("Ha", "Eh", "au"),
        "cm-1": ("1/cm", "per_cm", "inv_cm", "cm_inv", "wavenumber"),
        "kJ/mol": ("kJ_mol-1", "kJ_per_mol"),
        "kcal/mol": ("kcal_mol-1", "kcal_per_mol"),
    }.items()
    for alias in aliases
}

# Each column name that is understood, and its unit in angstrom or kelvin.
_DISTANCES = {f"{name}_{unit}": size for name in ("r", "distance") for unit, size in _ANGSTROMS.items()}
_ENERGIES = {f"{name}_{unit}": size for name in ("V", "E", "U", "energy") for unit, size in _KELVINS.items()}


def read_pair_energies(path: str | Path, max_rows: int = MAX_ROWS) -> tuple[Floats, Floats]:
    """r in angstrom and V / k_B in kelvin, in the file's order."""
    table = read_table(path, tuple(_DISTANCES), tuple(_ENERGIES), max_rows=max_rows)
    return _distances(table), _converted(table, _ENERGIES)


def read_distances(path: str | Path) -> Floats:
    """r in angstrom, in the file's order."""
    return _distances(read_table(path, tuple(_DISTANCES)))


def _distances(table: TextTable) -> Floats:
    r = _converted(table, _DISTANCES)
    if r.min() <= 0:
        raise table.error(int((r <= 0).argmax()), "a distance must be positive")
    return r


def _converted(table: TextTable, units: dict[str, float]) -> Floats:
    name = table.find(*units)
    assert name is not None
    return table.numbers(name) * units[name]

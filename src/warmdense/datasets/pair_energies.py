"""Pair energies against distance, in the units that the header names."""

from pathlib import Path

from warmdense.arrays import Floats
from warmdense.files.headings import Heading
from warmdense.files.lines import MAX_ROWS
from warmdense.files.text import TextTable, read_table
from warmdense.units import DISTANCE, PAIR_ENERGY

DISTANCES = Heading(
    ("r", "distance"),
    ("d", "separation", "bond length", "internuclear distance", "interatomic distance"),
    DISTANCE,
    "r_angstrom",
    subscripts=True,
)
ENERGIES = Heading(
    ("V", "E", "U", "energy"),
    (
        "V(r)",
        "U(r)",
        "E(r)",
        "E_int",
        "V/kB",
        "V/k",
        "dE",
        "ΔE",
        "potential",
        "interaction energy",
        "total energy",
    ),
    PAIR_ENERGY,
    "V_K",
    subscripts=True,
)


def read_pair_energies(path: str | Path, max_rows: int = MAX_ROWS) -> tuple[Floats, Floats]:
    """r in angstrom and V / k_B in kelvin, in the file's order."""
    table = read_table(path, DISTANCES, ENERGIES, max_rows=max_rows)
    return _distances(table), table.numbers(ENERGIES)


def read_distances(path: str | Path) -> Floats:
    """r in angstrom, in the file's order."""
    return _distances(read_table(path, DISTANCES))


def _distances(table: TextTable) -> Floats:
    r = table.numbers(DISTANCES)
    if r.min() <= 0:
        raise table.error(int((r <= 0).argmax()), "a distance must be positive")
    return r

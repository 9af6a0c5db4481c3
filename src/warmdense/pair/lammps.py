"""A potential as a file for LAMMPS's `pair_style table`."""

import re
from pathlib import Path

import numpy as np

from warmdense.errors import InputError
from warmdense.files.atomic import write_text
from warmdense.pair.notation import as_text
from warmdense.pair.potential import Potential
from warmdense.units import AVOGADRO, BOLTZMANN_J_K, EV_K

MAX_ROWS = 1_000_000

# One kelvin in the energy unit of each LAMMPS unit style. Both measure distance in angstrom.
_KELVIN = {"metal": ("eV", 1 / EV_K), "real": ("kcal/mol", BOLTZMANN_J_K * AVOGADRO / 4184)}


def write_table(
    potential: Potential, path: str | Path, inner: float, cutoff: float, rows: int, units: str, keyword: str
) -> None:
    """Tabulate V, unshifted, and the force at equally spaced distances in angstrom."""
    if units not in _KELVIN:
        raise InputError(f"the LAMMPS units must be {' or '.join(_KELVIN)}, not {units!r}")
    if not re.fullmatch(r"[A-Za-z0-9_.+-]{1,60}", keyword):
        raise InputError(f"the keyword must be one word of up to 60 letters, digits or _.+-, not {keyword!r}")
    if not 100 <= rows <= MAX_ROWS:
        raise InputError(f"a table has from 100 to {MAX_ROWS:,} rows, not {rows}")
    if not 0 < inner < cutoff < np.inf:
        raise InputError(f"the inner distance, {inner:g}, must be positive and below the cutoff, {cutoff:g}")
    unit, kelvin = _KELVIN[units]
    r = np.linspace(inner, cutoff, rows)
    columns = np.column_stack([r, kelvin * potential.energy(r), kelvin * potential.force(r)]).tolist()
    lines = [
        f"# UNITS: {units}",
        f"# Columns: index, r (angstrom), V ({unit}), -dV/dr ({unit}/angstrom). From warmdense, with V in K:",
        *(f"#   {line}" for line in as_text(potential).splitlines()),
        f"# pair_style table spline {rows}",
        f"# pair_coeff * * FILE {keyword}",
        "",
        keyword,
        f"N {rows} R {float(inner)!r} {float(cutoff)!r}",
        "",
        *(f"{n} {at:.15g} {energy:.15g} {force:.15g}" for n, (at, energy, force) in enumerate(columns, 1)),
    ]
    write_text(path, "\n".join(lines) + "\n")

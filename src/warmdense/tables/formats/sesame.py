"""Writing SESAME ASCII: records of five 15-character words a line, in g/cc, K, GPa and MJ/kg."""

import math
import textwrap
from datetime import date

import numpy as np
import xarray as xr

import warmdense
from warmdense.arrays import Floats
from warmdense.eos.digits import widened
from warmdense.errors import InputError

DEFAULT_NUMBER = 9999

# A record's header has six columns for its count of words.
MAX_STATES = 300_000

_RECORDS = {301: "", 304: "electron_", 305: "ion_"}


def check_sesame(states: int, number: int, reference_density_g_cc: float | None) -> None:
    if states > MAX_STATES:
        raise InputError(f"a SESAME file holds at most {MAX_STATES:,} states")
    if not 1 <= number <= 99999:
        raise InputError(f"a SESAME material number must be from 1 to 99999, not {number}")
    if reference_density_g_cc is not None and not 1e-30 < reference_density_g_cc < 1e30:
        raise InputError("the reference density must be a positive, finite number")


def sesame_text(table: xr.Dataset, number: int, reference_density_g_cc: float | None) -> str:
    """Records 101 and 102 (comments), 201 (the material), 301 (total), 304 (electrons) and 305 (ions)."""
    check_sesame(table["pressure_GPa"].size, number, reference_density_g_cc)
    density, temperature = (widened(table[name].to_numpy(), 9) for name in ("density_g_cc", "temperature_K"))
    reference = reference_density_g_cc or math.sqrt(density[0] * density[-1])
    records = {
        101: _comment(
            f"material. {table.material} (z={table.mean_z:.6g}, a={table.mean_mass_amu:.6g}) "
            f"/source. warmdense {warmdense.__version__} /codes. the {table.model} model /"
        ),
        102: _comment(_notes(table, reference_density_g_cc is not None)),
        201: _words(np.array([table.mean_z, table.mean_mass_amu, reference, 0.0, 0.0])),
    }
    per_hartree = table["ion_specific_energy_MJ_kg"] / table["ion_energy_Ha"]
    for record, part in _RECORDS.items():
        energy = table[f"{part}specific_energy_MJ_kg"]
        free = energy + (table[f"{part}free_energy_Ha"] - table[f"{part}energy_Ha"]) * per_hartree
        blocks = [block.to_numpy().ravel("F") for block in (table[f"{part}pressure_GPa"], energy, free)]
        records[record] = _words(
            np.concatenate([[len(density), len(temperature)], density, temperature, *blocks])
        )
    today, lines = f"{date.today():%m%d%y}", []
    for record, (count, body) in records.items():
        mark = int(record != 101)
        header = f"{mark:2d}{number:6d}{record:6d} {count:5d}   r{today:>9}{today:>9}{1:4d}"
        lines += [f"{header:79}{mark}", *body]
    return "\n".join([*lines, f"{' 2':79}2\n"])


def _notes(table: xr.Dataset, has_reference: bool) -> str:
    return (
        "301 is the sum of 304 and 305. 305 is the ideal gas of the nuclei, and 304 all else, with the cold "
        f"curve and bonding. Energies are counted from {table.specific_energy_zero_Ha:.9f} hartree an "
        "atom, on a scale whose zero is nuclei and electrons at rest, far apart. "
        f"{int(table['extrapolated'].sum())} states are extrapolated. 201 gives no bulk modulus"
        + ("." if has_reference else ", and its density is only the middle of the table's range.")
    )


def _comment(text: str) -> tuple[int, list[str]]:
    lines = [f"{line:80}" for line in textwrap.wrap(text, 79)]
    return 80 * len(lines), lines


def _words(values: Floats) -> tuple[int, list[str]]:
    """Each line ends in a mask of the words that it has."""
    words = [f"{value:15.8E}" for value in np.where(np.abs(values) < 1e-99, 0.0, values).tolist()]
    lines = (words[start : start + 5] for start in range(0, len(words), 5))
    return len(words), [f"{''.join(line):75}{'1' * len(line):0<5}" for line in lines]

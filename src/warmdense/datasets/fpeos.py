"""The files of FPEOS, by Militzer et al., Phys. Rev. E 103, 013203 (2021).

Each value follows its label, as in `rho[g/cc]= 2.7`, and some are followed by an error bar.
"""

import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns, Floats
from warmdense.errors import InputError
from warmdense.files.lines import MAX_TITLE_LINES, is_skipped, read_lines
from warmdense.files.numbers import NUMBER, has_decimal_commas, parse_number
from warmdense.units import AMU_G, EV_K

MAX_ROWS = 200_000

_LABEL = re.compile(r"""(?<![^\s;,"|])([^\s;,="|]+) ?=""")
_Row = tuple[int, dict[str, list[str]]]


@dataclass(frozen=True)
class InitialState:
    """Where a table's principal Hugoniot starts. Energy and volume are per atom."""

    density_g_cc: float
    pressure_GPa: float
    energy_Ha: float
    volume_angstrom3: float


@dataclass(frozen=True)
class FpeosTable:
    """Energies and volumes are per atom. The zero of energy is nuclei and electrons at rest, far apart."""

    material: str
    columns: Columns
    initial: InitialState | None


def read_fpeos(path: str | Path, material: str | None = None) -> FpeosTable:
    """Read a table, or a listing of isotherms. A listing's material is `material`, or ends its file name.

    The columns are density_g_cc, volume_angstrom3, temperature_K, temperature_eV, pressure_GPa, energy_Ha,
    pressure_error_GPa and energy_error_Ha. An error bar that the file lacks is NaN.
    """
    return fpeos_of(path, read_lines(path, MAX_ROWS), material)


def is_fpeos(lines: list[str]) -> bool:
    return any(
        not is_skipped(line) and "rho[g/cc]" in _labelled(line[:1000]) for line in lines[:MAX_TITLE_LINES]
    )


def fpeos_of(path: str | Path, lines: list[str], material: str | None = None) -> FpeosTable:
    """`read_fpeos` on a file's lines."""
    if len(lines) > MAX_ROWS + MAX_TITLE_LINES:
        raise InputError(f"{path} has more rows than the limit of {MAX_ROWS:,}: split it")
    rows = _rows(path, lines, "rho[g/cc]", "V[A^3]", "T[K]", "P[GPa]", "E[Ha]")
    atoms = _column(path, rows, "N") if "n" in rows[0][1] else np.ones(len(rows))
    formulas = {" ".join(values.get("f", [])[:1]) for _, values in rows}
    if len(formulas) > 1 or np.ptp(atoms) > 0 or atoms[0] <= 0:
        raise InputError(f"{path} must have the same formula f= and positive count N= in every row")
    temperature = _column(path, rows, "T[K]", positive=True)
    columns = {
        "density_g_cc": _column(path, rows, "rho[g/cc]", positive=True),
        "volume_angstrom3": _column(path, rows, "V[A^3]", positive=True) / atoms,
        "temperature_K": temperature,
        "temperature_eV": temperature / EV_K,
        "pressure_GPa": _column(path, rows, "P[GPa]"),
        "pressure_error_GPa": _column(path, rows, "P[GPa]", place=1),
        "energy_Ha": _column(path, rows, "E[Ha]") / atoms,
        "energy_error_Ha": _column(path, rows, "E[Ha]", place=1) / atoms,
    }
    mass_amu = float(np.median(columns["density_g_cc"] * columns["volume_angstrom3"])) * 1e-24 / AMU_G
    name = material or _formula(formulas.pop(), mass_amu) or Path(path).stem.rpartition("_")[2]
    try:
        formula = str(materials.material(name))
    except InputError as error:
        raise InputError(f"cannot tell the material of {path}: {error}") from None
    return FpeosTable(formula, columns, _initial_state(path, lines, float(atoms[0]), mass_amu))


def read_hugoniot(path: str | Path) -> Columns:
    """Read a published Hugoniot, with the columns of `warmdense hugoniot` and initial_density_g_cc."""
    labels = {
        "temperature_K": "T[K]",
        "density_g_cc": "rho[g/cc]",
        "compression": "rho/rho0",
        "pressure_GPa": "P[GPa]",
        "up_km_s": "up[km/s]",
        "us_km_s": "us[km/s]",
        "initial_density_g_cc": "rho0[g/cc]",
    }
    rows = _rows(path, read_lines(path, MAX_ROWS), *labels.values())
    return {name: _column(path, rows, label) for name, label in labels.items()}


def _formula(text: str, mass_amu: float) -> str:
    """A formula in one letter case (MGO, co) is read in the way that has the table's mass per atom."""
    if re.fullmatch(r"([A-Za-z]{1,2}[1-9]\d{0,5})+", text):  # C18H18 names a simulation cell of CH
        common = math.gcd(*map(int, re.findall(r"\d+", text)))
        text = re.sub(r"\d+", lambda n: "" if int(n[0]) == common else str(int(n[0]) // common), text)
    spellings = [""]
    for letter in text if len(text) <= 10 else ():
        spellings = [start + case for start in spellings for case in {letter.upper(), letter.lower()}]
    for spelling in (text, *sorted(spellings)):
        try:
            if abs(materials.as_written(spelling).mean_mass_amu / mass_amu - 1) < 0.01:
                return spelling
        except InputError:
            continue
    return text


def _labelled(line: str) -> dict[str, list[str]]:
    """The words after each label. Commas separate words only in a line that has decimal points."""
    word = r"""[^\s;,"|]+""" if "." in line else r"""[^\s;"|]+"""
    _, *parts = _LABEL.split(line)
    return {
        label.lower(): [text.strip(",") for text in re.findall(word, rest) if text not in ("+-", ",")]
        for label, rest in zip(parts[::2], parts[1::2], strict=True)
    }


def _rows(path: str | Path, lines: list[str], *labels: str) -> list[_Row]:
    rows: list[_Row] = []
    for number, line in enumerate(lines, 1):
        values = {} if is_skipped(line) else _labelled(line.partition("#")[0])
        missing = [label for label in labels if not values.get(label.lower())]
        if not missing:
            rows.append((number, values))
        elif len(missing) < len(labels) - 1 or (rows and not is_skipped(line)):  # else a title
            raise InputError(f"{path}, line {number}: no value follows the label {missing[0]}=")
    if not rows:
        raise InputError(f"{path} is not an FPEOS file: no line has the labels {'= '.join(labels)}=")
    return rows


def _column(path: str | Path, rows: list[_Row], label: str, place: int = 0, positive: bool = False) -> Floats:
    """The value after a label in each row or, at `place` 1, its error bar."""
    column = np.full(len(rows), np.nan)
    for row, (number, values) in enumerate(rows):
        words = values.get(label.lower(), [])
        cell = "".join(words[place : place + 1])
        if place and not NUMBER.fullmatch(cell):
            continue
        try:
            commas = "," in cell and has_decimal_commas(word for group in values.values() for word in group)
            column[row] = parse_number(cell, commas)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {label} {error}") from None
        if positive and column[row] <= 0:
            raise InputError(f"{path}, line {number}: {label} must be positive")
    return column


def _initial_state(path: str | Path, lines: list[str], atoms: float, mass_amu: float) -> InitialState | None:
    stated = {}
    for number, line in enumerate(lines, 1):
        values = _labelled(line) if "initial" in line.lower() else {}
        for label in ("E0[Ha]", "P0[GPa]", "V0[A^3]"):
            if label.lower() in values:
                stated[label[0]] = float(
                    _column(path, [(number, values)], label, positive=label[0] == "V")[0]
                )
    if len(stated) < 3:
        return None
    volume = stated["V"] / atoms
    return InitialState(mass_amu * AMU_G * 1e24 / volume, stated["P"], stated["E"] / atoms, volume)

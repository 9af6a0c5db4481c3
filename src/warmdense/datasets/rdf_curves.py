"""Radial distribution functions from elsewhere: r and g(r), with or without a header, or LAMMPS's."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.files.headings import Heading
from warmdense.files.lines import is_skipped, read_lines
from warmdense.files.text import table_of
from warmdense.units import BOHR_ANGSTROM, DISTANCE, folded

R_UNITS = ("a", "bohr", "angstrom")
MAX_ROWS = 1_000_000
_RADII = Heading(
    ("r", "distance"),
    ("radius", "pair separation distance"),
    replace(DISTANCE, usual={**DISTANCE.usual, "over a": 1.0}),
    unit_optional=True,
)
_VALUES = Heading(("g", "g(r)", "g_ii", "g_ii(r)", "rdf"), example="g(r)")
# The units that are kept as they are; any other becomes the angstrom. A bare "A" could be the ion sphere.
_KEPT = {"": None, "a": None, "overa": "a", "bohr": "bohr"}


@dataclass(frozen=True)
class Curve:
    """g(r) in order of r, whose `unit` is one of R_UNITS or unknown."""

    r: Floats
    g: Floats
    unit: str | None

    @property
    def peak_height(self) -> float:
        """The largest g, unsmoothed."""
        return float(self.g.max())

    def r_over_a(self, radius_bohr: float) -> Floats:
        """NaN if the unit is unknown."""
        radius = {"a": 1.0, "bohr": radius_bohr, "angstrom": radius_bohr * BOHR_ANGSTROM, None: np.nan}
        return self.r / radius[self.unit]


def read_curve(path: str | Path, unit: str | None = None) -> Curve:
    """Read a curve, and refuse one whose largest value cannot be the first peak of a g(r)."""
    if unit not in (None, *R_UNITS):
        raise InputError(f"the unit of r in {path} must be one of {', '.join(R_UNITS)}, not {unit!r}")
    lines = _from_lammps(path, read_lines(path, MAX_ROWS))
    if "".join(lines[1:2]).strip() == "CAR":
        raise InputError(f"{path} is VASP's PCDAT, which has no r column: give r and g(r) as two columns")
    table = table_of(path, lines, _RADII, _VALUES, headerless=True, max_rows=MAX_ROWS)
    r, g = table.numbers(_RADII), table.numbers(_VALUES)
    own = _KEPT.get(folded(table.unit(_RADII)), "angstrom")
    r = r / BOHR_ANGSTROM if own == "bohr" else r
    if unit and own not in (None, unit):
        raise InputError(f"{path} has r in {table.unit(_RADII)}, but the unit of r is given as {unit}")
    if "" in table.header[2:] and r[0] in (0, 1) and (np.diff(r) == 1).all():
        raise InputError(f"{path} has no header and starts with a row number: name its columns r and g")
    if len(r) < 5 or np.ptp(r) == 0:
        raise InputError(f"{path} needs at least 5 points, at different r, to show a peak")
    # Digitised points may step back a little, and go a little below zero.
    forwards = r * np.sign(r[-1] - r[0])
    if (back := np.maximum.accumulate(forwards) - forwards > 0.02 * np.ptp(r)).any():
        raise table.error(int(np.argmax(back)), "r turns back: give one curve, with r first and in order")
    if (negative := (g < -0.1) | (r < -0.02 * np.ptp(r))).any():
        raise table.error(int(np.argmax(negative)), "neither r nor g(r) can be negative")
    order = np.argsort(r, kind="stable")
    r, g = r[order], g[order]
    tail = g[r >= r[-1] - np.ptp(r) / 4].mean()
    if g.max() < 0.9 or not 0.5 < tail < 1.5:
        raise InputError(
            f"{path} does not tend to 1 (it ends near {tail:.3g}): it is cut short or not a g(r)"
        )
    if g[-1] == g.max() > 1.05:
        raise InputError(f"{path} ends while g(r) is still rising, before its first peak")
    return Curve(r, g, unit or own)


def _from_lammps(path: str | Path, lines: list[str]) -> list[str]:
    """The output of `compute rdf` through `fix ave/time` as a plain table; other lines as they are.

    It has a block for each time: a line of the step and the count of rows, and then rows of their number, r,
    and the g(r) and coordination number of each pair of types.
    """
    rows = [(n, line.split()) for n, line in enumerate(lines) if not is_skipped(line)]
    blocks = [n for n, cells in rows if re.fullmatch(r"\d+ \d+", " ".join(cells))]
    if len(rows) < 2 or blocks[:1] != [rows[0][0]] or rows[1][1][0] != "1" or len(rows[1][1]) < 3:
        return lines
    if len(blocks) > 1:
        raise InputError(
            f"{path} has LAMMPS's g(r) at {len(blocks)} times: keep one, or use `ave running overwrite`"
        )
    if len(rows[1][1]) > 4:
        raise InputError(f"{path} has LAMMPS's g(r) of several pairs of types: give one")
    header = " ".join(["row", "r", "g", "coordination"][: len(rows[1][1])])
    return [*[""] * blocks[0], header, *lines[blocks[0] + 1 :]]

"""Radial distribution functions from elsewhere: two columns, r and g(r), with or without a header."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.files.text import read_table
from warmdense.units import BOHR_ANGSTROM

R_UNITS = ("a", "bohr", "angstrom")
MAX_ROWS = 1_000_000
# The unit that each name of the first column gives. A bare "A" could be the angstrom or the ion sphere.
_RADII = {
    "r": None,
    "r_a": None,
    "distance": None,
    "r_over_a": "a",
    "r_bohr": "bohr",
    "r_angstrom": "angstrom",
}
_VALUES = ("g", "g(r)", "g_ii", "g_ii(r)", "rdf")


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
    table = read_table(path, tuple(_RADII), _VALUES, headerless=True, max_rows=MAX_ROWS)
    name = str(table.find(*_RADII))
    if unit and _RADII[name] not in (None, unit):
        raise InputError(f"{path} has the column {name}, but the unit of r is given as {unit}")
    r, g = table.numbers(name), table.numbers(str(table.find(*_VALUES)))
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
    return Curve(r, g, unit or _RADII[name])

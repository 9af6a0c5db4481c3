"""A potential as a file for LAMMPS's `pair_style table`.

LAMMPS does not use the rows as they are. It splines them in r, samples that at as many even steps in r^2, and
splines again. Those steps are widest where the wall is steepest, and a spline that misses the wall rings far
into the well. So both splines are made here first, and a table that they would spoil is not written.
"""

import re
from pathlib import Path

import numpy as np
from scipy.constants import calorie, kilo
from scipy.interpolate import CubicSpline

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.files.atomic import write_text
from warmdense.pair.notation import as_text
from warmdense.pair.potential import Potential
from warmdense.pair.properties import error_scale
from warmdense.units import AVOGADRO, BOLTZMANN_J_K, EV_K

MIN_ROWS, USUAL_ROWS, MAX_ROWS = 100, 10_000, 1_000_000
TOLERANCE = 1e-4
_ROUND_ROWS = [digit * 10**power for power in range(2, 6) for digit in (1, 2, 5)] + [MAX_ROWS]
_SECANT = 0.1  # of a step in r^2: over this LAMMPS takes the force's slope at each end
_LEFT_AT_CUTOFF = 1e-3  # of the depth

# One kelvin in the energy unit of each LAMMPS unit style. Both measure distance in angstrom.
_KELVIN = {"metal": ("eV", 1 / EV_K), "real": ("kcal/mol", BOLTZMANN_J_K * AVOGADRO / (kilo * calorie))}


def default_cutoff(potential: Potential) -> float:
    """5 sigma, or further if a wide well, as of a chemical bond, has not died away there."""
    r = np.geomspace(5 * potential.well.sigma_angstrom, 100 * potential.r_m_angstrom, 1000)
    return round(float(r[np.argmax(potential.energy(r) > -_LEFT_AT_CUTOFF * potential.well.depth_K)]), 1)


def write_table(
    potential: Potential,
    path: str | Path,
    inner: float,
    cutoff: float,
    rows: int | None,
    units: str,
    keyword: str,
) -> str:
    """Tabulate V, unshifted, and the force at even steps in angstrom. Returns the commands that load it."""
    if units not in _KELVIN:
        raise InputError(f"the LAMMPS units must be {' or '.join(_KELVIN)}, not {units!r}")
    if not re.fullmatch(r"[A-Za-z0-9_.+-]{1,60}", keyword):
        raise InputError(f"the keyword must be one word of up to 60 letters, digits or _.+-, not {keyword!r}")
    if rows is not None and not MIN_ROWS <= rows <= MAX_ROWS:
        raise InputError(f"a table has from {MIN_ROWS} to {MAX_ROWS:,} rows, not {rows}")
    if not 0 < inner < cutoff < np.inf:
        raise InputError(f"the inner distance, {inner:g}, must be positive and below the cutoff, {cutoff:g}")
    enough = _enough_rows(potential, inner, cutoff, rows or USUAL_ROWS)
    if rows not in (None, enough):
        raise InputError(
            f"with {rows} rows LAMMPS's splines would miss the formula by more than {100 * TOLERANCE:g} %: "
            f"ask for {enough} rows, a larger inner distance or a shorter cutoff"
        )
    unit, kelvin = _KELVIN[units]
    r = np.linspace(inner, cutoff, enough)
    columns = np.column_stack([r, kelvin * potential.energy(r), kelvin * potential.force(r)]).tolist()
    style = f"pair_style table spline {enough}"
    lines = [
        f"# UNITS: {units}",
        f"# Columns: index, r (angstrom), V ({unit}), -dV/dr ({unit}/angstrom). From warmdense, with V in K:",
        *(f"#   {line}" for line in as_text(potential).splitlines()),
        f"# {style}",
        f"# pair_coeff * * FILE {keyword}",
        "",
        keyword,
        f"N {enough} R {float(inner)!r} {float(cutoff)!r}",
        "",
        *(f"{n} {at:.15g} {energy:.15g} {force:.15g}" for n, (at, energy, force) in enumerate(columns, 1)),
    ]
    write_text(path, "\n".join(lines) + "\n")
    return f'units {units}\n{style}\npair_coeff * * "{path}" {keyword}'


def as_interpolated(
    potential: Potential, inner: float, cutoff: float, rows: int, r: Floats
) -> tuple[Floats, Floats]:
    """The energy and the force that `pair_style table spline ROWS` gives at r."""
    listed = np.linspace(inner, cutoff, rows)
    forces = potential.force(listed)
    energy = _clamped(listed, potential.energy(listed), -forces[[0, -1]])
    force = _clamped(listed, forces, np.gradient(forces, listed)[[0, -1]])

    squares, step = np.linspace(inner**2, cutoff**2, rows, retstep=True)
    knots, inwards = np.sqrt(squares), _SECANT * step * np.array([1, -1])
    ends, beside = knots[[0, -1]], np.sqrt(squares[[0, -1]] + inwards)
    return (
        _clamped(squares, energy(knots), -force(ends) / (2 * ends))(r**2),
        r
        * _clamped(squares, force(knots) / knots, (force(beside) / beside - force(ends) / ends) / inwards)(
            r**2
        ),
    )


def _clamped(x: Floats, y: Floats, slopes: Floats) -> CubicSpline:
    return CubicSpline(x, y, bc_type=((1, slopes[0]), (1, slopes[1])))


def _enough_rows(potential: Potential, inner: float, cutoff: float, fewest: int) -> int:
    """`fewest`, or the next round number with which LAMMPS meets the tolerance. Errors are scaled as in E."""
    depth, r_min = potential.well.depth_K, potential.well.r_min_angstrom
    # Distances that crowd towards the inner end, where the error is largest, and span the rest.
    r = np.r_[inner * (1 + np.geomspace(1e-7, 1, 2000)), np.geomspace(inner, cutoff, 4000)].clip(max=cutoff)
    exact = np.array([potential.energy(r), potential.force(r)])
    allowed = TOLERANCE * np.array([error_scale(exact[0], depth), error_scale(exact[1], depth / r_min)])
    for rows in (fewest, *(each for each in _ROUND_ROWS if each > fewest)):
        if np.all(np.abs(as_interpolated(potential, inner, cutoff, rows, r) - exact) <= allowed):
            return rows
    raise InputError(
        f"from {inner:g} to {cutoff:g} angstrom LAMMPS's splines would miss the formula even with "
        f"{MAX_ROWS:,} rows: ask for a larger inner distance or a shorter cutoff"
    )

"""The first-principles states that the model learns from and is scored on, beside their average atoms."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from warmdense.arrays import Columns, Floats, Ints
from warmdense.datasets.fpeos import read_fpeos
from warmdense.datasets.points import DENSITIES, NAMES, TEMPERATURES, points_of
from warmdense.datasets.pressures import read_pressures
from warmdense.eos import intervals
from warmdense.eos.correction import Estimate
from warmdense.eos.features import describe
from warmdense.errors import InputError
from warmdense.files.stored import load_netcdf
from warmdense.files.text import read_table
from warmdense.units import ATOMIC_PRESSURE_GPA

_STATE = ("density_g_cc", "temperature_eV")


def load_columns(path: str | Path, kind: str) -> Columns:
    return {str(name): values.to_numpy() for name, values in load_netcdf(path, kind).items()}


def read_reference(
    atoms: Columns,
    pressures: str | Path,
    energies: Iterable[str | Path] = (),
    folds: str | Path | None = None,
) -> Columns:
    """`atoms`, solved at the rows of `pressures`, with true_pressure_GPa, true_energy_Ha and paper_fold.

    An energy is NaN where no FPEOS table in `energies` has it, and a fold 0 where the paper lacks the state.
    """
    states = read_pressures(pressures)
    energy, fold = np.full(len(states["element"]), np.nan), np.zeros(len(states["element"]), dtype=int)
    for table in map(read_fpeos, energies):
        symbols = np.full(len(table.columns["energy_Ha"]), table.material)
        rows, theirs = _same_states(states, {**table.columns, "element": symbols})
        energy[rows] = table.columns["energy_Ha"][theirs]
    if folds:
        text = read_table(folds, NAMES, DENSITIES, TEMPERATURES, "cv_fold")
        points = points_of(text)
        paper = {"element": points.names, **{name: getattr(points, name) for name in _STATE}}
        theirs, rows = _same_states(paper, states)
        if len(set(rows)) < len(text):
            raise InputError(f"{folds} has states that {pressures} lacks")
        fold[rows] = text.numbers("cv_fold")[theirs]
    return {
        **atoms,
        "true_pressure_GPa": states["pressure_GPa"],
        "true_energy_Ha": energy,
        "paper_fold": fold,
    }


def _same_states(ours: Columns, theirs: Columns) -> tuple[Ints, Ints]:
    """Our rows that they have too, to within rounding, and theirs."""
    gap = sum(np.abs(np.log(ours[name][:, None] / theirs[name])) for name in _STATE)
    gap = np.where(ours["element"][:, None] == theirs["element"], gap, np.inf)
    rows = np.flatnonzero(gap.min(axis=1) < 1e-3)
    return rows, gap[rows].argmin(axis=1)


def pressure_times_volume(reference: Columns) -> Floats:
    return (
        reference["true_pressure_GPa"] / ATOMIC_PRESSURE_GPA * 4 * np.pi / 3 * reference["radius_bohr"] ** 3
    )


def energy_unit(reference: Columns) -> Floats:
    """1.5 P V + 0.05 Ha, against which an energy's error is measured: the energy itself passes through 0."""
    return 1.5 * pressure_times_volume(reference) + 0.05


def errors_and_signs(reference: Columns, held_out: Columns) -> tuple[Floats, Floats]:
    """The errors of held-out predictions in ln P and in E, and the signs that foretold them."""
    estimate = Estimate(*(held_out[name] for name in Estimate._fields))
    truth = np.log(pressure_times_volume(reference)), reference["true_energy_Ha"]
    return np.subtract(estimate[:2], truth), intervals.signs(describe(reference)[1], estimate)

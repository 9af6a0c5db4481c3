"""The first-principles states that the correction learns from and is scored on."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from warmdense.arrays import Columns, Ints
from warmdense.datasets.fpeos import read_fpeos
from warmdense.datasets.points import DENSITIES, NAMES, TEMPERATURES, points_of
from warmdense.datasets.pressures import read_pressures
from warmdense.errors import InputError
from warmdense.files.text import read_table

_STATE = ("density_g_cc", "temperature_eV")


def read_reference(
    pressures: str | Path,
    schroedinger: Columns,
    dirac: Columns,
    energies: Iterable[str | Path] = (),
    folds: str | Path | None = None,
) -> Columns:
    """The states of `pressures`, with pressure_GPa, energy_Ha, atom_pressure_GPa and paper_fold.

    The tables are not relativistic, so each value gains the difference between the two average atoms at its
    state. An energy is NaN where no FPEOS table in `energies` has it, and a fold 0 where the paper lacks the
    state.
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
        **{name: states[name] for name in ("element", *_STATE)},
        "pressure_GPa": states["pressure_GPa"] + dirac["P_fd_GPa"] - schroedinger["P_fd_GPa"],
        "energy_Ha": energy + dirac["energy_Ha"] - schroedinger["energy_Ha"],
        "atom_pressure_GPa": dirac["P_fd_GPa"] + dirac["P_ion_GPa"],
        "paper_fold": fold,
    }


def _same_states(ours: Columns, theirs: Columns) -> tuple[Ints, Ints]:
    """Our rows that they have too, to within rounding, and theirs."""
    gap = sum(np.abs(np.log(ours[name][:, None] / theirs[name])) for name in _STATE)
    gap = np.where(ours["element"][:, None] == theirs["element"], gap, np.inf)
    rows = np.flatnonzero(gap.min(axis=1) < 1e-3)
    return rows, gap[rows].argmin(axis=1)

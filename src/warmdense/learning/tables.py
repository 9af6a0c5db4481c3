"""A table of pressures made ready for learning, and its netCDF file."""

from pathlib import Path

import numpy as np

from warmdense.arrays import Columns
from warmdense.datasets.pressures import read_pressures
from warmdense.errors import InputError
from warmdense.files.columns import load_columns, save_columns
from warmdense.learning.features import candidates
from warmdense.learning.folds import require_rows, stratified_folds

KIND = "learning table"


def read_reference(path: str | Path, only_in_paper: bool = False) -> Columns:
    """States, their pressures, the features that need no average atom, and cv_fold if the file has it."""
    given = read_pressures(path, "cv_fold", "in_paper")
    if only_in_paper:
        if "in_paper" not in given:
            raise InputError(f"{path} has no column in_paper to mark the points of Callow et al.")
        given = {name: values[given["in_paper"] == 1] for name, values in given.items()}
    if (bad := np.flatnonzero(given["pressure_GPa"] <= 0)).size:
        state = "{} at {:g} g/cc and {:g} eV".format(*(values[bad[0]] for values in given.values()))
        raise InputError(f"{path}: the pressure of {state} must be positive, as its logarithm is learned")
    table = {name: given[name] for name in ("element", "pressure_GPa", "cv_fold") if name in given}
    return table | candidates({name: given[name] for name in ("element", "density_g_cc", "temperature_eV")})


def with_folds(table: Columns, outer: int, inner: int, seed: int) -> Columns:
    """The table with each row's outer `fold`: its own cv_fold, or else a stratified draw."""
    require_rows(len(table["pressure_GPa"]), outer, inner)
    if "cv_fold" not in table:
        return table | {"fold": stratified_folds(table["pressure_GPa"], outer, np.random.default_rng(seed))}
    folds, counts = np.unique(table["cv_fold"], return_counts=True)
    if not np.array_equal(folds, np.arange(1, outer + 1)):
        raise InputError(f"cv_fold must hold each of 1 to {outer} (learning.outer_folds), and nothing else")
    if counts.sum() - counts.max() < inner:
        raise InputError(f"cv_fold must leave at least {inner} rows outside each fold")
    return table | {"fold": table["cv_fold"].astype(np.int64)}


def save_table(table: Columns, path: str | Path) -> None:
    save_columns(table, path, KIND)


def load_table(path: str | Path, kind: str = KIND) -> Columns:
    return load_columns(path, kind)

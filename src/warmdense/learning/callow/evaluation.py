"""Scoring the average atom and the networks: the numbers in the tables of Callow et al."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.learning.callow.published import Cells
from warmdense.learning.ensemble import Ensemble
from warmdense.learning.features import DROPPED, FEATURES, magnitudes, rank
from warmdense.learning.metrics import METRICS, scores
from warmdense.units import ATOMIC_PRESSURE_GPA

HOT_EV = 10.0
RAW = ("fd", "st_rr", "st_rr_atomec", "st_tr", "st_tr_atomec", "vir_T", "vir_K12", "id")
LEARNED = ("nn_aa", "nn_no_aa")


def held_out_pressure(table: Columns, ensembles: Sequence[Ensemble]) -> Floats:
    """Each row's pressure from the ensemble of its fold, the one that never saw it (step 7)."""
    pressure = np.full(len(table["fold"]), np.nan)
    for fold, ensemble in enumerate(ensembles, start=1):
        held = table["fold"] == fold
        pressure[held] = ensemble.pressure_GPa({name: table[name][held] for name in ensemble.features})
    return pressure


def atomec_stress_pressures(table: Columns) -> Columns:
    """The stress-tensor pressures with the extra term n(R) |v_xc(R)| that the paper's tables hold.

    atoMEC measures its eigenvalues and its potential from different zeros. At the edge of a neutral
    sphere the potential is v_xc alone.
    """
    extra = table["edge_density_bohr3"] * np.abs(table["edge_potential_Ha"]) * ATOMIC_PRESSURE_GPA
    return {
        "total_st_rr_atomec_GPa": table["total_st_rr_GPa"] + extra,
        "total_st_tr_atomec_GPa": table["total_st_tr_GPa"] + extra / 3,
    }


def correlations(table: Columns) -> Cells:
    """Table 2: Kendall's tau of each candidate feature, on the first fold's training rows."""
    features = magnitudes(table, FEATURES["aa"] + FEATURES["no_aa"]) | {name: table[name] for name in DROPPED}
    rows = table["fold"] != 1
    taus = rank({name: values[rows] for name, values in features.items()}, table["pressure_GPa"][rows])
    return {(name, "tau"): (tau, np.nan) for name, tau in taus.items()}


def subset_errors(best_trials: Sequence[Mapping[str, Any]]) -> Columns:
    """The number of features and the inner cross-validated errors of each subset's best trial."""
    errors = {metric: np.array([trial[metric] for trial in best_trials]) for metric in ("MAPE", "MALE")}
    return {"features": np.array([len(trial["features"]) for trial in best_trials]), **errors}


def errors_by_feature_count(subsets: Columns) -> Cells:
    """Table 3."""
    return {
        (str(count), metric): (subsets[metric][subsets["features"] == count].mean(), np.nan)
        for count in np.unique(subsets["features"])
        for metric in ("MAPE", "MALE")
    }


def errors(table: Columns, names: Iterable[str], above_eV: float = 0.0, spread: bool = False) -> Cells:
    """The five metrics of each column total_<name>_GPa, over the rows that have one and are hot enough.

    With `spread`, each comes with its standard deviation over the folds.
    """
    cells = {}
    for name in names:
        reference, predicted = table["pressure_GPa"], table[f"total_{name}_GPa"]
        rows = (table["temperature_eV"] > above_eV) & ~np.isnan(predicted)
        if rows.any():
            whole = scores(reference[rows], predicted[rows])
            folds = [rows & (table["fold"] == n) for n in np.unique(table["fold"][rows])] if spread else []
            parts = [scores(reference[fold], predicted[fold]) for fold in folds]
            for metric in METRICS:
                deviation = float(np.std([part[metric] for part in parts])) if parts else np.nan
                cells[name, metric] = whole[metric], deviation
    return cells


def paper_tables(
    training: Columns, subsets: Columns, test: Columns | None, interpolated: Columns | None
) -> dict[int, Cells]:
    """The tables that the data allow, by their numbers in the paper."""
    tables = {
        2: correlations(training),
        3: errors_by_feature_count(subsets),
        5: errors(training, RAW),
        6: errors(training, RAW, HOT_EV),
        7: errors(training, (*LEARNED, "fd"), spread=True),
    }
    if test is not None:
        tables |= {8: errors(test, RAW + LEARNED), 9: errors(test, RAW + LEARNED, HOT_EV)}
    if interpolated is not None:
        direct = errors(interpolated, ("interpolation_restricted", "interpolation_full"), spread=True)
        tables[10] = direct | errors(training, ("nn_aa",), spread=True)
    return tables

"""One outer fold of the nested cross-validation, or the final model (Callow et al., steps 3 to 6 and 8)."""

from pathlib import Path

import numpy as np

from warmdense.arrays import Columns
from warmdense.learning.ensemble import Ensemble
from warmdense.learning.features import FEATURES, magnitudes, rank
from warmdense.learning.search import Search, Trial, best_of_each_subset, fit, run_search, take

FINAL = 0  # no row is in this fold, so its model is trained on all of them


def train_fold(
    table: Columns,
    network: str,
    fold: int,
    search: Search,
    seed: int,
    members: int = 3,
    averaged_fraction: float = 0.0,
    checkpoints: Path | None = None,
) -> tuple[Ensemble, list[Trial]]:
    """The ensemble for the rows of `fold`, which it never sees, and the trials that chose it.

    `table` holds fold, pressure_GPa and the columns of `features.candidates`; `network` is aa or no_aa.
    """
    table = take(table, table["fold"] != fold)
    features, pressure = magnitudes(table, FEATURES[network]), table["pressure_GPa"]
    trials = run_search(features, pressure, search, [seed, fold], checkpoints)
    networks = [
        fit(
            {name: features[name] for name in trial["features"]},
            pressure,
            [slice(None)],
            trial["hyper"],
            np.random.default_rng([seed, fold, 2, trial["subset"]]),
            averaged_fraction,
        )[0]
        for trial in best_of_each_subset(trials)[:members]
    ]
    bounded = ("atomic_number", "density_g_cc", "temperature_eV")
    limits = {name: [float(table[name].min()), float(table[name].max())] for name in bounded}
    return Ensemble(networks, rank(features, pressure), limits), trials

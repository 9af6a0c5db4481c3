"""The inner loop of Callow et al. (steps 3 and 4): random feature subsets, each tuned by Optuna.

Every random number descends from (seed, subset, trial), so a trial's result does not depend on the
process that ran it, on whether the search was interrupted, or on how many trials follow it.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import optuna
from tqdm import tqdm

from warmdense.arrays import Floats, Ints
from warmdense.files.atomic import write_text
from warmdense.files.provenance import code_hash
from warmdense.learning.ensemble import Network, Scaler
from warmdense.learning.fitting import Schedule, fit_layers
from warmdense.learning.folds import stratified_folds
from warmdense.learning.metrics import adjusted_ale, scores

# Its subset's number, its features, its hyper-parameters and its inner cross-validated scores.
Trial = dict[str, Any]


@dataclass(frozen=True)
class Search:
    """The size of a search, and its windows as (least, most). The defaults are the paper's (Table 4)."""

    feature_subsets: int = 20
    trials: int = 10
    inner_folds: int = 5
    features: Sequence[int] = (5, 13)
    hidden_layers: Sequence[int] = (1, 2)
    neurons: Sequence[int] = (20, 80)
    narrowing: Sequence[float] = (0.5, 1.0)
    epochs: Sequence[int] = (1000, 2000)
    batch: Sequence[int] = (20, 60)
    learning_rate: Sequence[float] = (1e-4, 1e-3)

    def suggest(self, trial: optuna.Trial) -> dict[str, Any]:
        for name in ("hidden_layers", "neurons", "epochs", "batch"):
            trial.suggest_int(name, *getattr(self, name))
        for name in ("narrowing", "learning_rate"):
            trial.suggest_float(name, *getattr(self, name))
        return trial.params


def fit(
    features: Mapping[str, Floats],
    pressure: Floats,
    row_sets: Sequence[Any],
    hyper: Mapping[str, Any],
    random: np.random.Generator,
    averaged_fraction: float = 0.0,
) -> list[Network]:
    """A network, with its scalers, from each set of rows. On log P the loss is the MALE, Eq. 45."""
    values = np.column_stack(list(features.values()))
    scalers, tables = [], []
    for rows in row_sets:
        inputs, output = Scaler.fit(values[rows]), Scaler.fit(pressure[rows, None])
        scalers.append((inputs, output))
        tables.append((inputs.scale(values[rows]), output.scale(pressure[rows])))
    widths = hyper["neurons"] * hyper["narrowing"] ** np.arange(hyper["hidden_layers"])
    hidden = [max(1, round(width)) for width in widths]
    recipe = Schedule(hidden, hyper["epochs"], hyper["batch"], hyper["learning_rate"], averaged_fraction)
    trained = zip(scalers, fit_layers(tables, recipe, random), strict=True)
    return [Network(tuple(features), inputs, output, layers) for (inputs, output), layers in trained]


def cross_validate(
    features: Mapping[str, Floats],
    pressure: Floats,
    folds: Ints,
    hyper: Mapping[str, Any],
    random: np.random.Generator,
) -> dict[str, float]:
    """The scores of held-out predictions over all the folds.

    The `objective` is the adMALE as printed (Eqs. 33 and 36). The signed one would reward errors below 1 GPa.
    """
    predicted = np.empty_like(pressure)
    held_out = folds == np.unique(folds)[:, None]
    for held, network in zip(held_out, fit(features, pressure, list(~held_out), hyper, random), strict=True):
        predicted[held] = network.pressure_GPa(take(features, held))
    objective = float(np.abs(adjusted_ale(pressure, predicted)).mean())
    return scores(pressure, predicted) | {"objective": objective}


def run_search(
    features: Mapping[str, Floats],
    pressure: Floats,
    search: Search,
    seed: Sequence[int],
    checkpoints: Path | None = None,
) -> list[Trial]:
    """Every trial of the search. Each is saved under `checkpoints` as it ends, and never trained again."""
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    path = checkpoints and checkpoints / f"{_fingerprint(features, pressure, search, seed)}.json"
    finished = json.loads(path.read_bytes()) if path and path.exists() else {}
    trials = []
    with tqdm(total=search.feature_subsets * search.trials, unit="trial", mininterval=5, delay=5) as progress:
        for subset in range(search.feature_subsets):
            random = np.random.default_rng([*seed, 1, subset])
            size = random.integers(search.features[0], search.features[1], endpoint=True)
            names = [list(features)[n] for n in np.sort(random.permutation(len(features))[:size])]
            chosen = {name: features[name] for name in names}
            study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=int(random.integers(2**32))))
            folds = stratified_folds(pressure, search.inner_folds, random)
            for number, stream in enumerate(random.spawn(search.trials)):
                trial, key = study.ask(), f"{subset}.{number}"
                hyper = search.suggest(trial)
                if key not in finished or finished[key]["hyper"] != hyper:
                    finished[key] = {"hyper": hyper, **cross_validate(chosen, pressure, folds, hyper, stream)}
                    if path:
                        write_text(path, json.dumps(finished))
                study.tell(trial, finished[key]["objective"])
                trials.append({"subset": subset, "features": names, **finished[key]})
                progress.update()
    return trials


def best_of_each_subset(trials: Sequence[Trial]) -> list[Trial]:
    """Each subset's trial of least adMALE (Eq. 37), the best subset first (Eqs. 38 to 40)."""
    best: dict[int, Trial] = {}
    for trial in sorted(trials, key=lambda trial: trial["objective"]):
        best.setdefault(trial["subset"], trial)
    return list(best.values())


def take(columns: Mapping[str, Any], rows: Any) -> dict[str, Any]:
    return {name: values[rows] for name, values in columns.items()}


def _fingerprint(
    features: Mapping[str, Floats], pressure: Floats, search: Search, seed: Sequence[int]
) -> str:
    """All that a trial depends on. The counts are left out, so a longer search builds on a shorter one."""
    windows = asdict(search) | {"feature_subsets": None, "trials": None}
    digest = hashlib.sha256(json.dumps([code_hash(Path(__file__)), windows, seed, list(features)]).encode())
    digest.update(np.column_stack([*features.values(), pressure]).tobytes())
    return digest.hexdigest()[:16]

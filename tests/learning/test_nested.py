from dataclasses import asdict, replace

import numpy as np
import pytest

from warmdense.learning import search as searching
from warmdense.learning.callow.evaluation import held_out_pressure
from warmdense.learning.metrics import scores
from warmdense.learning.nested import FINAL, train_fold


def scrambled(table, rows):
    pressure = table["pressure_GPa"].copy()
    pressure[rows] = 3 * np.random.default_rng(0).permutation(pressure[rows])
    return table | {"pressure_GPa": pressure}


@pytest.mark.parametrize("network", ["aa", "no_aa"])
def test_a_test_folds_pressures_do_not_reach_its_model(table, search, network):
    ensemble, trials = train_fold(table, network, 2, search, seed=1)
    blind, blind_trials = train_fold(scrambled(table, table["fold"] == 2), network, 2, search, seed=1)
    np.testing.assert_equal(asdict(blind), asdict(ensemble))  # weights, scalers, features, ranking, range
    assert blind_trials == trials

    spoiled, _ = train_fold(scrambled(table, table["fold"] == 1), network, 2, search, seed=1)
    assert spoiled.ranking != ensemble.ranking
    assert spoiled.members[0].output.mean != ensemble.members[0].output.mean


def test_a_test_folds_features_do_not_reach_its_model(table, search):
    moved = table | {"temperature_eV": table["temperature_eV"] * np.where(table["fold"] == 2, 1e3, 1)}
    first, second = (train_fold(each, "no_aa", 2, search, seed=1)[0] for each in (table, moved))
    np.testing.assert_equal(asdict(first), asdict(second))


def test_held_out_pressures_are_learned(table, search):
    search = replace(search, features=(5, 5), epochs=(1000, 2000))
    ensembles = [train_fold(table, "no_aa", fold, search, 1, averaged_fraction=0.05)[0] for fold in (1, 2, 3)]
    assert scores(table["pressure_GPa"], table["P_ion_GPa"])["MAPE"] > 40
    assert scores(table["pressure_GPa"], held_out_pressure(table, ensembles))["MAPE"] < 4


def test_the_ensemble_is_the_best_three_subsets(table, search):
    ensemble, trials = train_fold(table, "aa", FINAL, search, seed=1)
    least = {subset: min(t["objective"] for t in trials if t["subset"] == subset) for subset in range(4)}
    features = {trial["subset"]: tuple(trial["features"]) for trial in trials}
    assert [member.features for member in ensemble.members] == [
        features[n] for n in sorted(least, key=least.get)[:3]
    ]
    assert len(trials) == 8
    for trial in trials:
        assert 3 <= len(trial["features"]) <= 5
        assert all(
            getattr(search, name)[0] <= value <= getattr(search, name)[1]
            for name, value in trial["hyper"].items()
        )


def test_the_search_prefers_small_errors_below_1_GPa_too(table, search):
    _, trials = train_fold(table | {"pressure_GPa": table["pressure_GPa"] * 1e-12}, "no_aa", 1, search, 1)
    assert searching.best_of_each_subset(trials)[0]["MALE"] < np.median([trial["MALE"] for trial in trials])


def test_an_interrupted_search_resumes_to_the_same_result(table, search, tmp_path, monkeypatch):
    search = replace(search, feature_subsets=2, trials=12, epochs=(5, 10))  # Optuna adapts after 10 trials
    whole = train_fold(table, "no_aa", 1, search, seed=1)
    cross_validate, calls = searching.cross_validate, []

    def interrupted(*arguments):
        calls.append(1)
        if len(calls) == 12:
            raise KeyboardInterrupt
        return cross_validate(*arguments)

    monkeypatch.setattr(searching, "cross_validate", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train_fold(table, "no_aa", 1, search, seed=1, checkpoints=tmp_path)
    resumed = train_fold(table, "no_aa", 1, search, seed=1, checkpoints=tmp_path)
    assert len(calls) == 24 + 1  # only the interrupted trial ran twice
    assert resumed[1] == whole[1]
    np.testing.assert_equal(asdict(resumed[0]), asdict(whole[0]))


def test_checkpoints_serve_only_the_search_that_made_them(table, search, tmp_path):
    train_fold(table, "no_aa", 1, search, seed=1, checkpoints=tmp_path)
    for data, changed, seed in [
        (scrambled(table, table["fold"] == 2), search, 1),
        (table, replace(search, inner_folds=3), 1),
        (table, replace(search, feature_subsets=5, trials=3), 1),
        (table, search, 2),
    ]:
        kept = train_fold(data, "no_aa", 1, changed, seed, checkpoints=tmp_path)[1]
        assert kept == train_fold(data, "no_aa", 1, changed, seed)[1]
    assert len(list(tmp_path.iterdir())) == 4  # the longer search built on the first

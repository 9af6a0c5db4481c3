import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense.errors import InputError
from warmdense.learning.features import FEATURES, candidates, magnitudes, rank
from warmdense.learning.folds import stratified_folds
from warmdense.learning.tables import read_reference, with_folds


@given(st.integers(50, 500), st.integers(2, 7), st.integers(0, 99))
def test_folds_share_each_pressure_stratum_equally(count, folds, seed):
    random = np.random.default_rng(seed)
    pressure = random.lognormal(0, 5, count)
    by_pressure = stratified_folds(pressure, folds, random)[np.argsort(pressure)]
    for rows in (slice(None), *(np.arange(count) * 10 // count == stratum for stratum in range(10))):
        assert np.ptp(np.bincount(by_pressure[rows], minlength=folds + 1)[1:]) <= 1


def test_a_small_table_is_refused_with_the_rows_needed():
    with pytest.raises(InputError, match=r"has 62 rows.* at least 63"):
        with_folds({"pressure_GPa": np.arange(1.0, 63)}, 5, 5, 0)
    assert (with_folds({"pressure_GPa": np.arange(1.0, 64)}, 5, 5, 0)["fold"] != 1).sum() == 50


def test_a_table_may_bring_its_own_folds():
    table = {"pressure_GPa": np.arange(1.0, 61), "cv_fold": np.repeat([1.0, 2, 3], 20)}
    np.testing.assert_array_equal(with_folds(table, 3, 2, 0)["fold"], table["cv_fold"])
    with pytest.raises(InputError, match="each of 1 to 2"):
        with_folds(table, 2, 2, 0)


def test_a_pressure_with_no_logarithm_is_refused(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("element,density_g_cc,temperature_eV,pressure_GPa\nH,1,1,5\nAl,2.5,0.1,-3\n")
    with pytest.raises(InputError, match=r"Al at 2\.5 g/cc and 0\.1 eV must be positive"):
        read_reference(path)


def test_features_of_table_2():
    assert (len(FEATURES["aa"]), len(FEATURES["no_aa"])) == (14, 5)
    found = candidates({"element": ["H", "Al"], "density_g_cc": [0.5, 2.6], "temperature_eV": [2.0, 1.0]})
    assert found["P_ion_GPa"][0] == pytest.approx(95.71958, rel=1e-6)
    assert found["density_per_charge_g_cc"] == pytest.approx([0.5, 0.2])
    awkward = {"total_fd_GPa": np.array([-2.0, 0.0]), "mean_ionisation": np.array([0.0, 1e-200])}
    assert np.isfinite(np.log(list(magnitudes(awkward, awkward).values()))).all()


def test_ranking_is_by_the_size_of_kendalls_tau():
    features = {"flat": np.ones(4), "one swap": np.array([2, 1, 3, 4]), "falling": -np.arange(4)}
    assert list(rank(features, np.arange(4.0)).items()) == [
        ("falling", pytest.approx(1)),
        ("one swap", pytest.approx(4 / 6)),
        ("flat", 0),
    ]

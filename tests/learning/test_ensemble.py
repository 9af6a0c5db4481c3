import json
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from warmdense.atom.api import average_atom
from warmdense.errors import InputError, RangeError
from warmdense.learning.ensemble import Ensemble
from warmdense.learning.features import candidates
from warmdense.learning.nested import FINAL, train_fold
from warmdense.learning.predict import predict_pressure

# Two members on rho and T: one gives P = rho T through a pair of ReLU units, the other P = 10.
VERSION_1 = Path(__file__).parent / "ensemble_v1.json"


@pytest.mark.parametrize("name", ["ensemble.nc", "ensemble.json"])
def test_predicts_the_same_after_loading_with_no_training_library(table, search, tmp_path, name):
    ensemble, _ = train_fold(table, "no_aa", FINAL, search, seed=1)
    ensemble.save(tmp_path / name)
    np.testing.assert_equal(asdict(Ensemble.load(tmp_path / name)), asdict(ensemble))
    states = [table[name].tolist() for name in ("element", "density_g_cc", "temperature_eV")]
    program = (
        "import sys; from warmdense.learning.predict import predict_pressure;"
        f"print(predict_pressure('{name}', *{states})['pressure_GPa'].tolist());"
        "assert not {'jax', 'flax', 'optuna', 'numba'} & set(sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    np.testing.assert_allclose(json.loads(printed), ensemble.pressure_GPa(table), rtol=1e-12)


def test_solves_the_atoms_that_its_features_need(table, search):
    ensemble, _ = train_fold(table, "aa", FINAL, search, seed=1)
    found = predict_pressure(ensemble, ["H", "Xx", "He"], 2.0, 20.0, errors="mark")["pressure_GPa"]
    expected = ensemble.pressure_GPa(candidates(average_atom(["H", "He"], 2.0, 20.0)))
    np.testing.assert_allclose(found, [expected[0], np.nan, expected[1]])
    assert np.isnan(predict_pressure(ensemble, "Xx", 2.0, 20.0, errors="mark")["pressure_GPa"])


@pytest.mark.parametrize("name", ["ensemble.json", "my model"])
def test_opens_a_version_1_file(tmp_path, name):
    found = predict_pressure(shutil.copy(VERSION_1, tmp_path / name), "H", [[0.2], [4.0]], [2.0, 50.0])[
        "pressure_GPa"
    ]
    np.testing.assert_allclose(found, (np.outer([0.2, 4], [2, 50]) + 10) / 2)


@pytest.mark.parametrize(
    ("state", "cause"),
    [(("Fe", 1, 10), "atomic_number.*1 to 6"), (("H", 20, 10), "density"), (("H", 1, 0.5), "temperature")],
)
def test_refuses_a_state_outside_the_training_range(state, cause):
    with pytest.raises(RangeError, match=cause):
        predict_pressure(VERSION_1, *state)
    assert predict_pressure(VERSION_1, *state, extrapolate=True)["pressure_GPa"] > 0


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "cut.json").write_text(VERSION_1.read_text().replace('"layers"', '"lost"'))
    with pytest.raises(InputError, match=r"cut\.json is a damaged ensemble"):
        Ensemble.load(tmp_path / "cut.json")

import csv
import io
import subprocess
import sys

import numpy as np
import pytest

from warmdense import InputError, RangeError, equation_of_state
from warmdense.eos.elements import WEIGHTS
from warmdense.units import EV_K


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (("Fe", 8, 10), "Fe is outside .* H to Si"),
        (("FeO", 5, 10), "Fe is outside"),
        (("Al", 0.099, 10), "0.1 to 100 g/cc"),
        (("Al", 101, 10), "0.1 to 100 g/cc"),
        (("Al", 2.7, 0.03), "0.5 eV to 200 keV"),
        (("Al", 2.7, 3e5), "0.5 eV to 200 keV"),
        (("N", 10, 0.1), "1.5 to 3.8 g/cc at 0.086 eV"),
        (("CH2", 0.01, 10), "range of CH2"),
    ],
)
def test_a_state_past_the_range_is_refused_unless_asked_for(state, cause):
    with pytest.raises(RangeError, match=cause):
        equation_of_state(*state)
    assert equation_of_state(*state, model="fast", extrapolate=True)["extrapolated"]


@pytest.mark.parametrize("material", ["Li", "Si", "CH2", "DT"])
def test_the_corners_of_the_range_are_inside(material):
    state = equation_of_state(material, [[0.1], [100]], temperature_K=[0.5 * EV_K, 2e5 * EV_K])
    assert state["pressure_GPa"].shape == (2, 2)
    assert not state["extrapolated"].any()


@pytest.mark.parametrize("model", ["atom", "fast"])
def test_failed_rows_are_marked_and_the_others_kept(model):
    names, density = ["C", "Xx", "Fe", "C", "H", "C"], [3, 3, 3, -1, 3, 3]
    state = equation_of_state(names, density, 30, model=model, errors="mark")
    assert list(state["status"] == "ok") == [True, False, False, False, True, True]
    assert list(np.isfinite(state["pressure_GPa"])) == list(state["status"] == "ok")
    assert state["pressure_GPa"][5] == pytest.approx(
        equation_of_state("C", 3, 30, model=model)["pressure_GPa"]
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", ["atom", "fast"])
def test_an_absurd_state_fails_and_gives_no_number(model):
    state = equation_of_state("C", [1e300, 1], [1, 1e308], model=model, extrapolate=True, errors="mark")
    assert "ok" not in state["status"]
    assert np.isnan(state["pressure_high_GPa"]).all()


@pytest.mark.parametrize("model", ["atom", "fast"])
def test_no_states(model):
    assert equation_of_state("C", [], [], model=model)["pressure_GPa"].shape == (0,)


def test_an_unknown_model():
    with pytest.raises(InputError, match="atom, fast"):
        equation_of_state("C", 1, 1, model="quick")


def test_the_command_answers_a_points_file_in_order(command, tmp_path):
    points = tmp_path / "points.csv"
    points.write_text("material,density_g_cc,temperature_K\nSi,5,1e6\nFe,8,1e6\nCH2,1,1e6\n")
    status, out, error = command("eos", "--points", points, "--model", "fast")
    silicon, iron, plastic = csv.DictReader(io.StringIO(out))
    assert (status, iron["pressure_GPa"]) == (1, "")
    assert "1 of 3" in error and "--extrapolate" in iron["status"]
    expected = equation_of_state(["Si", "CH2"], [5, 1], temperature_K=1e6, model="fast")["pressure_GPa"]
    assert [float(silicon["pressure_GPa"]), float(plastic["pressure_GPa"])] == pytest.approx(expected)
    assert command("eos", "--points", points, "--model", "fast", "--extrapolate")[0] == 0


def test_the_command_refuses_in_one_line(command):
    status, out, error = command("eos", "Al", "--density", 2.7, "--temperature", "300K")
    assert (status, out, error.count("\n")) == (1, "", 1)


def test_predicting_loads_no_training_library():
    code = "import sys, warmdense; warmdense.equation_of_state('C', 1, 10); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jax", "flax", "optax", "xarray", "pandas"} & set(loaded)


def test_the_weights_are_small():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 5e6

import csv
import io
import subprocess
import sys

import numpy as np
import pytest

from warmdense import InputError, RangeError, equation_of_state
from warmdense.eos.elements import SHIPPED
from warmdense.units import EV_K


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (("Al", 9e-7, 10), "1e-06 to 10000 g/cc"),
        (("Au", 1.1e4, 10), "1e-06 to 10000 g/cc"),
        (("Al", 2.7, 3e5), "0 to 200000 eV"),
        (("C", 0.01, 0.3), "molecular vapour"),
    ],
)
def test_a_state_past_the_range_is_refused_unless_asked_for(state, cause):
    with pytest.raises(RangeError, match=cause):
        equation_of_state(*state)
    assert equation_of_state(*state, extrapolate=True)["extrapolated"]


@pytest.mark.parametrize("material", ["Pu", "PuO2"])
def test_nothing_past_uranium_is_answered(material):
    with pytest.raises(RangeError, match="uranium"):
        equation_of_state(material, 20, 10, extrapolate=True)


@pytest.mark.parametrize("material", ["Li", "Ar", "Fe", "U"])
def test_the_corners_of_the_range_are_inside(material):
    state = equation_of_state(material, [[1e-6], [1e4]], temperature_K=[0, 2e5 * EV_K])
    assert state["pressure_GPa"].shape == (2, 2)
    assert not state["extrapolated"].any()
    assert all(np.isfinite(values).all() for values in state.values() if values.dtype == float)


@pytest.mark.parametrize("model", ["atom", "fast"])
def test_failed_rows_are_marked_and_the_others_kept(model):
    names, density = ["C", "Xx", "Pu", "C", "H", "C"], [3, 3, 3, -1, 3, 3]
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
    with pytest.raises(InputError, match="fast, atom"):
        equation_of_state("C", 1, 1, model="quick")


def test_the_command_answers_a_points_file_in_order(command, tmp_path):
    points = tmp_path / "points.csv"
    points.write_text("material,density_g_cc,temperature_K\nSi,5,1e6\nFe,2e4,1e6\nCH2,1,1e6\n")
    status, out, error = command("eos", "--points", points, "--model", "fast")
    silicon, iron, plastic = csv.DictReader(io.StringIO(out))
    assert (status, iron["pressure_GPa"]) == (1, "")
    assert "1 of 3" in error and "--extrapolate" in iron["status"]
    expected = equation_of_state(["Si", "CH2"], [5, 1], temperature_K=1e6, model="fast")["pressure_GPa"]
    assert [float(silicon["pressure_GPa"]), float(plastic["pressure_GPa"])] == pytest.approx(expected)
    assert command("eos", "--points", points, "--model", "fast", "--extrapolate")[0] == 0


def test_the_command_refuses_in_one_line(command):
    status, out, error = command("eos", "Al", "--density", 2.7, "--temperature", "300keV")
    assert (status, out, error.count("\n")) == (1, "", 1)


def test_predicting_loads_no_training_library():
    code = "import sys, warmdense; warmdense.equation_of_state('C', 1, 10); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jax", "flax", "optax", "xarray", "pandas"} & set(loaded)


def test_the_package_stays_small():
    files = (file for file in SHIPPED.parents[2].rglob("*") if "__pycache__" not in file.parts)
    assert 5e6 < sum(file.stat().st_size for file in files) < 25e6


def test_the_user_chooses_between_tension_and_boiling(command):
    def stretched(*options):
        out = command("eos", "Al", "--density", 2.6, "--temperature", "298K", *options)[1]
        return next(csv.DictReader(io.StringIO(out)))

    assert 0 <= float(stretched()["pressure_GPa"]) < 1e-20 and stretched()["two_phase"] == "True"
    assert float(stretched("--two-phase", "loops")["pressure_GPa"]) == pytest.approx(-2.5, abs=0.3)
    with pytest.raises(InputError, match="maxwell, loops"):
        equation_of_state("Al", 1, 1, two_phase="tension")


@pytest.mark.parametrize(
    ("material", "density", "temperature"), [("Cu", 5, 60), ("C", 0.01, 20), ("CH", 2, 300)]
)
def test_fresh_atoms_confirm_the_stored_ones(material, density, temperature):
    fast, fresh = (
        equation_of_state(material, density, temperature, model=model) for model in ("fast", "atom")
    )
    assert 0 < abs(fresh["pressure_GPa"] / fast["pressure_GPa"] - 1) < 0.01


def test_a_fresh_atom_does_not_depend_on_the_other_states():
    alone = equation_of_state("He", 1, 30, model="atom")
    among = equation_of_state("He", [1, 1.5, 30], [30, 20, 30], model="atom")
    for name in ("pressure_GPa", "entropy_kB", "sound_speed_km_s"):
        assert among[name][0] == pytest.approx(alone[name], rel=1e-9)

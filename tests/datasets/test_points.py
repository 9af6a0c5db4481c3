import numpy as np
import pytest

from warmdense.datasets.points import read_points
from warmdense.datasets.pressures import read_pressures
from warmdense.errors import InputError
from warmdense.files.columns import save_columns
from warmdense.states import States
from warmdense.units import EV_K


def answer(points):
    states = States.of(points.names, points.density_g_cc, None, points.temperature["temperature_K"], "mark")
    columns = states.finish({"x": np.ones(len(points.names))})
    points.annotate(columns)
    return columns


def test_a_bad_row_is_marked_and_the_others_kept(tmp_path):
    (path := tmp_path / "p.csv").write_text(
        "material,density_g_cc,temperature_K\nAl,2.7,1e5\nAl,heavy,1e5\nAl,2,7,1e5\nAl,2.7\nH,1,2e4\n"
    )
    columns = answer(read_points(path))
    assert list(columns) == ["element", "density_g_cc", "temperature_K", "temperature_eV", "x", "status"]
    assert columns["status"].tolist() == [
        "ok",
        "density_g_cc 'heavy' is not a finite number",
        "the row has 4 cells for 3 columns (decimal commas?)",
        "temperature_K is empty",
        "ok",
    ]
    assert np.isfinite(columns["x"]).tolist() == [True, False, False, False, True]


@pytest.mark.parametrize("name", ["out.csv", "out.nc"])
def test_an_output_is_a_points_file(tmp_path, name):
    (path := tmp_path / "p.csv").write_text("element,density_g_cc,temperature_K\nAl,2.7,1e5\n")
    save_columns(answer(read_points(path)), tmp_path / name, "test")
    points = read_points(tmp_path / name)
    assert (points.names.tolist(), points.faults) == (["Al"], {})
    assert points.temperature_eV == pytest.approx([1e5 / EV_K])


def test_two_temperatures_must_agree(tmp_path):
    (path := tmp_path / "p.csv").write_text(
        "element,density_g_cc,temperature_K,temperature_eV\nH,1,11600,1\nH,1,300,1\n"
    )
    assert read_points(path).faults == {1: "temperature_K and temperature_eV disagree"}


def test_a_temperature_column_needs_its_unit(tmp_path):
    (path := tmp_path / "p.csv").write_text("element,density_g_cc,temperature\nH,1,5\n")
    with pytest.raises(InputError, match=r"has no column temperature_K or temperature_eV; .* any unit"):
        read_points(path)


def test_pressures_come_in_GPa_with_their_other_numbers(tmp_path):
    (path := tmp_path / "p.csv").write_text(
        "element,density_g_cc,temperature_eV,pressure_Mbar,In Paper,weight,note\n"
        "iron,8,5,2.5,1,,x\nH,1,1,1,0,2,y\n"
    )
    columns = read_pressures(path, "in_paper")
    assert columns["element"].tolist() == ["Fe", "H"]
    assert columns["pressure_GPa"].tolist() == [250, 100]
    assert (columns["in_paper"].tolist(), columns["weight"][1], "note" in columns) == ([1, 0], 2, False)


@pytest.mark.parametrize(
    ("row", "cause"), [("Xx,1,1,1", "unknown"), ("H,0,1,1", "density"), ("H,1,1,", "pres")]
)
def test_a_training_table_may_have_no_bad_row(tmp_path, row, cause):
    (path := tmp_path / "p.csv").write_text(
        f"element,density_g_cc,temperature_eV,pressure_GPa\nH,1,1,1\n{row}\n"
    )
    with pytest.raises(InputError, match=f"line 3: {cause}"):
        read_pressures(path)

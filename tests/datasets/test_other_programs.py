"""Files in the layouts that other programs write."""

from pathlib import Path

import pytest

from warmdense.datasets.pair_energies import read_pair_energies
from warmdense.datasets.points import read_points
from warmdense.datasets.pressures import read_pressures
from warmdense.datasets.rdf_curves import read_curve
from warmdense.errors import InputError

INPUTS = Path(__file__).with_name("inputs")
LAMMPS = (INPUTS / "gr_lammps_ave_time.rdf").read_text()


def test_pair_energies_under_a_title_and_a_rule():
    r, energy = read_pair_energies(INPUTS / "dimer_E_int_header.txt")
    assert (r[energy.argmin()], energy.min()) == pytest.approx((3.8, -0.283329 * 503.21953))


def test_points_in_keV():
    points = read_points(INPUTS / "kev.csv")
    assert (points.names.item(), points.density_g_cc.item(), points.temperature_eV.item()) == (
        "Al",
        2.7,
        1000,
    )


def test_two_headers_with_other_units():
    with pytest.raises(InputError, match=r"line 3: .*temperature_K' is a second header"):
        read_points(INPUTS / "two_headers.txt")


def test_the_layout_of_fpeos_as_points_and_as_a_training_table():
    points, table = read_points(INPUTS / "fpeos_layout_C.txt"), read_pressures(INPUTS / "fpeos_layout_C.txt")
    assert points.names.tolist() == table["element"].tolist() == ["C"] * 4
    assert points.temperature["temperature_K"].tolist() == [4e6, 8e6, 4e6, 8e6]
    assert table["pressure_GPa"].tolist() == [38400, 76800, 76800, 153600]


@pytest.mark.parametrize("name", ["gr_lammps_ave_time.rdf", "gr_quoted_comment_header.txt"])
def test_curves(name):
    curve = read_curve(INPUTS / name)
    assert (curve.peak_height, len(curve.r), curve.r[0]) == (pytest.approx(2.798, abs=5e-4), 80, 0.05)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((INPUTS / "gr_PCDAT").read_text(), "no r column"),
        (LAMMPS + LAMMPS.partition("c_gr[3]\n")[2], "at 2 times"),
        (LAMMPS.replace("1 0.05 0 0", "1 0.05 0 0 0 0"), "several pairs"),
        (LAMMPS.partition("5000 80\n")[2], "row number"),
        ("0,5,0,1\n1,5,1,7\n2,5,0,9\n3,5,1,1\n4,5,1,0\n", "row number"),
    ],
    ids=["VASP", "times", "pairs", "rows", "commas"],
)
def test_what_is_not_one_curve_is_refused(tmp_path, content, cause):
    (tmp_path / "g").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_curve(tmp_path / "g")

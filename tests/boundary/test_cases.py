import numpy as np
import pytest

from warmdense.boundary.cases import PUBLISHED, curve_files, read_cases
from warmdense.datasets.rdf_curves import read_curve
from warmdense.errors import InputError

R, G = [0.5, 1, 1.5, 2, 2.5, 3, 3.5], [0, 0.4, 1.45, 1.1, 0.9, 1.02, 1]


def write(path, r=R, g=G, header="", separator=", "):
    path.write_text(header + "".join(f"{x}{separator}{y}\n" for x, y in zip(r, g, strict=True)))
    return path


@pytest.mark.parametrize(
    ("saved", "unit"),
    [
        ({}, None),
        ({"separator": "    "}, None),
        ({"header": "r (bohr);g(r)\n", "separator": ";"}, "bohr"),
        ({"header": "r (A),g(r)\n"}, None),
        ({"r": R[::-1], "g": G[::-1]}, None),
    ],
)
def test_a_curve_as_it_is_saved(tmp_path, saved, unit):
    curve = read_curve(write(tmp_path / "g.csv", **saved))
    assert (curve.peak_height, curve.r.tolist(), curve.unit) == (1.45, R, unit)


@pytest.mark.parametrize(
    ("r", "g", "cause"),
    [
        (G, R, "turns back"),
        (R * 2, G * 2, "turns back"),
        (R, np.multiply(G, 5), "does not tend to 1"),
        (R, np.subtract(G, 1), "negative"),
        (R, [0, 0, 0, 0.2, 0.6, 1.1, 1.4], "still rising"),
        (R[:3], G[:3], "at least 5"),
    ],
)
def test_what_is_no_rdf_is_refused(tmp_path, r, g, cause):
    with pytest.raises(InputError, match=cause):
        read_curve(write(tmp_path / "g.csv", r, g))


def test_a_users_table_mixes_curves_and_heights(tmp_path):
    table = tmp_path / "cases.csv"
    table.write_text(
        "element,density_g_cc,temperature_K,peak_height,file,r_unit\nal,2.7,1e4,1.7,,\nH,2.697,3000,,g.csv,bohr\n"
    )
    cases = read_cases(table, [write(tmp_path / name) for name in curve_files(table)])
    assert cases["element"].tolist() == ["Al", "H"]
    assert cases["reference_peak_height"].tolist() == [1.7, 1.45]
    assert cases["r_over_a"][1] == pytest.approx(R, rel=1e-3)  # a is one bohr here
    table.write_text("element,density_g_cc,temperature_K,peak_height\nAl,2.7,1e4,1.7\nAl,2.7,2e4,\n")
    with pytest.raises(InputError, match="line 3: give a file"):
        read_cases(table)


def test_the_published_curves_give_the_shipped_heights(data_dir):
    read = read_cases(PUBLISHED, [data_dir / "rdf/curves" / name for name in curve_files(PUBLISHED)])
    assert read["reference_peak_height"] == pytest.approx(
        read_cases(PUBLISHED)["reference_peak_height"], abs=6e-5
    )

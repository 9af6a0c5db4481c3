import numpy as np
import pytest

from warmdense.pair.api import load_pair
from warmdense.units import BOHR_ANGSTROM, HARTREE_K


@pytest.mark.parametrize(
    ("header", "angstrom", "kelvin"),
    [
        ("r_angstrom,V_K", 1, 1),
        ("r_bohr,V_hartree", BOHR_ANGSTROM, HARTREE_K),
        ("r (nm),V (kJ/mol)", 10, 120.27235504273),
        ("R / Å,E / cm⁻¹", 1, 1.4387768775039),
    ],
)
def test_every_unit_gives_the_same_fit(argon, argon_points, command, tmp_path, header, angstrom, kelvin):
    rows = "".join(f"{r / angstrom:.12g},{v / kelvin:.12g}\n" for r, v in zip(*argon_points, strict=True))
    (tmp_path / "in.csv").write_text(f"{header}\n{rows}", encoding="utf-8")
    status, out, _ = command(
        "pair", "fit", tmp_path / "in.csv", "--rounds", 100, "--out", tmp_path / "f.json"
    )
    assert status == 0
    assert argon.formula in out
    assert load_pair(tmp_path / "f.json") == argon


def test_evaluate_keeps_the_order_of_its_points(argon, fit_file, command, tmp_path):
    (tmp_path / "r.csv").write_text("r_nm\n0.5\n0.3\n0.5\n")
    _, out, _ = command(
        "pair", "evaluate", fit_file, "--points", tmp_path / "r.csv", "--forces", "--parameters", 4
    )
    header, *rows = out.splitlines()
    r, member = np.array([5.0, 3, 5]), argon.with_parameters(4)
    assert header == "r_angstrom,V_K,force_K_angstrom"
    assert (
        pytest.approx(np.array([r, member.energy(r), member.force(r)])) == np.loadtxt(rows, delimiter=",").T
    )


def test_virial_and_show(argon, fit_file, command):
    _, out, _ = command("pair", "virial", fit_file, "--temperature", "298.15K")
    assert float(out.split(",")[-1]) == pytest.approx(-15.55, abs=0.4)  # CoolProp's equation of state
    assert command("pair", "show", fit_file, "--latex")[1].strip() == argon.latex


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fit bare.csv", "no column r_angstrom"),
        ("fit fit.json --out fit.json", "also the input"),
        ("evaluate fit.json --points r.csv --out r.csv", "also the input"),
        ("evaluate fit.json --points r.csv", "line 3: a distance must be positive"),
        ("table fit.json --out fit.json", "also the input"),
        ("table fit.json --out t --cutoff 1", "below the cutoff"),
        ("table fit.json --out t --keyword a#b", "keyword"),
        ("table fit.json --out t --rows 1000000000", "rows"),
        ("table fit.json --out t --rows 100", "LAMMPS's splines would miss"),
        ("fit r.csv --zero 3", "needs one of the units"),
        ("show fit.json --parameters 9", "no formula with 9"),
        ("show r.csv", "JSON"),
        ("virial fit.json --temperature 300", "units"),
        ("virial fit.json --temperature 0.01K", "too low"),
    ],
)
def test_errors_are_one_line_and_nothing_is_lost(fit_file, command, monkeypatch, tmp_path, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bare.csv").write_text("r,V\n3,1\n")
    (tmp_path / "r.csv").write_text("r_angstrom\n3\n0\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, _, error = command("pair", *arguments.split())
    assert (status, error.count("\n")) == (1, 1)
    assert cause in error
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

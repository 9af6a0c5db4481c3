"""Energies whose zero is not that of the separate atoms."""

from pathlib import Path

import numpy as np
import pytest

from warmdense.errors import InputError
from warmdense.pair.api import fit_pair, load_pair
from warmdense.pair.references import REFERENCES
from warmdense.units import HARTREE_K

POINTS = Path(__file__).with_name("points")
ARGON = REFERENCES["Ar"]


@pytest.fixture
def fitted(command, tmp_path):
    def fit(name, *options):
        path = tmp_path / "fit.json"
        status, out, error = command("pair", "fit", POINTS / name, "--rounds", 100, "--out", path, *options)
        assert status == 0, error
        return load_pair(path), out

    return fit


def test_total_energies_give_the_well_of_the_interaction(fitted):
    fit, out = fitted("h2_total_energy.csv")
    assert fit.well.depth_K == pytest.approx(55_100, rel=3e-3)
    assert fit.zero_K == pytest.approx(-HARTREE_K, abs=100) and "zero of energy" in out


def test_a_zero_that_is_given_is_used_and_one_that_is_right_is_kept(fitted):
    given, _ = fitted("h2_total_energy.csv", "--zero=-1hartree")
    kept, out = fitted("h2_interaction_energy.csv")
    assert given.zero_K == pytest.approx(-HARTREE_K, rel=1e-9)
    assert kept.zero_K == 0 and "zero of energy" not in out
    assert given.well == pytest.approx(kept.well, rel=1e-4)


def test_a_scan_zeroed_at_its_last_point_keeps_its_c6(fitted):
    fit, _ = fitted("lj_zero_at_last_point.csv")
    assert (fit.parameters, fit.reaches_tail) == (2, True)
    assert (fit.c6_K_angstrom6, fit.zero_K) == pytest.approx((741_500, 2.81195), rel=1e-4)


@pytest.mark.parametrize("zero", [-1054.2 * HARTREE_K, ARGON.well.depth_K])
def test_large_totals_keep_their_digits_and_the_minimum_may_be_the_zero(argon_points, zero):
    r, v = argon_points
    fit = fit_pair(r, v + zero, rounds=100)
    assert fit.zero_K == pytest.approx(zero, abs=0.02) and fit.error_percent < 0.2
    assert fit.well == pytest.approx(ARGON.well, rel=1e-3)


def test_a_small_shift_is_refused_with_both_meanings():
    r = np.linspace(3, 8, 12)
    v = 480 * ((3.4 / r) ** 12 - (3.4 / r) ** 6) - 5
    with pytest.raises(InputError, match=r"zero of energy is in doubt.*tend to -(5|4\.9).*tend to 0"):
        fit_pair(r, v)
    assert fit_pair(r, v, zero_K=-5, rounds=30).well.depth_K == pytest.approx(120)


def test_formulas_that_agree_on_few_points_do_not_overrule_their_zero():
    """Those of four parameters all tend to 1 % of the depth."""
    r = np.geomspace(1.69, 5.28, 7)
    y = 2.3 * (r - 2.6) / 1.6
    v = 9000 * (np.expm1(-y) ** 2 + 0.08 * y**3 * np.exp(-2 * y) * (1 + 0.4 * y) - 1)
    assert fit_pair(r, v, rounds=30).zero_K == 0


@pytest.mark.parametrize(("r", "shift"), [([3, 3.4, 3.8, 4.5, 5.5, 7], -3e8), ([2.4, 3.1, 3.8, 5], 70)])
def test_a_zero_that_few_points_cannot_fix_is_refused(r, shift):
    r = np.array(r)
    with pytest.raises(InputError, match="zero of energy is not 0"):
        fit_pair(r, ARGON.energy(r) + shift)


@pytest.mark.parametrize(
    ("first", "last", "energy"),
    [
        (3.1, 5, ARGON.energy),
        (3, 7, lambda r: ARGON.energy(r) + np.random.default_rng(0).normal(size=len(r))),
        (2.4, 8, lambda r: 500 * (3 / r) ** 12 - 1500 * (3 / r) ** 4),
    ],
    ids=["short", "noisy", "ion and atom"],
)
def test_a_right_zero_is_not_doubted(first, last, energy):
    r = np.linspace(first, last, 25)
    assert fit_pair(r, energy(r), 3, rounds=5).zero_K == 0

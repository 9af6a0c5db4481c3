"""The accuracy of the search, with a part of its default work."""

import csv

import numpy as np
import pytest

from warmdense.errors import ConvergenceError, InputError
from warmdense.pair.api import fit_pair
from warmdense.pair.guide import Guide
from warmdense.pair.properties import error_percent, error_scale
from warmdense.pair.references import REFERENCES
from warmdense.pair.safety import fault


@pytest.mark.parametrize("gas", REFERENCES)
def test_accuracy_on_the_grid(gas):
    reference = REFERENCES[gas]
    r, v = reference.grid()
    fit = fit_pair(r, v, 7, rounds=150)
    assert error_percent(fit.with_parameters(4).energy(r), v, reference.well.depth_K) < 1
    assert error_percent(fit.energy(r), v, reference.well.depth_K) < 0.03
    assert fit.well == pytest.approx(reference.well, rel=3e-4)
    assert [fault(member) for member in fit.front] == [None] * 6


@pytest.mark.parametrize(
    ("gas", "saap"), [("He", 5.39), ("Ne", 0.30), ("Ar", 0.76), ("Kr", 0.37), ("Xe", 0.33)]
)
def test_accuracy_on_the_ab_initio_points(gas, saap, ab_initio, data_dir):
    reference = REFERENCES[gas]
    r, v = ab_initio[gas]
    fit = fit_pair(r, v, 6, rounds=600)
    assert error_percent(fit.energy(r), v, reference.well.depth_K) < saap / 2
    assert fit.c6_K_angstrom6 == pytest.approx(reference.c6, rel=0.1)
    with (data_dir / "pair/B_coolprop.csv").open() as stream:
        temperature = [float(row["T_K"]) for row in csv.DictReader(stream) if row["gas"] == gas]
    assert fit.second_virial(temperature) == pytest.approx(
        reference.second_virial(temperature), abs=1, rel=0.01
    )


def test_lennard_jones_is_found_with_two_parameters():
    r = np.linspace(2.8, 9, 20)
    fit = fit_pair(r, 480 * ((3.4 / r) ** 12 - (3.4 / r) ** 6), rounds=30)
    assert fit.parameters == 2
    assert (*fit.well, fit.c6_K_angstrom6) == pytest.approx(
        (3.4, 3.4 * 2 ** (1 / 6), 120, 480 * 3.4**6), rel=1e-7
    )


@pytest.mark.parametrize(("points", "noise", "allowed"), [(11, 0, 0.1), (40, 0.01, 1.0), (1000, 0.01, 0.3)])
def test_morse_between_sparse_or_noisy_points(points, noise, allowed):
    def morse(r):
        return 5e4 * ((1 - np.exp(-2.6 * (r - 1.2))) ** 2 - 1)

    r, between = np.geomspace(0.7, 4, points), np.geomspace(0.7, 4, 333)
    v = morse(r) + noise * error_scale(morse(r), 5e4) * np.random.default_rng(0).normal(size=points)
    fit = fit_pair(r, v, rounds=200)
    assert error_percent(fit.energy(between), morse(between), 5e4) < allowed
    assert fault(fit) is None


def test_the_front_falls_and_leaving_out_costs(argon):
    assert [member.parameters for member in argon.front] == [2, 3, 4, 5, 6]
    assert np.all(np.diff([member.error_percent for member in argon.front]) < 0)
    assert all(member.leave_one_out_percent > member.error_percent for member in argon.front)


def test_leave_one_out_of_a_linear_form_is_the_press_formula(argon, argon_points):
    (r, v), fit = argon_points, argon.with_parameters(2)
    scale = error_scale(v, -v.min())
    design = np.column_stack([r ** (term.x_power - 6.0) / scale for term in fit.terms])
    leverage = (np.linalg.qr(design)[0] ** 2).sum(axis=1)
    press = 100 * np.sqrt(np.mean(((fit.energy(r) - v) / scale / (1 - leverage)) ** 2))
    assert fit.leave_one_out_percent == pytest.approx(press, rel=1e-5)


def test_a_seed_gives_one_result_in_any_order_and_with_exact_repeats(argon, argon_points):
    r, v = (np.r_[column[::-1], column[:3]] for column in argon_points)
    assert fit_pair(r, v, rounds=100).front == argon.front


def test_the_scales_are_only_units(argon, argon_points):
    r, v = argon_points
    assert fit_pair(2 * r, 8 * v, rounds=100).energy(2 * r) == pytest.approx(8 * argon.energy(r), rel=1e-6)


R = np.linspace(3, 8, 12)
V = REFERENCES["Ar"].energy(R)


@pytest.mark.parametrize(
    ("r", "v", "options", "cause"),
    [
        (R[:3], V[:3], {}, "too few points"),
        ([], [], {}, "too few points"),
        (R, np.exp(-R), {}, "no well"),
        (R, -(R**-6), {}, "no well.*shorter"),
        (R, 5 - R, {}, "no well.*longer"),
        (R, V - 3e8, {"zero_K": 0}, "separate atoms"),
        (R, V, {"zero_K": -200}, "no energy is below the zero"),
        (R, V, {"zero_K": np.nan}, "finite"),
        (np.r_[R, R[3]], np.r_[V, V[3] + 0.01], {}, "conflicting repeats"),
        (R - 3, V, {}, "a distance must be"),
        (R, np.r_[V[:-1], np.nan], {}, "finite"),
        (R, V[1:], {}, "one length"),
        (100 * R, V, {}, "unit of distance"),
        (np.ones(10_001), np.ones(10_001), {}, "limit"),
        (R, V, {"parameters": 1}, "parameters must be"),
        (R, V, {"parameters": 4.5}, "parameters must be"),
        (R, V, {"seed": -1}, "seed must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(r, v, options, cause):
    with pytest.raises(InputError, match=cause):
        fit_pair(r, v, **options)


def test_a_lucky_fit_to_sparse_points_is_passed_over():
    """The form with the lowest E on these ten points is 0.6 % off between them."""
    helium = REFERENCES["He"]
    r, between = (helium.well.r_min_angstrom * np.geomspace(0.62, 2.85, n) for n in (10, 300))
    fit = fit_pair(r, helium.energy(r), rounds=1500)
    assert error_percent(fit.energy(between), helium.energy(between), helium.well.depth_K) < 0.15


@pytest.mark.parametrize("count", [4, 7])
def test_few_points_give_a_short_formula(count):
    r = np.array([3, 3.8, 5, 8, 3.4, 4.3, 6])[:count]
    fit = fit_pair(r, np.round(480 * ((3.4 / r) ** 12 - (3.4 / r) ** 6), 5), rounds=100)
    assert fit.parameters == 2 and fit.front[-1].parameters <= count - 2
    assert fit.well.depth_K == pytest.approx(120, rel=1e-5)


@pytest.mark.parametrize(
    "exponent", [lambda r: 2.6 * (r - 1.2), lambda r: 6 * np.log(r / 1.2)], ids=["Morse", "Lennard-Jones"]
)
def test_the_guide_follows_six_points_of_the_two_potentials_that_it_starts_from(exponent):
    def energy(r):
        return 100 * (np.expm1(-exponent(r)) ** 2 - 1)

    r = np.geomspace(0.9, 3, 6)
    guide = Guide.through(r, energy(r))
    assert error_percent(guide.v, energy(guide.r), 100) < min(guide.error_percent, 0.2)


def test_eight_points_of_xenon_are_enough():
    """Without the guide, the formula that is chosen is 2 % off between them."""
    xenon = REFERENCES["Xe"]
    r, between = (xenon.well.sigma_angstrom * np.geomspace(0.7, 3.2, n) for n in (8, 100))
    fit = fit_pair(r, xenon.energy(r), rounds=800)
    error = error_percent(fit.energy(between), xenon.energy(between), xenon.well.depth_K)
    assert error < 1 and error < fit.between_points_percent < 10 * error


def test_a_curve_with_a_barrier_gets_no_formula(argon_points):
    r, v = argon_points
    with pytest.raises(ConvergenceError, match="barrier"):
        fit_pair(r, v + 100 * np.exp(-((r - 6) ** 2)), rounds=30)

"""The paper's formulas and searches, against its printed figures and independently computed errors."""

import numpy as np
import pytest
from sklearn.utils.estimator_checks import check_estimator

from warmdense.datasets.pair_energies import read_pair_energies
from warmdense.errors import InputError
from warmdense.pair.classical import SAAP, matched
from warmdense.pair.dirichlet import fit_fraction, fit_polynomial
from warmdense.pair.properties import error_percent, error_scale, find_well, second_virial
from warmdense.pair.published import EQUATIONS, PREFERRED, TABLE_1
from warmdense.pair.references import REFERENCES
from warmdense.pair.regressor import ContinuedFractionRegressor
from warmdense.pair.simplex import nelder_mead
from warmdense.units import AVOGADRO

WELLS = {
    "He": (2.64077, 2.96742, 11.0092),
    "Ne": (2.76125, 3.08946, 42.1525),
    "Ar": (3.35741, 3.76182, 143.1232),
    "Kr": (3.58089, 4.01580, 200.8753),
    "Xe": (3.90207, 4.37798, 279.9754),
}
# E in per cent for He, Ne, Ar, Kr and Xe, as rounded.
ON_GRID = {
    "printed": ("11.8", "8.15", "8.63", "13.7", "6.96"),
    "Lennard-Jones": ("15.8", "11.4", "15.0", "16.4", "17.8"),
    "SAAP": ("0.11", "0.072", "0.13", "0.13", "0.12"),
}
ON_POINTS = {
    "printed": ("10.9", "8.66", "8.45", "17.7", "7.70"),
    "published": (None, "1.27", "1.65", "1.06", "0.97"),
    "Lennard-Jones": ("90.7", "58.6", "61.1", "43.2", "45.9"),
    "SAAP": ("5.39", "0.30", "0.76", "0.37", "0.33"),
    "SAAPx": ("1.76", "0.079", "0.25", "0.12", "0.098"),
}


def check_baselines(gas, r, v, rows):
    well = REFERENCES[gas].well
    for name, row in rows.items():
        if expected := row[list(WELLS).index(gas)]:
            if name in ("printed", "published"):
                model = EQUATIONS[PREFERRED[gas]] if name == "printed" else SAAP[gas]
            else:
                model = matched(well)[name].refit(r, v, well.depth_K, 4, 1)
            error = error_percent(model.energy(r), v, well.depth_K)
            assert round(error, len(expected.split(".")[1])) == float(expected), name


@pytest.mark.parametrize("gas", WELLS)
def test_reference_wells_and_baselines_on_the_grid(gas):
    assert REFERENCES[gas].well == pytest.approx(WELLS[gas], rel=5e-6)
    check_baselines(gas, *REFERENCES[gas].grid(), ON_GRID)


@pytest.mark.parametrize("gas", WELLS)
def test_baselines_on_the_ab_initio_points(gas, ab_initio):
    check_baselines(gas, *ab_initio[gas], ON_POINTS)


@pytest.mark.parametrize("number", [n for n, equation in EQUATIONS.items() if equation.printed_well])
def test_equations_have_their_printed_wells(number):
    assert find_well(EQUATIONS[number].energy, 2, 10) == pytest.approx(
        EQUATIONS[number].printed_well, rel=2e-5
    )


def test_matched_potentials_meet_the_well():
    well = REFERENCES["Kr"].well
    for model in matched(well).values():
        own = find_well(model.energy, 2.5, 10)
        assert (own.sigma_angstrom, own.depth_K) == pytest.approx(
            (well.sigma_angstrom, well.depth_K), rel=1e-6
        )
    assert find_well(matched(well)["Buckingham"].energy, 2.5, 10) == pytest.approx(well, rel=1e-6)


def test_second_virial_of_lennard_jones_is_its_series():
    from scipy.special import factorial, gamma

    j, temperature = np.arange(80), np.array([[0.5], [1.0], [3.4179], [50.0]])
    series = -(
        2 ** (j + 0.5) / (4 * factorial(j)) * gamma((2 * j - 1) / 4) * temperature ** (-(2 * j + 1) / 4)
    )
    found = second_virial(lambda r: 4 * (r**-12 - r**-6), temperature[:, 0], 2 ** (1 / 6))
    assert found / (2e-24 * np.pi * AVOGADRO / 3) == pytest.approx(series.sum(axis=1), abs=1e-9)


def test_the_integer_search_finds_table_1():
    found = fit_polynomial(np.arange(1, 10), TABLE_1, 5, range(1, 13), degree=6)
    assert str(found) == "(24 - 18*r + 23*r**2 - 6*r**3 + r**4) / 24"
    assert found([10, 11, 12]) == pytest.approx([256, 386, 562], abs=1e-9)


def test_the_integer_searches_recover_the_papers_equations():
    r = np.linspace(1.5, 6, 30)
    v = EQUATIONS[22].energy(r)
    assert (
        str(fit_polynomial(r, v, scale=error_scale(v, 11))) == "-3732*6**-r - 645460*48**-r + 4521391*72**-r"
    )
    v = EQUATIONS[19].energy(r)
    fraction = fit_fraction(r, v, scale=error_scale(v, 143))
    assert str(fraction) == f"r**-6 * (-641200 + {10640800000 - 641200 * 2728}*17**-r) / (1 + 2728*17**-r)"


def test_the_integer_searches_fit_halperns_argon(data_dir):
    r, v = read_pair_energies(data_dir / "pair/Ar_halpern2010.csv")
    scale = error_scale(v, -v.min())
    for fit in (fit_polynomial(r, v, scale=scale), fit_fraction(r, v, 2, scale=scale)):
        assert error_percent(eval(str(fit), {"r": r}), v, -v.min()) < 1


@pytest.mark.parametrize(
    "arguments", [([1, 2], [1, 2]), ([0, 1, 2, 3], [1, 2, 3, 4]), (range(1, 20), 1.0, 9)]
)
def test_the_integer_search_refuses_bad_input(arguments):
    with pytest.raises(InputError):
        fit_polynomial(*arguments)


def test_nelder_mead_reaches_the_least_squares_line():
    x = np.linspace(-1, 1, 20)
    model, y = np.ones((1, 2)), np.exp(x)
    nelder_mead(model, np.arange(2), np.ones(2), np.array([x, np.ones(20)]), y, np.ones(20), 250)
    assert model[0] == pytest.approx(np.polyfit(x, y, 1), abs=1e-4)


def test_memetic_regression_finds_a_fraction_and_drops_a_useless_variable():
    random = np.random.default_rng(0)
    X = random.uniform(1, 3, (400, 3))
    y = 2 + X[:, 0] + (5 * X[:, 1] - 1) / (0.5 + X[:, 0])
    noisy = y + 0.02 * random.normal(size=400)
    regressor = ContinuedFractionRegressor(1, generations=40, random_state=0).fit(X[:300], noisy[:300])
    assert np.std(regressor.predict(X[300:]) - y[300:]) < 0.02
    assert not regressor.coef_[:, 2].any()
    assert eval(regressor.formula(), {f"x{i}": X[:, i] for i in range(3)}) == pytest.approx(
        regressor.predict(X)
    )


def test_memetic_regression_is_a_scikit_learn_estimator():
    random_search = {"check_sample_weight_equivalence_on_dense_data": "the search is random"}
    regressor = ContinuedFractionRegressor(1, generations=5, random_state=0)
    check_estimator(regressor, expected_failed_checks=random_search, on_skip=None)

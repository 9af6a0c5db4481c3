import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import CubicSpline

from warmdense.errors import InputError, RangeError
from warmdense.ions.hnc import hypernetted_chain
from warmdense.ions.peak import PeakWindow
from warmdense.ions.yukawa import melting_gamma

R = 0.005 * (np.arange(700) + 0.5)


def test_weak_coupling_is_debye_and_hueckel():
    gamma, kappa = 0.01, 0.3
    chain = hypernetted_chain(gamma, kappa)
    r = chain.r_over_a[25:250]
    expected = np.exp(-gamma * np.exp(-np.sqrt(kappa**2 + 3 * gamma) * r) / r)
    assert chain.g[25:250] == pytest.approx(expected, abs=5e-5)
    assert chain.peak_height == 1 and np.isnan(chain.peak_r_over_a)


def test_madelung_energy_of_the_one_component_plasma():
    """Monte Carlo gives U / NT = -87.52 at gamma = 100."""
    chain = hypernetted_chain(100, 0)
    r, h = np.append(0, chain.r_over_a), np.append(-1, chain.g - 1)
    assert 1.5 * 100 * np.trapezoid(r * h, r) == pytest.approx(-87.52, rel=2e-3)


@given(st.floats(0, 6), st.floats(-10, 0))
def test_every_fluid_converges_to_a_distribution(kappa, log_share):
    chain = hypernetted_chain(melting_gamma(kappa) * 10**log_share, kappa)
    assert 1 <= chain.peak_height < 3
    assert chain.g.min() >= 0 and chain.g[-1] == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(("kappa", "simulated"), [(1, 217.4), (2, 440.1), (3, 1185)])
def test_freezing_follows_hamaguchi_farouki_and_dubin(kappa, simulated):
    assert melting_gamma(kappa) == pytest.approx(simulated, rel=0.05)


@pytest.mark.parametrize(
    ("gamma", "kappa", "error"),
    [(500, 1, RangeError), (1, 7, RangeError), (0, 1, InputError), (1, np.nan, InputError)],
)
def test_refusals(gamma, kappa, error):
    with pytest.raises(error):
        hypernetted_chain(gamma, kappa)


@pytest.mark.parametrize(("gamma", "kappa"), [(170, 0), (1200, 3), (100, 2), (50, 3.3), (10, 1), (200, 6)])
def test_the_peak_estimator_is_unbiased_on_smooth_and_on_noisy_curves(gamma, kappa):
    chain = hypernetted_chain(gamma, kappa)
    g = CubicSpline(chain.r_over_a, chain.g)(R)
    assert PeakWindow.of(R, g).peak(R, g)[0] == pytest.approx(chain.peak_height, rel=3e-4)
    noisy = g + 0.015 * np.random.default_rng(0).standard_normal((150, len(R)))
    assert np.mean([PeakWindow.of(R, each).peak(R, each)[0] for each in noisy]) == pytest.approx(
        chain.peak_height, rel=7e-4
    )
    assert noisy.max(axis=1).mean() > 1.004 * chain.peak_height

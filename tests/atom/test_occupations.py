import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import expit

from warmdense.atom.occupations import Spectrum, band_rule


def two_bands(temperature):
    return Spectrum(
        np.array([0.0, 2.0]), np.array([1.0, 1.0]), np.array([2.0, 6.0]), np.ones((2, 8)), temperature
    )


@pytest.mark.parametrize("temperature", [1e-4, 0.01, 0.2, 0.3, 5.0])
def test_a_band_integral_is_exact_at_any_temperature(temperature):
    def integrand(x):
        return 16 / np.pi * np.sqrt(x * (1 - x)) * expit((0.4 - x) / temperature) * np.cos(x)

    electrons = two_bands(temperature).occupy(0.4)[0][0]
    expected = quad(integrand, 0, 1, points=[0.39, 0.4, 0.41], epsabs=1e-11)[0]
    assert electrons @ np.cos(band_rule(8)[0]) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("temperature", [1e-5, 1e-3])
@pytest.mark.parametrize("guess", [-50.0, 1.1, 70.0])
def test_in_a_gap_electrons_balance_holes(temperature, guess):
    mu = two_bands(temperature).chemical_potential(2, guess)
    assert mu == pytest.approx(1.5 - temperature * np.log(3) / 2, abs=1e-3 * temperature)

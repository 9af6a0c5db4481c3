import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import expit, spherical_jn

from warmdense.atom.bands import Channels, solve_bands
from warmdense.atom.basis import Basis
from warmdense.atom.continuum import FREE_SPHERE
from warmdense.atom.occupations import Spectrum, band_rule


def channels(count):
    l = np.arange(count, dtype=float)
    return Channels(l, 2 * (2 * l + 1), np.zeros(count, dtype=int))


@pytest.mark.parametrize("z", [1, 26, 92])
def test_hydrogenic_levels(z):
    basis = Basis(100 / z, 50, 2.0)
    bands = solve_bands(basis, channels(3), -z / basis.r, -(z**2) / 20)
    assert len(bands.lower) == 6
    np.testing.assert_allclose(bands.lower, -(z**2) / (2 * (bands.index + bands.l + 1) ** 2), rtol=1e-9)
    assert not bands.width.any()


def test_free_bands_are_bessel_functions():
    basis = Basis(1.0, 40, 0.5)
    bands = solve_bands(basis, channels(6), np.zeros(40), 150.0)
    l, lower, upper = bands.l.astype(int), bands.lower, bands.lower + bands.width
    np.testing.assert_allclose(spherical_jn(l, np.sqrt(2 * np.abs(lower)), derivative=True), 0, atol=1e-5)
    np.testing.assert_allclose(spherical_jn(l, np.sqrt(2 * upper)), 0, atol=1e-9)
    vectors, value, slope = (part[:, 0] for part in bands.orbitals(np.array([0.3])))
    k = np.sqrt(2 * (lower + 0.3 * bands.width))
    np.testing.assert_allclose(
        slope / value, k * spherical_jn(l, k, derivative=True) / spherical_jn(l, k), rtol=1e-7
    )
    np.testing.assert_allclose(np.sum(vectors**2, axis=1), 1)


@pytest.mark.parametrize("boundary", FREE_SPHERE)
def test_the_continuums_layer_is_that_of_the_free_sphere(boundary):
    centre, spread, top = 33.0, 2.0, 45.0
    bands = solve_bands(Basis(1.0, 52, 0.01), channels(47), np.zeros(52), top**2 / 2)
    x, w = band_rule(8) if boundary == "bands" else (np.array([float(boundary == "dirichlet")]), np.ones(1))
    _, value, slope = bands.orbitals(x)
    k = np.sqrt(2 * np.abs(bands.lower[:, None] + x * bands.width[:, None])) + 1e-9
    weights = bands.capacity[:, None] * w * np.exp(-((k - centre) ** 2) / (2 * spread**2))
    found = [np.sum(weights * term) / 3 for term in (3, value**2, value * slope / k, slope**2 / k**2)]
    k = np.linspace(21, top, 200)
    uniform = 4 / (3 * np.pi) * k**2 * np.exp(-((k - centre) ** 2) / (2 * spread**2)) * (k[1] - k[0])
    expected = uniform @ np.polynomial.polynomial.polyval(k ** (-1 / 3), FREE_SPHERE[boundary]).T
    np.testing.assert_allclose(found, expected, atol=3e-5 * uniform.sum())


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

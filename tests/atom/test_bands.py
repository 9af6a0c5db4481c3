"""The radial equation and its bands, where they are known in closed form."""

import numpy as np
import pytest
from scipy.constants import fine_structure
from scipy.special import spherical_jn

from warmdense.atom.bands import Channels, charges, solve_bands
from warmdense.atom.continuum import FREE_SPHERE
from warmdense.atom.fits import free_bands, smoothed_ratios
from warmdense.atom.radial.equation import Equation, kinetic_energy, momentum_squared, radial_slope
from warmdense.atom.radial.grid import Grid, Spacing

ALPHA2 = fine_structure**2


def coulomb_bands(z, kappa, highest_n, alpha2):
    radius = 10 * highest_n**2 / z + 20 / z
    grid = Grid.spaced(1e-6 / z, radius, Spacing(12.0, 4 * z**0.5, radius, 0.0, 6.0, 0.1 * radius))
    equation, kappa = Equation.of(grid, z, -z / grid.r, alpha2), np.array(kappa, dtype=float)
    return solve_bands(equation, Channels(kappa, 2 * abs(kappa)), -(z**2) / (2 * (highest_n + 0.1) ** 2))


@pytest.mark.parametrize("z", [1, 26, 92])
def test_hydrogenic_levels(z):
    bands = coulomb_bands(z, [-1, -2, -3], 3, 0.0)
    assert len(bands.lower) == 6
    np.testing.assert_allclose(bands.lower, -(z**2) / (2 * (bands.nodes + bands.l + 1) ** 2), rtol=1e-9)
    assert not bands.width.any()


@pytest.mark.parametrize("z", [1, 26, 92])
def test_the_hydrogenic_dirac_levels_are_all_there_and_no_others(z):
    bands = coulomb_bands(z, [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6], 5, ALPHA2)
    n, size = bands.nodes + bands.l + 1, abs(bands.kappa)
    assert np.bincount(n.astype(int), bands.capacity).tolist() == [0, 2, 8, 18, 32, 50]
    ratio = ALPHA2 * z**2 / (n - size + np.sqrt(size**2 - ALPHA2 * z**2)) ** 2
    np.testing.assert_allclose(bands.lower, np.expm1(-np.log1p(ratio) / 2) / ALPHA2, rtol=1e-9)


@pytest.mark.parametrize(("alpha2", "sign"), [(0.0, -1), (0.01, -1), (0.01, 1)])
def test_free_bands_are_bessel_functions(alpha2, sign):
    l = np.arange(1.0, 6.0)
    bands = free_bands(Channels(l if sign > 0 else -l - 1, l), kinetic_energy(17.0, alpha2), alpha2)
    l = bands.l.astype(int)
    lower, inside, upper = (
        np.sqrt(momentum_squared(bands.lower + x * bands.width, alpha2)) for x in (0, 0.3, 1)
    )
    np.testing.assert_allclose(spherical_jn(l, lower, derivative=True), 0, atol=1e-6)
    np.testing.assert_allclose(spherical_jn(l, upper), 0, atol=1e-9)
    charge, (p, q) = charges(bands, np.array([0.3]), np.ones((len(l), 1)))
    slope = radial_slope(bands.kappa, 1.0, bands.lower + 0.3 * bands.width, alpha2, p[:, 0], q[:, 0])
    expected = inside * spherical_jn(l, inside, derivative=True) / spherical_jn(l, inside)
    np.testing.assert_allclose(slope / p[:, 0], expected, rtol=1e-7)
    np.testing.assert_allclose(charge.sum(axis=1), 1)


@pytest.mark.parametrize("boundary", FREE_SPHERE)
def test_the_continuums_layer_is_that_of_the_free_sphere(boundary):
    found, powers = smoothed_ratios(boundary, np.array([33.0]), len(FREE_SPHERE[boundary]))
    np.testing.assert_allclose(found, powers @ FREE_SPHERE[boundary], atol=3e-5)


def test_the_hartree_potential_of_a_1s_orbital():
    grid = Grid.spaced(1e-4, 20.0, Spacing(8.0, 2.0, 20.0, 0.0, 6.0, 3.0))
    potential = grid.hartree((np.exp(-2 * grid.r) / np.pi * grid.volumes)[None])[0]
    np.testing.assert_allclose(potential, -np.expm1(-2 * grid.r) / grid.r - np.exp(-2 * grid.r), atol=1e-8)

import numpy as np
import pytest

from warmdense.learning.callow.interpolation import cross_validated_interpolation, interpolate


@pytest.fixture
def power_law():
    density, temperature = map(np.ravel, np.meshgrid([1.0, 2, 5, 9], np.geomspace(1, 1e3, 12)))
    states = {"element": np.full(48, "H"), "density_g_cc": density, "temperature_eV": temperature}
    return states | {"pressure_GPa": density**1.3 * temperature}


def test_interpolation_is_exact_for_a_power_law_and_knows_its_range(power_law):
    density, temperature = np.array([3.0, 9, 1, 10, 0.5, 2]), np.array([7.0, 7, 1, 7, 7, 2e3])
    pressure, inside = interpolate(power_law, density, temperature)
    np.testing.assert_allclose(pressure, density**1.3 * temperature)
    assert inside.tolist() == [True, True, True, False, False, False]


def test_interpolation_never_sees_the_row_that_it_predicts(power_law):
    truth = power_law["pressure_GPa"][21]
    power_law["pressure_GPa"][21] *= 2
    found = cross_validated_interpolation(power_law, 5, 0)
    assert found["total_interpolation_restricted_GPa"][21] == pytest.approx(truth)
    assert np.isnan(found["total_interpolation_restricted_GPa"][:4]).all()  # the coldest isotherm

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense.ions.thomas_fermi import fermi_energy, mean_ionisation, plasma_parameters, screening_length


@given(st.integers(1, 92), st.floats(-4, 4), st.floats(-2, 4))
def test_ionisation_obeys_the_scaling_of_the_thomas_fermi_atom(z, log_density, log_temperature):
    density, temperature = 10**log_density, 10**log_temperature
    share = mean_ionisation(z, 2 * z, density, temperature) / z
    assert 0 < share < 1
    assert share == pytest.approx(mean_ionisation(1, 1, density / (2 * z * z), temperature / z ** (4 / 3)))


def test_heat_and_pressure_both_strip_the_atom():
    assert mean_ionisation(13, 26.98, [1, 1e9], [1e5, 1]) == pytest.approx(13, rel=0.01)


def test_screening_runs_from_debye_to_thomas_fermi():
    density = np.array(0.01)
    assert screening_length(density, np.array(1e3)) == pytest.approx(np.sqrt(1e3 / (4 * np.pi * density)))
    cold = np.sqrt(fermi_energy(density) / (6 * np.pi * density))
    assert screening_length(density, np.array(1e-6)) == pytest.approx(cold)


def test_shocked_iron():
    plasma = plasma_parameters(26, 55.845, 22.5, 10)
    assert [plasma[name] for name in ("zbar", "gamma", "kappa")] == pytest.approx(
        [6.7875, 66.70, 2.888], 1e-3
    )

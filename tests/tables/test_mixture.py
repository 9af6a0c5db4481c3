import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense import materials
from warmdense.eos.api import equation_of_state
from warmdense.eos.elements import QUANTITIES, element_eos
from warmdense.eos.mixture import mix


def toy(pressure):
    def evaluate(member, density, temperature):
        p = pressure(member, density / member.mass_amu, temperature)
        values = p, p, p, 0 * p + member.z, 0 * p, 0 * p + 99, 0 * p + member.z
        return dict(zip(QUANTITIES, values, strict=True))

    return evaluate


def test_ideal_gases_obey_daltons_law():
    material, density = materials.material("MgSiO3"), np.geomspace(0.1, 100, 7)
    columns, _ = mix(material, density, np.full(7, 3.0), toy(lambda member, n, t: (member.z + 1) * n * t))
    expected = (material.mean_z + 1) * density / material.mean_mass_amu * 3
    np.testing.assert_allclose(columns["pressure_GPa"], expected, rtol=1e-7)
    np.testing.assert_allclose(columns["energy_Ha"], material.mean_z)


def test_a_van_der_waals_loop_still_gives_a_balance():
    def pressure(member, n, _):
        return n * (1 - 0.9 * np.exp(-(np.log(n) ** 2) * 3) * (member.z == 6) + n**2)

    material, density = materials.material("CH2O"), np.geomspace(1, 30, 300)
    columns, own = mix(material, density, np.ones(300), toy(pressure))
    for member, row in zip(material.elements, own, strict=True):
        np.testing.assert_allclose(
            pressure(member, row / member.mass_amu, 1), columns["pressure_GPa"], rtol=2e-4
        )


def test_a_failed_element_fails_only_its_own_state():
    evaluate = toy(lambda member, n, t: np.where((t > 1) & (member.z == 1), np.nan, n * member.z))
    columns, _ = mix(materials.material("CH"), np.ones(2), np.array([1.0, 2.0]), evaluate)
    assert np.isfinite(columns["pressure_GPa"]).tolist() == [True, False]


@given(st.sampled_from(["CH2", "SiO2", "H2O", "LiF", "B4C", "MgSiO3"]), st.floats(-1, 2), st.floats(-0.3, 5))
def test_volumes_add_at_one_pressure(formula, log_density, log_temperature):
    material = materials.material(formula)
    density, temperature = np.array([10**log_density]), np.array([10**log_temperature])
    columns, own = mix(material, density, temperature, lambda *state: element_eos(*state, "fast"))
    parts = list(zip(material.elements, material.fractions, own, strict=True))
    assert sum(x * e.mass_amu / rho for e, x, rho in parts) == pytest.approx(material.mean_mass_amu / density)
    for member, _, rho in parts:
        pressure = element_eos(member, rho, temperature, "fast")["pressure_GPa"]
        assert pressure == pytest.approx(columns["pressure_GPa"], rel=2e-4)
    assert columns["pressure_low_GPa"] < columns["pressure_GPa"] < columns["pressure_high_GPa"]


def test_isotopes_are_hydrogen_at_the_same_number_density():
    heavier = materials.material("DT").mean_mass_amu / materials.element("H").mass_amu
    fuel, hydrogen = equation_of_state("DT", heavier, 20), equation_of_state("H", 1, 20)
    for name in QUANTITIES:
        assert fuel[name] == pytest.approx(hydrogen[name], rel=1e-5)

import pytest
from scipy.constants import physical_constants

from warmdense import units
from warmdense.errors import InputError


@pytest.mark.parametrize(
    ("value", "name", "scale"),
    [
        (units.BOHR_ANGSTROM, "Bohr radius", 1e10),
        (units.HARTREE_EV, "Hartree energy in eV", 1),
        (units.HARTREE_K, "hartree-kelvin relationship", 1),
        (units.EV_K, "electron volt-kelvin relationship", 1),
        (units.AMU_G * 1e24, "atomic mass constant", 1e27),
        (1 / units.AMU_ELECTRON_MASSES, "electron mass in u", 1),
    ],
)
def test_constants_are_codata(value, name, scale):
    assert value == pytest.approx(physical_constants[name][0] * scale, rel=1e-8)


def test_the_atomic_unit_of_pressure():
    assert pytest.approx(29421.0157, rel=1e-8) == units.ATOMIC_PRESSURE_GPA


@pytest.mark.parametrize(
    ("text", "eV"), [("10eV", 10), ("2 keV", 2000), ("11604.518K", 1), ("1e1EV", 10), ("0.5Ha", 13.605693)]
)
def test_temperatures(text, eV):
    assert units.parse_temperature_eV(text) == pytest.approx(eV)


@pytest.mark.parametrize("text", ["10", "eV", "0K", "-1eV", "infK", "nan eV", "5meV", "1MK", "20C", "1,5eV"])
def test_a_temperature_must_be_positive_with_a_known_unit(text):
    with pytest.raises(InputError, match="temperature"):
        units.parse_temperature_eV(text)

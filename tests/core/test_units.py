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
    assert units.TEMPERATURE.one(text) == pytest.approx(eV)


@pytest.mark.parametrize(
    "text",
    ["10", "eV", "0K", "-1eV", "infK", "nan eV", "5MEV", "1g/cc", "1eV+2eV", "1K**9**9**9", "20C", "1,5eV"],
)
def test_a_temperature_must_be_positive_with_a_known_unit(text):
    with pytest.raises(InputError, match="temperature"):
        units.TEMPERATURE.one(text)


@pytest.mark.parametrize(
    ("quantity", "given", "values"),
    [
        (units.TEMPERATURE, "5meV+1MeV+1MK+26.85 degC", [5e-3, 1e6, 86.17333, 0.025852]),
        (units.TEMPERATURE, "0K+1eV:1e+2eV:3", [0, 1, 10, 100]),
        (units.TEMPERATURE, ["1keV", "1Ry"], [1000, 13.605693]),
        (units.DENSITY, "500+1:100:3", [500, 1, 10, 100]),
        (units.DENSITY, "1 g cm-3+2g/cm³+3 kg/m^3+4mg/cc", [1, 2, 3e-3, 4e-3]),
        (units.DENSITY, {"from": 1, "to": 100, "count": 3}, [1, 10, 100]),
        (units.PRESSURE, "1Mbar+1e9Pa", [100, 1]),
        (units.SPEED, "2500m/s", 2.5),
    ],
)
def test_text_gives_its_values_in_order(quantity, given, values):
    assert quantity.array(given).tolist() == pytest.approx(values, rel=1e-5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1:10keV:5", "every value its unit"),
        ("0K:1eV:5", "logarithmic"),
        ("2eV:1eV:5", "reversed"),
        ("1eV:2eV", "LOW:HIGH:COUNT"),
        ("1eV:2eV:99999999999", "count"),
        ("1eV+", "number"),
    ],
)
def test_a_bad_range_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        units.TEMPERATURE.array(text, "eV")

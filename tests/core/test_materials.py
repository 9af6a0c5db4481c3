import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense.errors import InputError
from warmdense.materials import density_g_cc, element, material, radius_bohr


@pytest.mark.parametrize("name", ["Al", "AL", " al ", "aluminium", "Aluminum"])
def test_an_element_by_any_name(name):
    assert (element(name).z, element(name).mass_amu) == (13, pytest.approx(26.9815, abs=1e-4))


def test_isotopes_of_hydrogen():
    assert material("DT").mean_z == 1
    assert material("DT").mean_mass_amu == pytest.approx((2.0141 + 3.0160) / 2, abs=1e-4)


@pytest.mark.parametrize(
    ("formula", "shares"),
    [
        ("MgSiO3", {"Mg": 0.2, "Si": 0.2, "O": 0.6}),
        ("CH3CH3", {"C": 0.25, "H": 0.75}),
        ("H0.9He0.1", {"H": 0.9, "He": 0.1}),
        ("CO", {"C": 0.5, "O": 0.5}),
        ("Co", {"Co": 1}),
        ("iron", {"Fe": 1}),
    ],
)
def test_formulas(formula, shares):
    parsed = material(formula)
    assert dict(zip([e.symbol for e in parsed.elements], parsed.fractions, strict=True)) == pytest.approx(
        shares
    )


@pytest.mark.parametrize("formula", ["", "Xx", "co", "C0H", "2H", "ch2"])
def test_an_unknown_or_ambiguous_formula_is_refused(formula):
    with pytest.raises(InputError):
        material(formula)


def test_the_ion_sphere_of_solid_aluminium():
    assert radius_bohr(element("Al").mass_amu, 2.7) == pytest.approx(2.990, abs=1e-3)


@given(st.floats(1, 250), st.floats(1e-6, 1e6))
def test_radius_and_density_are_inverses(mass, density):
    assert density_g_cc(mass, radius_bohr(mass, density)) == pytest.approx(density)


@pytest.mark.parametrize(("bracketed", "plain"), [("Mg(OH)2", "MgO2H2"), ("Si(O(CH3))4", "SiO4C4H12")])
def test_brackets_multiply(bracketed, plain):
    assert material(bracketed).elements == material(plain).elements
    assert material(bracketed).fractions == pytest.approx(material(plain).fractions)

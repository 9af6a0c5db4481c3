import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense.errors import InputError
from warmdense.materials import as_written, density_g_cc, element, material, radius_bohr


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


@pytest.mark.parametrize(
    ("typed", "meant", "literal"),
    [
        ("H20", "H2O", "H"),
        ("Si02", "SiO2", "Si"),
        ("Al203", "Al2O3", "Al"),
        ("Mg0", "MgO", "Mg"),
        ("MgSi03", "MgSiO3", "Mg1.0Si3.0"),
        ("C2H50H", "C2H5OH", "C2.0H51.0"),
        ("C6H1206", "C6H12O6", "C6.0H1206.0"),
        ("He3", "He-3", "He"),
        ("U235", "U-235", "U"),
        ("Li6D", "[6Li]D", "Li6.0D1.0"),
        ("DHe3", "D[3He]", "D1.0He3.0"),
        ("B10N", "[10B]N", "B10.0N1.0"),
        ("SI", "Si", "S1.0I1.0"),
        ("CU", "Cu", "C1.0U1.0"),
        ("SIO2", "SiO2", "S1.0I1.0O2.0"),
        ("Co2", "CO2", "Co"),
        ("co", "Co", "CO"),
        ("NaCI", "NaCl", "Na1.0C1.0I1.0"),
        ("HC1", "HCl", "H1.0C1.0"),
    ],
)
def test_what_can_mean_two_things_is_refused_with_both_and_each_can_be_typed(typed, meant, literal):
    for parse in (material, element):
        with pytest.raises(InputError, match=re.escape(f"could be {meant} or {literal}:")):
            parse(typed)
    assert material(meant).mean_mass_amu != material(literal).mean_mass_amu


EVERYDAY = """H2O D2O CO CO2 HF CD CD2 NH3 C9H10 C10H8O4 C22H10N2O5 C12H26 C14H10 B10H14 B4C Li2O Cu50Zr50
H90He10 C1H1 C18H18 CH3COOH UO2 BN TiN NaCl Al2O3 H2SO4 Mg0.9Fe0.1O"""


@pytest.mark.parametrize("formula", EVERYDAY.split())
def test_everyday_formulas_are_read_as_written(formula):
    assert material(formula).formula == formula


@pytest.mark.parametrize(("compound", "metal"), [("CO", "cobalt write Co"), ("HF", "hafnium write Hf")])
def test_a_compound_is_never_taken_for_an_element(compound, metal):
    with pytest.raises(InputError, match=f"a compound of .*{metal}"):
        element(compound)


def test_isotopes():
    assert element("He-3") == element("helium-3") == element("[3He]") == element(element("he-3").symbol)
    assert element("He-3").mass_amu == pytest.approx(3.01603, abs=1e-5)
    assert material("[6Li]D").mean_mass_amu == pytest.approx((6.01512 + 2.01410) / 2, abs=1e-5)
    assert (str(element("H-2")), str(element("H2"))) == ("D", "H")
    with pytest.raises(InputError, match="unknown isotope"):
        material("He-30")


def test_a_stored_formula_is_taken_as_it_stands():
    assert as_written("Li6D").fractions == pytest.approx((6 / 7, 1 / 7))


def test_the_ion_sphere_of_solid_aluminium():
    assert radius_bohr(element("Al").mass_amu, 2.7) == pytest.approx(2.990, abs=1e-3)


@given(st.floats(1, 250), st.floats(1e-6, 1e6))
def test_radius_and_density_are_inverses(mass, density):
    assert density_g_cc(mass, radius_bohr(mass, density)) == pytest.approx(density)


@pytest.mark.parametrize(("bracketed", "plain"), [("Mg(OH)2", "MgO2H2"), ("Si(O(CH3))4", "SiO4C4H12")])
def test_brackets_multiply(bracketed, plain):
    assert material(bracketed).elements == material(plain).elements
    assert material(bracketed).fractions == pytest.approx(material(plain).fractions)

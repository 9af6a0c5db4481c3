import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.mathtext import MathTextParser

from warmdense.errors import InputError
from warmdense.pair.api import load_pair
from warmdense.pair.potential import Potential, Term
from warmdense.pair.safety import fault

TAIL, WALL, STEEP = ("h0", -2.0, 0, 0), ("h0", 1.0, -6, 0), ("exponent", 12.0, 1, 0)


def potential(*terms):
    return Potential(100.0, 3.0, tuple(Term(*term) for term in terms))


@given(st.floats(0.3, 30), st.floats(0.01, 3), st.integers(-6, 6), st.integers(1, 2))
def test_the_force_is_the_slope_of_the_energy(r, c, k, j):
    formula = potential(
        TAIL, WALL, ("g0", c, k, j), ("g1", c, -k, 1), ("exponent", 2, 1, 0), ("exponent", c, 2, 0)
    )
    slope = (formula.energy(r * (1 + 1e-6)) - formula.energy(r * (1 - 1e-6))) / (2e-6 * r)
    assert formula.force(r) == pytest.approx(-slope, rel=1e-6, abs=1e-7 * abs(formula.energy(r)))


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ([TAIL, WALL], None),
        ([TAIL, ("h0", 1.0, 6, 1), STEEP], "wall"),  # Buckingham
        ([TAIL, WALL, ("h0", -1e-200, -8, 0)], "wall"),  # turns over far inside any grid
        ([TAIL, WALL, ("g1", 0.01, -8, 0), ("h0", 1.0, -2, 0), ("g1", -1e-9, -2, 0)], None),
        ([TAIL, WALL, ("g1", -1e-6, -2, 0)], "pole"),
        ([TAIL, WALL, ("g1", -2.000001, -2, 0), ("g1", 1.0, -4, 0)], "pole"),  # two poles 0.1 % apart
        ([TAIL, WALL, ("h0", 0.1, 6, 1), ("h0", 0.1, 5, 2), ("exponent", 1.0, 1, 0)], "one well"),
        ([("h0", -2.0, -2, 0), WALL], "tail"),
        ([TAIL, WALL, ("h0", 1e-9, 0, 1), ("exponent", -1e-9, 1, 0)], "tail"),
        ([("h0", -1e-6, 0, 0), ("h0", -2.0, -2, 0), WALL], "tail"),  # r^-8 as far as anyone looks
    ],
)
def test_the_safety_check_names_each_fault(terms, cause):
    found = fault(potential(*terms))
    assert cause in found if cause else found is None


def test_the_printed_formula_is_the_fit(argon):
    r = np.geomspace(0.5, 50, 30)
    for member in argon.front:
        names = {"r": r, "exp": np.exp}
        exec(member.formula, names)
        assert names["V"] == pytest.approx(member.energy(r), rel=1e-11)
        assert MathTextParser("path").parse(f"${member.latex}$".replace(r"\mathring", r"\dot")).width > 0
        assert all(f"{abs(term.coefficient)!r}".split("e")[0] in member.latex for term in member.terms)


def test_c6_is_the_limit_of_the_tail(argon):
    assert -argon.energy(1e5) * 1e30 == pytest.approx(argon.c6_K_angstrom6, rel=1e-7)


def test_a_fit_survives_its_file(argon, fit_file):
    assert (load_pair(fit_file), load_pair(fit_file).front) == (argon, argon.front)


def test_a_version_1_file_opens():
    fit = load_pair(Path(__file__).with_name("fit_v1.json"))
    assert fit.well == pytest.approx((3.357, 3.762, 143.1), rel=5e-3)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda fit: fit.pop("terms"), "lacks 'terms'"),
        (lambda fit: fit["terms"][0].update(x_power=99), "unknown"),
        (lambda fit: fit["terms"][0].update(coefficient="exit()"), "damaged"),
        (
            lambda fit: fit.update(terms=[{**t, "coefficient": -t["coefficient"]} for t in fit["terms"]]),
            "tail",
        ),
        (lambda fit: fit.update(r_m_angstrom=1e300), "damaged"),
        (lambda fit: fit.update(kind="atoms"), "kind"),
    ],
)
def test_a_damaged_file_is_refused(fit_file, damage, cause):
    content = json.loads(fit_file.read_text())
    damage(content)
    del content["checksum"]
    fit_file.write_text(json.dumps(content))
    with pytest.raises(InputError, match=cause):
        load_pair(fit_file)

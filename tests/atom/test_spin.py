import numpy as np
import pytest

from warmdense import average_atom
from warmdense.atom.problem import BOUNDARIES


@pytest.mark.parametrize("options", [{"spin": True}, {"moment": 1}])
def test_the_polarised_hydrogen_atom(options):
    atom = average_atom("H", 1e-4, 0.01, **options)
    assert (atom["energy_Ha"], atom["moment"]) == pytest.approx((-0.4787, 1), abs=5e-5)


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("state", [("H", 1e-4, 0.01), ("H", 1, 10), ("H", 1e-3, 1000), ("H", 1e3, 1)])
def test_an_empty_channel_is_harmless(state, boundary):
    atom = average_atom(*state, boundary=boundary, moment=1, thermodynamic=True, ionisations=True)
    assert np.isfinite(list(atom.values())[1:]).all()
    assert atom["moment"] == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize(
    ("element", "moment"), [("He", 0), ("C", 2), ("N", 3), ("Cr", 6), ("Fe", 4), ("Ni", 2)]
)
def test_free_atoms_follow_hunds_rule(element, moment):
    assert average_atom(element, 1e-4, 0.01, spin=True)["moment"] == pytest.approx(moment, abs=1e-3)


@pytest.mark.parametrize("options", [{"spin": True}, {"moment": 0}])
@pytest.mark.parametrize("state", [("Al", 2.7, 10), ("C", 1e-3, 300)])
def test_with_no_moment_it_is_the_plain_atom(state, options):
    plain, atom = average_atom(*state, ionisations=True), average_atom(*state, ionisations=True, **options)
    for name in list(plain)[1:]:
        assert atom[name] == pytest.approx(plain[name], rel=2e-4), name


def test_the_self_consistent_moment_is_the_free_energys_minimum():
    free = average_atom("Fe", 4, 0.3, spin=True)
    less, same, more = (average_atom("Fe", 4, 0.3, moment=free["moment"] + step) for step in (-0.1, 0, 0.1))
    assert free["moment"] > 1
    assert same["free_energy_Ha"] == pytest.approx(free["free_energy_Ha"], abs=1e-6)
    assert min(less["free_energy_Ha"], more["free_energy_Ha"]) > free["free_energy_Ha"]

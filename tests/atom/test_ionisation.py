"""Orbitals, localisation, the mean ionisation's definitions and the lowering of the levels."""

import numpy as np
import pytest

from warmdense import atom_profile, average_atom
from warmdense.atom.observables import IONISATIONS


@pytest.mark.parametrize("relativistic", [False, True])
def test_a_free_atoms_orbitals_are_orthonormal_and_make_its_density(relativistic):
    atom = atom_profile("Xe", 1e-2, 0.01, relativistic=relativistic)
    parts = [atom[name].values for name in ("orbital", "small_component") if name in atom]
    r, s = atom.r_bohr.values, atom.l.values == 0
    overlap = sum(part[s] * r**2 * np.gradient(r) @ part[s].T for part in parts)
    np.testing.assert_allclose(overlap, np.eye(s.sum()), atol=2e-3)
    density = atom.electrons.values @ sum(part**2 for part in parts) / (4 * np.pi)
    np.testing.assert_allclose(density[r > 1e-3], atom.density_bohr3[r > 1e-3], rtol=1e-3, atol=1e-9)


def test_one_orbital_is_fully_localised():
    atom = atom_profile("He", 1e-3, 0.01)
    np.testing.assert_allclose(atom.localisation.sel(r_bohr=slice(0.01, 4)), 1, atol=1e-6)


def test_the_uniform_gas_has_half_of_it():
    atom = atom_profile("U", radius_bohr=0.01, temperature_eV=1.0, extrapolate=True)
    assert float(atom.localisation.sel(r_bohr=slice(0.004, 0.008)).mean()) == pytest.approx(0.5, abs=0.05)


def test_solid_aluminium_has_two_closed_shells_and_three_free_electrons():
    atom = atom_profile("Al", 2.7, 1)
    np.testing.assert_allclose(atom.shell_electrons, [2, 8, 3], atol=0.2)
    assert float(atom.mean_ionisation_localisation) == pytest.approx(float(atom.shell_electrons[-1]))


@pytest.mark.parametrize(
    ("state", "charge"), [(("C", 1e-6, 1e5), 6), (("Ne", 1e-3, 0.05), 0), (("C", 1e-6, 12), 4)]
)
def test_the_definitions_agree_where_the_charge_is_plain(state, charge):
    atom = average_atom(*state, ionisations=True)
    for name in ("mean_ionisation", *IONISATIONS):
        slack = 0.03 + charge * (0.1 if name.endswith("edge") else 0.01)  # the edge has the bands' layer
        assert atom[name] == pytest.approx(charge, abs=slack), name


def test_the_lowering_is_the_ion_spheres_in_a_hot_plasma_and_none_in_a_gas():
    hot = atom_profile("Fe", 1e-3, 1000)
    sphere = 1.5 * hot.mean_ionisation / hot.r_bohr[-1] - average_atom("Fe", 1e-3, 1000)["edge_potential_Ha"]
    assert float(hot.ionisation_lowering_Ha[0]) == pytest.approx(float(sphere), rel=0.03)
    assert float(atom_profile("Ne", 1e-3, 0.05).ionisation_lowering_Ha[0]) == pytest.approx(0, abs=1e-4)

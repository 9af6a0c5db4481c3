"""Dirac's atom in its limits."""

import numpy as np
import pytest
from scipy.constants import fine_structure
from scipy.special import kve

from warmdense import average_atom
from warmdense.atom.observables import observe
from warmdense.atom.problem import BOUNDARIES, Problem
from warmdense.atom.solve import solve
from warmdense.atom.xc import PerdewWang, RelativisticExchange
from warmdense.materials import sphere_volume
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

C = 1 / fine_structure


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("state", [(79, 3.0, 0.4), (13, 2.0, 30.0)])
def test_it_becomes_schrodingers_as_one_over_c_squared(state, boundary):
    def atom(alpha2):
        xc = RelativisticExchange(PerdewWang(), alpha2)
        return observe(*solve(Problem(*state, boundary, xc, alpha2)), ("fd",))

    limit, near, nearer = atom(0.0), atom((10 * C) ** -2), atom((1000 * C) ** -2)
    assert nearer["free_energy_Ha"] == pytest.approx(limit["free_energy_Ha"], rel=1e-6)
    assert nearer["P_fd_GPa"] == pytest.approx(limit["P_fd_GPa"], rel=1e-4)
    shift, smaller = (
        other["free_energy_Ha"] - nearer["free_energy_Ha"] for other in (near, atom((20 * C) ** -2))
    )
    assert shift / smaller == pytest.approx(4, rel=0.02)


@pytest.mark.parametrize(("element", "z", "density"), [("H", 1, 1e-4), ("U", 92, 1e-4), ("H", 1, 100.0)])
def test_at_100_kev_it_is_the_gas_of_maxwell_and_juttner(element, z, density):
    """Many of the dense state's electrons are in bands; the others' are semiclassical."""
    atom = average_atom(element, density, 1e5, relativistic=True)
    temperature, volume = 1e5 / HARTREE_EV, sphere_volume(atom["radius_bohr"])
    x, tolerance = C**2 / temperature, 1e-4 if density < 1 else 2e-3
    states = volume * C**3 * kve(2, x) / (np.pi**2 * x)
    assert atom["energy_Ha"] == pytest.approx(
        z * temperature * (3 + x * (kve(1, x) / kve(2, x) - 1)), rel=tolerance
    )
    assert atom["free_energy_Ha"] == pytest.approx(z * temperature * (np.log(z / states) - 1), rel=tolerance)
    for name in ("P_fd_GPa", "P_id_GPa"):
        assert atom[name] == pytest.approx(z * atom["P_ion_GPa"], rel=tolerance)


def test_dense_and_cold_is_chandrasekhars_gas():
    """As closely as bands mimic a uniform gas. Schrödinger's equation gives half as much again."""
    atom = average_atom("Fe", radius_bohr=0.03, temperature_eV=100, extrapolate=True, relativistic=True)
    density = 26 / sphere_volume(0.03)
    x, madelung = (3 * np.pi**2 * density) ** (1 / 3) / C, -0.3 * 26 * density / 0.03
    gas = C**5 / (24 * np.pi**2) * (x * (2 * x * x - 3) * np.sqrt(1 + x * x) + 3 * np.arcsinh(x))
    assert atom["P_fd_GPa"] / ATOMIC_PRESSURE_GPA == pytest.approx(gas + madelung, rel=0.05)


def test_only_the_pressures_that_hold_are_given():
    atom = average_atom("Au", 19.3, 10, relativistic=True)
    assert [name for name in atom if name.startswith("P_")] == ["P_fd_GPa", "P_id_GPa", "P_ion_GPa"]

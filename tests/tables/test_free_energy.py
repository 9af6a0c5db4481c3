"""The fit, on models whose free energy is known."""

import numpy as np
import pytest

from warmdense import materials
from warmdense.atom.api import average_atom
from warmdense.eos.elements import QUANTITIES
from warmdense.eos.request import Request
from warmdense.eos.surface import ion_entropy
from warmdense.eos.tabulate import assemble
from warmdense.errors import RangeError
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

HELIUM = materials.material("He")


def tabulated(model, width=0.01):
    """`model` gives P V and E from the density and T, in hartree."""
    request = Request.of(HELIUM, "0.3:30:15", "1eV:1keV:19")
    points = request.lattice.points()
    work, energy = model(points["density_g_cc"], points["temperature_eV"] / HARTREE_EV)
    p = work / materials.volume_bohr3(HELIUM.mean_mass_amu, points["density_g_cc"]) * ATOMIC_PRESSURE_GPA
    values = p, p / (1 + width), p * (1 + width), energy, energy - 1, energy + 1, 0 * p
    return assemble(request, dict(zip(QUANTITIES, values, strict=True)), "fast")


def test_an_ideal_gas_over_a_cold_curve_is_recovered():
    table = tabulated(lambda rho, t: (3 * t + 0.02 * rho ** (2 / 3), 4.5 * t + 0.03 * rho ** (2 / 3) - 3))
    state = table(2.345, np.geomspace(1, 1000, 50))
    np.testing.assert_allclose(state["heat_capacity_kB"], 4.5, rtol=1e-3)
    np.testing.assert_allclose(state["gruneisen"], 2 / 3, rtol=1e-3)
    np.testing.assert_allclose(
        state["sound_speed_km_s"] ** 2, 5 / 3 * state["pressure_GPa"] / 2.345, rtol=1e-3
    )
    assert table.dataset.mean_pressure_shift < 1e-4
    assert not table.dataset["stabilised"].any()


def test_degenerate_matter_keeps_a_solids_heat_capacity(plastic):
    state = plastic(100, 1)
    assert 2 < state["heat_capacity_kB"] < 3.5 and 0.45 < state["gruneisen"] < 0.9


def loop(depth):
    """A consistent model whose isotherms turn over near 3 g/cc at the lowest temperatures."""

    def model(rho, t):
        x = np.log(rho / 3)
        well = depth * np.exp(-4 * x**2)
        return 3 * t - 8 * x * well, 4.5 * t + well

    return model


def test_an_instability_within_the_uncertainty_is_held_and_marked():
    held = tabulated(loop(0.016), width=0.5).dataset["stabilised"]
    assert held.sel(density_g_cc=3, temperature_eV=1, method="nearest")
    assert not held.sel(temperature_eV=slice(3, None)).any()


def test_an_instability_past_the_uncertainty_is_refused_by_region():
    with pytest.raises(RangeError, match=r"unstable .* at [\d.]+ to [\d.]+ g/cc and 1 to 1[\d.]* eV"):
        tabulated(loop(0.03))


def test_the_entropy_of_argon_gas_is_the_measured_one():
    """154.846 J/(mol K) at 298.15 K and 1 bar (CODATA key values)."""
    density = 1e5 * 39.948 / (8.314462618 * 298.15) * 1e-6
    entropy = ion_entropy(materials.material("Ar"), density, 298.15 / 11604.518)
    assert entropy * 8.314462618 == pytest.approx(154.846, abs=0.01)


def test_the_entropy_is_the_average_atoms_where_that_is_right(plastic):
    atoms = average_atom(["C", "H"], np.array([12.011 / 7, 1.008 / 2]) * 11 / 14.027, 3000)["entropy_kB"]
    entropy = plastic(1, 3000, quantities="electron_entropy_kB")["electron_entropy_kB"]
    assert entropy == pytest.approx(atoms @ [1 / 3, 2 / 3], abs=0.03)

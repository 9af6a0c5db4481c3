"""Physics that needs no reference code."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense import average_atom
from warmdense.atom.mixing import Mixer
from warmdense.atom.observables import PRESSURES, observe
from warmdense.atom.pressure import ideal
from warmdense.atom.problem import BOUNDARIES, Problem
from warmdense.atom.solve import solve
from warmdense.errors import ConvergenceError
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV


def logarithmic(low, high):
    return st.floats(np.log(low), np.log(high)).map(np.exp)


problems = st.builds(Problem, st.integers(1, 92), logarithmic(0.4, 12), logarithmic(4e-4, 7e3))


@given(problems, st.sampled_from(BOUNDARIES))
def test_the_sphere_holds_z_electrons(problem, boundary):
    electrons, _ = solve(replace(problem, boundary=boundary))
    assert electrons.density[0] @ electrons.grid.volumes + electrons.layer_charge == pytest.approx(
        problem.z, rel=1e-9
    )


@given(problems)
def test_finer_numerics_change_nothing(problem):
    usual, fine = observe(*solve(problem)), observe(*solve(problem, 1.3))
    scale = fine["P_id_GPa"] + fine["P_ion_GPa"]
    for name in PRESSURES:
        assert usual[f"P_{name}_GPa"] == pytest.approx(fine[f"P_{name}_GPa"], abs=1e-3 * scale)


def neighbours(element, density, eV, **options):
    """The state, and those a step of 0.1 % away in volume and in temperature."""
    volume, temperature = np.array([[1, 1.001, 0.999, 1, 1], [1, 1, 1, 1.001, 0.999]])
    atoms = average_atom(element, density / volume, eV * temperature, thermodynamic=True, **options)
    step = 0.002 * 4 * np.pi / 3 * atoms["radius_bohr"][0] ** 3 / ATOMIC_PRESSURE_GPA
    return atoms, step, atoms["P_id_GPa"][0] + atoms["P_ion_GPa"][0]


STATES = [("Be", 2, 5), ("Al", 2.7, 1), ("Fe", 4, 10), ("C", 3, 500), ("H", 0.01, 3000)]


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize(
    ("state", "options"),
    [
        *((state, {}) for state in STATES),
        *((state, {"relativistic": True}) for state in [("Au", 19.3, 10), ("W", 100, 3000), ("H", 1, 2e5)]),
        (("Fe", 4, 0.3), {"spin": True}),
        (("Be", 2, 5), {"moment": 1}),
    ],
)
def test_pressure_and_entropy_are_the_free_energys_derivatives(state, options, boundary):
    atoms, step, scale = neighbours(*state, boundary=boundary, **options)
    free, pressure, energy = atoms["free_energy_Ha"], atoms["P_fd_GPa"], atoms["thermodynamic_energy_Ha"]
    assert pressure[0] == pytest.approx((free[2] - free[1]) / step, abs=1e-3 * scale)
    entropy = (free[4] - free[3]) / (0.002 * state[2] / HARTREE_EV)
    assert atoms["thermodynamic_entropy_kB"][0] == pytest.approx(entropy, rel=2e-4)
    # Eq. 13's entropy is that derivative exactly where F is variational, which with bands it is only nearly.
    if boundary != "bands" or state in STATES:
        assert atoms["entropy_kB"][0] == pytest.approx(entropy, rel=5e-3 if boundary == "bands" else 2e-4)
    thermal = (pressure[3] - pressure[4]) / 0.002 - pressure[0]
    assert (energy[1] - energy[2]) / step == pytest.approx(thermal, abs=5e-3 * scale)


def test_the_virial_at_the_edge_is_the_volume_integral_of_eq_26():
    problem = Problem(13, 3.0, 0.3)
    electrons, mixer = solve(problem, 1.3)
    (charge,), (part,), xc, r = electrons.charge, electrons.species, electrons.xc, electrons.grid.r
    kinetic = np.vdot(part.occupations, electrons.energies(part)) - charge @ part.potential
    interaction = charge @ (electrons.hartree / 2 - 13 / r + 3 * (xc.potential[0] - xc.free_energy))
    innermost = 2 * np.pi * 13 * electrons.density[0, 0] * r[0] ** 2  # of n Z / r, inside the first node
    expected = (2 * kinetic + interaction + innermost) / (3 * problem.volume) * ATOMIC_PRESSURE_GPA
    assert observe(electrons, mixer)["P_vir_T_GPa"] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(("element", "z"), [("H", 1), ("Fe", 26)])
def test_hot_and_dilute_is_the_classical_gas(element, z):
    atom = average_atom(element, 1e-4, 2e5)
    temperature, volume = 2e5 / HARTREE_EV, 4 * np.pi / 3 * atom["radius_bohr"] ** 3
    coulomb = -0.3 * z**2 / (atom["radius_bohr"] * temperature)  # of a uniform ion sphere
    edge_term = 1 / (np.sqrt(2 * temperature) * atom["radius_bohr"])  # 1 / kR
    for name, tolerance in {
        "fd": 1e-5,
        "id": 1e-5,
        "st_rr": edge_term,
        "vir_T": 1e-5,
        "vir_K12": edge_term,
    }.items():
        assert atom[f"P_{name}_GPa"] == pytest.approx((z + coulomb) * atom["P_ion_GPa"], rel=tolerance)
    assert atom["energy_Ha"] == pytest.approx(1.5 * z * temperature, rel=1e-4)
    sackur_tetrode = 2.5 + np.log(2 * volume / z * (temperature / (2 * np.pi)) ** 1.5)
    assert atom["entropy_kB"] == pytest.approx(z * sackur_tetrode, rel=1e-5)
    assert atom["mean_ionisation"] == pytest.approx(z)


def test_dense_and_cold_is_the_degenerate_gas():
    """Bands mimic the uniform gas the better, the more electrons fill them."""
    atom = average_atom("U", radius_bohr=0.01, temperature_eV=1.0, extrapolate=True)
    density = 92 / (4 * np.pi / 3 * 0.01**3)
    fermi, madelung = (3 * np.pi**2) ** (2 / 3) / 5 * density ** (5 / 3), -0.3 * 92 * density / 0.01
    assert atom["P_fd_GPa"] / ATOMIC_PRESSURE_GPA == pytest.approx(fermi + madelung, rel=0.03)


def test_a_degenerate_pressure_goes_as_density_to_the_five_thirds():
    atoms = average_atom("H", radius_bohr=[0.01, 0.02], temperature_eV=1.0, extrapolate=True)
    assert np.log(atoms["P_fd_GPa"][0] / atoms["P_fd_GPa"][1]) / np.log(8) == pytest.approx(5 / 3, abs=0.005)


@pytest.mark.parametrize("eta", [-20.0, 0.0, 3000.0])
def test_the_ideal_pressure_is_the_fermi_gas(eta):
    classical = 2 * (2 * np.pi) ** -1.5
    sommerfeld = 2**2.5 / (15 * np.pi**2) * 3000**2.5 * (1 + 5 * np.pi**2 / (8 * 3000**2))
    expected = {-20: classical * np.exp(-20), 0: classical * 0.8671998890, 3000: sommerfeld}[eta]
    assert ideal(eta, 1.0) == pytest.approx(expected, rel=1e-7)


def test_the_answer_does_not_depend_on_what_came_before():
    first = average_atom("Al", 2.7, 10)
    batch = average_atom(["U", "H", "Al"] * 6, [19, 0.01, 2.7] * 6, [0.1, 300, 10] * 6, cores=2)
    assert {name: values[-1] for name, values in batch.items()} == first == average_atom("Al", 2.7, 10)


def test_shells_that_compete_in_the_cold_converge():
    atom = average_atom("Sm", 0.394, 0.0101)
    assert atom["free_energy_Ha"] == pytest.approx(
        average_atom("Sm", 0.394, 0.02)["free_energy_Ha"], abs=0.01
    )


def test_a_potential_above_the_continuum_leaves_no_negative_states():
    electrons, _ = solve(Problem(6, 5.0, 20.0, "dirichlet"))
    continuum = electrons.resolution.continuum
    levels = continuum.levels(electrons.grid, electrons.species[0].potential + continuum.window.stop)
    assert (levels.bulk.sum(axis=1) + levels.layer >= 0).all()


def test_an_unconverged_atom_is_no_result(monkeypatch):
    monkeypatch.setattr(Mixer, "step", lambda self, electrons, residual: 0 * residual)
    with pytest.raises(ConvergenceError):
        average_atom("H", 1, 20)
    marked = average_atom("H", 1, 20, errors="mark")
    assert np.isnan(marked["P_fd_GPa"])
    assert "converge" in marked["status"]


@pytest.mark.parametrize(
    ("state", "option"),
    [
        (("Ho", 1.5177667727934967e-06, 0.1015437937909011), "relativistic"),
        (("Nd", 0.0004582739865894776, 0.3007361417021013), "spin"),
    ],
)
def test_an_f_level_is_found_as_it_crosses_into_the_continuum(state, option):
    atom, warmer = (average_atom(*state[:2], factor * state[2], **{option: True}) for factor in (1, 1.01))
    assert atom["free_energy_Ha"] == pytest.approx(warmer["free_energy_Ha"], abs=1e-3)

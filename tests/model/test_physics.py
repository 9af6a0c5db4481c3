"""What the shipped weights must do, whatever they were fitted to."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense import average_atom, equation_of_state
from warmdense.datasets.fpeos import read_fpeos
from warmdense.datasets.pressures import read_pressures
from warmdense.eos.grid import ELEMENTS
from warmdense.materials import element, volume_bohr3
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

each_model = pytest.mark.parametrize("model", ["atom", "fast"])


def width(state):
    return np.log(state["pressure_high_GPa"] / state["pressure_low_GPa"]) / 2


@each_model
@pytest.mark.parametrize("symbol", ["H", "Li", "C", "F", "Si"])
def test_a_hot_plasma_is_an_ideal_gas(symbol, model):
    member = element(symbol)
    state = equation_of_state(symbol, 1, 2e5, model=model)
    pv = (member.z + 1) * 2e5 / HARTREE_EV
    assert state["pressure_GPa"] * volume_bohr3(member.mass_amu, 1) == pytest.approx(
        pv * ATOMIC_PRESSURE_GPA, 5e-4
    )
    assert state["energy_Ha"] == pytest.approx(1.5 * pv, 1e-3)
    assert state["mean_ionisation"] == pytest.approx(member.z, 1e-3)


def test_the_correction_fades_with_temperature():
    symbols, temperature = np.array(ELEMENTS)[:, None], np.array([3e3, 3e4, 2e5])
    atom = average_atom(symbols, 3, temperature)
    ratio = equation_of_state(symbols, 3, temperature)["pressure_GPa"] / (
        atom["P_fd_GPa"] + atom["P_ion_GPa"]
    )
    warm, hot, hottest = np.abs(ratio - 1).max(axis=0)
    assert 0.01 > warm > 5 * hot > 25 * hottest


@each_model
def test_thin_helium_is_an_ideal_gas_of_atoms(model):
    state = equation_of_state("He", 1e-3, 0.5, model=model, extrapolate=True)
    ideal = 0.5 / HARTREE_EV / volume_bohr3(element("He").mass_amu, 1e-3) * ATOMIC_PRESSURE_GPA
    assert state["pressure_GPa"] == pytest.approx(ideal, 0.1)
    assert state["energy_low_Ha"] < -2.9037 + 0.75 / HARTREE_EV < state["energy_high_Ha"]


def test_the_fast_model_follows_the_atom_model():
    random = np.random.default_rng(0)
    states = random.choice(ELEMENTS, 150), 10 ** random.uniform(-1, 2, 150), 10 ** random.uniform(0, 4, 150)
    atom, fast = (equation_of_state(*states, model=model) for model in ("atom", "fast"))
    gap = np.abs(fast["pressure_GPa"] / atom["pressure_GPa"] - 1)
    assert gap.mean() < 1e-3
    assert (gap < width(atom) / 5).all()
    assert (
        np.abs(fast["energy_Ha"] - atom["energy_Ha"]) < (atom["energy_high_Ha"] - atom["energy_Ha"]) / 5
    ).all()


@pytest.mark.parametrize("symbol", ELEMENTS)
def test_stable_and_nearly_consistent(symbol):
    density, temperature = np.geomspace(0.1, 100, 150), np.geomspace(0.5, 1e4, 200)
    state = equation_of_state(symbol, density[:, None], temperature, model="fast")
    pressure, energy = state["pressure_GPa"], state["energy_Ha"]
    assert (np.diff(pressure, axis=0) > 0).all()
    assert (np.diff(pressure[:, temperature > 1], axis=1) > 0).all()  # below, it falls as N2 dissociates
    assert (np.diff(energy, axis=1) > 0).all()
    pv = pressure * volume_bohr3(element(symbol).mass_amu, density[:, None]) / ATOMIC_PRESSURE_GPA
    heating = np.gradient(np.log(pressure), np.log(temperature), axis=1)
    residual = np.gradient(energy, np.log(density), axis=0) / pv + heating - 1
    assert np.median(np.abs(residual)) < 0.01


@each_model
def test_isotopes_are_hydrogen_at_the_same_number_density(model):
    density = 0.7 * np.array([element(symbol).mass_amu for symbol in "HDT"])
    state = equation_of_state(list("HDT"), density, 8, model=model)
    for name in ("pressure_GPa", "pressure_high_GPa", "energy_Ha"):
        assert state[name] == pytest.approx(state[name][0], 1e-6)


@each_model
def test_the_interval_admits_that_cold_matter_is_hard(model):
    solids = [["Li"], ["C"], ["Al"], ["Si"]], [[0.53], [3.5], [2.7], [2.3]]
    cold, warm, hot = width(equation_of_state(*solids, [0.5, 20, 2000], model=model)).T
    assert cold.min() > 0.1 > warm.max()
    assert warm.min() > 0.01 > hot.max()


@each_model
def test_the_interval_widens_past_the_range(model):
    inside, hotter, denser, heavier = width(
        equation_of_state(
            ["Si"] * 3 + ["Fe"], [100, 100, 300, 100], [2e5, 6e5, 2e5, 2e5], model=model, extrapolate=True
        )
    )
    assert min(hotter, denser, heavier) > 10 * inside


@pytest.mark.parametrize("symbol", ["Ar", "Fe", "Au"])
def test_the_models_intervals_meet_for_heavy_elements(symbol):
    states = symbol, [1, 10, 30], [100, 10, 3000]
    atom, fast = (equation_of_state(*states, model=model, extrapolate=True) for model in ("atom", "fast"))
    for name, unit in (("pressure", "GPa"), ("energy", "Ha")):
        assert (fast[f"{name}_low_{unit}"] < atom[f"{name}_{unit}"]).all()
        assert (atom[f"{name}_{unit}"] < fast[f"{name}_high_{unit}"]).all()


@given(st.sampled_from([*ELEMENTS, "Fe", "U"]), st.floats(-8, 8), st.floats(-4, 8))
def test_any_state_has_an_ordered_finite_answer(symbol, log_density, log_temperature):
    state = equation_of_state(symbol, 10**log_density, 10**log_temperature, model="fast", extrapolate=True)
    assert 0 < state["pressure_low_GPa"] < state["pressure_GPa"] < state["pressure_high_GPa"] < np.inf
    assert -np.inf < state["energy_low_Ha"] < state["energy_Ha"] < state["energy_high_Ha"] < np.inf
    assert 0 <= state["mean_ionisation"] <= element(symbol).z


def test_the_weights_hold_their_training_data_which_is_all_in_range(data_dir):
    table = read_pressures(data_dir / "eos/fpeos_elements.csv")
    state = equation_of_state(table["element"], table["density_g_cc"], table["temperature_eV"], model="fast")
    assert np.mean(np.abs(state["pressure_GPa"] / table["pressure_GPa"] - 1)) < 0.009

    table = read_fpeos(data_dir / "fpeos/Mg_EOS_09-18-20.txt").columns
    energy = equation_of_state("Mg", table["density_g_cc"], table["temperature_eV"], model="fast")[
        "energy_Ha"
    ]
    pv = (
        table["pressure_GPa"]
        / ATOMIC_PRESSURE_GPA
        * volume_bohr3(element("Mg").mass_amu, table["density_g_cc"])
    )
    assert np.mean(np.abs(energy - table["energy_Ha"]) / (1.5 * pv + 0.05)) < 0.01

"""What must hold for every element, at seeded random states."""

import numpy as np
import pytest
from scipy.special import kve

from warmdense import equation_of_state
from warmdense.elements import periodic_table
from warmdense.eos.elements import element_free_energy
from warmdense.eos.recipe import unstable_states
from warmdense.eos.solids import gigapascals, megajoules_per_kg, solid_elements
from warmdense.materials import volume_bohr3
from warmdense.units import AMU_ELECTRON_MASSES, EV_K, HARTREE_EV

LIGHT_SQUARED = 137.035999**2
every_element = pytest.mark.parametrize("symbol", solid_elements())


def model_of(symbol):
    return element_free_energy(periodic_table()[symbol].z)


def random_states(symbol, count):
    """Half over the whole range, and half in the solid, the liquid and the warm dense matter around them."""
    random, solid = np.random.default_rng(periodic_table()[symbol].z), solid_elements()[symbol].density_g_cc
    density = np.append(10 ** random.uniform(-6, 4, count), solid * 10 ** random.uniform(-2, 1.3, count))
    return density, 10 ** np.append(random.uniform(-4, 5.3, count), random.uniform(-3, 2, count))


@every_element
def test_the_solid_rests_at_its_density_with_its_speed_of_sound(symbol):
    solid = solid_elements()[symbol]
    state = equation_of_state(symbol, solid.density_g_cc, temperature_K=solid.temperature_K)
    assert state["pressure_GPa"] == pytest.approx(1e-4, abs=1e-7)
    assert not state["two_phase"]
    if solid.sound_speed_km_s:
        assert state["sound_speed_km_s"] == pytest.approx(solid.sound_speed_km_s, rel=1e-4)
    binding = model_of(symbol).free_atoms_Ha - model_of(symbol).least_energy_Ha
    assert binding * HARTREE_EV == pytest.approx(solid.cohesive_energy_eV - solid.bond_energy_eV, abs=0.02)


@every_element
def test_matter_is_stable(symbol):
    state = model_of(symbol).evaluate(*random_states(symbol, 20_000))
    assert all(np.isfinite(values).all() for values in state.values())
    assert (state["entropy_kB"] > 0).all() and (state["heat_capacity_kB"] > 0).all()
    assert (state["sound_speed_km_s"][~state["two_phase"]] > 0).all()
    assert (state["pressure_GPa"] >= 0).all() and (state["specific_energy_MJ_kg"] > 0).all()
    assert (state["pressure_low_GPa"] <= state["pressure_GPa"]).all()
    assert (state["pressure_GPa"] <= state["pressure_high_GPa"]).all()
    assert not unstable_states(model_of(symbol)).size


@every_element
@pytest.mark.parametrize("two_phase", ["maxwell", "loops"])
def test_everything_is_a_derivative_of_the_free_energy(symbol, two_phase):
    model, (density, temperature), h = (
        model_of(symbol).with_two_phase(two_phase),
        random_states(symbol, 150),
        1e-5,
    )
    temperature += 0.01  # in the cold the differences drown in the rounding of the core's energy
    steps = ((1, 1), (1 + h, 1), (1 - h, 1), (1, 1 + h), (1, 1 - h))
    at, denser, thinner, hotter, colder = states = [
        model.evaluate(density * a, temperature * b) for a, b in steps
    ]
    same = np.ptp([state["two_phase"].astype(int) for state in states], axis=0) == 0
    mass, t = model.material.mean_mass_amu, temperature / HARTREE_EV
    work, rounding = (
        at["pressure_GPa"] / (density * gigapascals(mass)),
        4e-16 * np.abs(at["free_energy_Ha"]) / h,
    )

    def agree(ours, difference, scale):
        assert (np.abs(ours - difference / (2 * h)) < 2e-4 * scale + rounding)[same].all()

    agree(work, denser["free_energy_Ha"] - thinner["free_energy_Ha"], np.abs(work) + t)
    agree(
        t * at["entropy_kB"], colder["free_energy_Ha"] - hotter["free_energy_Ha"], t * (1 + at["entropy_kB"])
    )
    heat = t * at["heat_capacity_kB"]
    agree(heat, hotter["energy_Ha"] - colder["energy_Ha"], heat + t)
    in_work = 1 / (density * gigapascals(mass))
    agree(
        at["gruneisen"] * heat,
        (hotter["pressure_GPa"] - colder["pressure_GPa"]) * in_work,
        heat + t + 1e-4 * np.abs(work),
    )
    isothermal = at["sound_speed_km_s"] ** 2 / megajoules_per_kg(mass) - at["gruneisen"] ** 2 * heat
    same &= np.isfinite(isothermal)
    agree(
        isothermal,
        (denser["pressure_GPa"] - thinner["pressure_GPa"]) * in_work,
        np.abs(isothermal) + heat + t,
    )


@every_element
def test_the_hot_thin_limit_is_the_ideal_gas(symbol):
    """Of Sackur and Tetrode for the nuclei, and of Jüttner for the electrons."""
    member, t = periodic_table()[symbol], 1.5e5 / HARTREE_EV
    z, volume, ratio = member.z, volume_bohr3(member.mass_amu, 1e-5), LIGHT_SQUARED / t
    kinetic = t * (3 + ratio * (kve(1, ratio) / kve(2, ratio) - 1))
    states = volume / z * LIGHT_SQUARED**1.5 / np.pi**2 * kve(2, ratio) / ratio
    nuclei = 2.5 + np.log(volume * (member.mass_amu * AMU_ELECTRON_MASSES * t / (2 * np.pi)) ** 1.5)
    state = equation_of_state(symbol, 1e-5, t * HARTREE_EV)
    assert state["pressure_GPa"] == pytest.approx((z + 1) * t * 1e-5 * gigapascals(member.mass_amu), rel=2e-3)
    assert state["energy_Ha"] == pytest.approx(1.5 * t + z * kinetic, rel=5e-3)
    assert state["entropy_kB"] == pytest.approx(nuclei + z * (1 + np.log(states) + kinetic / t), rel=1e-3)
    assert state["mean_ionisation"] == pytest.approx(z, rel=3e-3)


@every_element
def test_the_third_law(symbol):
    state = equation_of_state(symbol, 2 * solid_elements()[symbol].density_g_cc, temperature_K=[0, 0.01, 0.1])
    assert state["entropy_kB"][0] == state["heat_capacity_kB"][0] == 0
    assert 0 < state["entropy_kB"][1] < 0.101 * state["entropy_kB"][2]  # it vanishes at least as T does


@every_element
def test_heating_never_takes_back_free_electrons(symbol):
    density = solid_elements()[symbol].density_g_cc * np.geomspace(0.01, 30, 12)[:, None]
    ionisation = equation_of_state(symbol, density, np.geomspace(2, 2e5, 400))["mean_ionisation"]
    assert ((ionisation > 0) & (ionisation < periodic_table()[symbol].z)).all()
    assert np.diff(ionisation).min() > -1e-9


@every_element
def test_energy_and_entropy_give_back_the_temperature(symbol):
    model, (density, temperature) = model_of(symbol), random_states(symbol, 200)
    state = model.evaluate(density, temperature + 0.1)
    for name in ("energy_Ha", "entropy_kB"):
        assert model.temperature(density, state[name], name, 0, 1e6) == pytest.approx(
            temperature + 0.1, rel=1e-5
        )


def test_a_temperature_outside_the_bounds_is_infinite_and_one_on_them_is_the_bound():
    model, density = model_of("Al"), np.full(4, 3.0)
    energy = model.evaluate(density, np.array([1, 2, 20, 30.0]))["energy_Ha"]
    assert model.temperature(density, energy, "energy_Ha", 2, 20) == pytest.approx([-np.inf, 2, 20, np.inf])


@pytest.mark.parametrize(
    ("symbol", "entropy_J_mol_K"), [("Al", 28.3), ("Cu", 33.2), ("Na", 51.3), ("Au", 47.5)]
)
def test_the_standard_entropy(symbol, entropy_J_mol_K):
    state = equation_of_state(symbol, solid_elements()[symbol].density_g_cc, temperature_K=298)
    assert 8.314 * state["entropy_kB"] == pytest.approx(entropy_J_mol_K, abs=3.5)


def test_argon_at_room_conditions_is_the_measured_gas():
    state = equation_of_state("Ar", 1.6116e-3, 298.15 / EV_K)  # 1 bar
    assert state["pressure_GPa"] == pytest.approx(1e-4, rel=5e-3)
    assert 8.314 * state["entropy_kB"] == pytest.approx(154.85, abs=0.1)
    assert state["sound_speed_km_s"] == pytest.approx(0.3216, rel=5e-3)


def test_the_densest_hydrogen_is_the_degenerate_gas():
    """The average atom's bands would give 28 % more."""
    electrons = 1 / volume_bohr3(1.008, 1e4)
    fermi_gas = (3 * np.pi**2) ** (2 / 3) / 5 * electrons ** (2 / 3) * 1e4 * gigapascals(1.008)
    assert equation_of_state("H", 1e4, 0)["pressure_GPa"] == pytest.approx(0.96 * fermi_gas, rel=0.02)


@pytest.mark.parametrize("symbol", ["Al", "Fe", "Cu"])
def test_a_strongly_compressed_crystal_does_not_melt_at_an_electronvolt(symbol):
    """Melting would add 2 k to the entropy of its phonons, and its electrons are degenerate."""
    assert model_of(symbol).electrons(np.array([1000.0]), np.array([1.0]))["entropy_kB"] < 0.5

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from warmdense import materials
from warmdense.eos import ranges
from warmdense.eos.api import equation_of_state
from warmdense.eos.table import Table
from warmdense.eos.tabulate import table
from warmdense.errors import InputError, RangeError
from warmdense.units import ATOMIC_PRESSURE_GPA

# The nodes and midpoints of the fixture.
DENSITY, TEMPERATURE = np.meshgrid(np.geomspace(0.1, 100, 25), np.geomspace(1, 1e4, 33), indexing="ij")
UP, DOWN = 1 + 1e-8, 1 - 1e-8


def slopes(table, name):
    """Finite differences in ln(density) and in ln(T)."""
    return (
        (table(DENSITY * UP, TEMPERATURE)[name] - table(DENSITY * DOWN, TEMPERATURE)[name]) / 2e-8,
        (table(DENSITY, TEMPERATURE * UP)[name] - table(DENSITY, TEMPERATURE * DOWN)[name]) / 2e-8,
    )


def test_the_quantities_derive_from_one_free_energy(plastic):
    state = plastic(DENSITY, TEMPERATURE)
    p, t = state["pressure_GPa"], TEMPERATURE / 27.211386245988
    volume = materials.volume_bohr3(plastic.material.mean_mass_amu, DENSITY) / ATOMIC_PRESSURE_GPA
    (p_x, p_y), (e_x, e_y), (s_x, s_y) = (
        slopes(plastic, n) for n in ("pressure_GPa", "energy_Ha", "entropy_kB")
    )
    assert np.abs((-e_x / volume - (p_y - p)) / p).max() < 1e-3
    np.testing.assert_allclose(state["heat_capacity_kB"], e_y / t, rtol=1e-3)
    np.testing.assert_allclose(state["heat_capacity_kB"], s_y, rtol=1e-3)
    np.testing.assert_allclose(state["gruneisen"], volume * p_y / e_y, atol=1e-3)
    np.testing.assert_allclose(state["sound_speed_km_s"] ** 2, (p_x - p_y * s_x / s_y) / DENSITY, rtol=1e-3)
    np.testing.assert_allclose(
        state["free_energy_Ha"], state["energy_Ha"] - t * state["entropy_kB"], atol=1e-8
    )


@pytest.mark.parametrize("formula", ["CH2", "SiO2", "H2O", "LiF", "BN", "B4C", "DT", "MgSiO3", "He"])
def test_a_table_over_the_usual_range_is_stable_and_near_the_model(formula):
    result = table(formula, "0.1:100:13", "1eV:10keV:17", model="fast")
    state = result(DENSITY, TEMPERATURE)
    assert (state["heat_capacity_kB"] > 1.5).all() and (state["sound_speed_km_s"] > 0).all()
    model = equation_of_state(formula, DENSITY, TEMPERATURE, model="fast")
    assert np.abs(state["pressure_GPa"] / model["pressure_GPa"] - 1).mean() < 0.01


def test_a_table_from_average_atoms_follows_the_mixing_rule():
    result = table("LiH", [2, 4], [50, 100])
    direct = equation_of_state("LiH", 3, 70)
    state = result(3, 70, quantities=["pressure_GPa", "energy_Ha", "pressure_high_GPa", "mean_ionisation"])
    assert state["pressure_GPa"] == pytest.approx(direct["pressure_GPa"], rel=3e-3)
    assert state["energy_Ha"] == pytest.approx(direct["energy_Ha"], abs=0.05)
    assert state["pressure_high_GPa"] == pytest.approx(direct["pressure_high_GPa"], rel=0.01)
    assert state["mean_ionisation"] == pytest.approx(direct["mean_ionisation"], abs=0.05)


def test_interpolation_returns_every_quantity_at_the_nodes(plastic):
    values = plastic(plastic.density_g_cc[:, None], plastic.temperature_eV, quantities=plastic.quantities)
    for name in plastic.quantities:
        np.testing.assert_allclose(values[name], plastic.dataset[name], rtol=1e-9, atol=1e-12, err_msg=name)
    assert (values["pressure_low_GPa"] <= values["pressure_GPa"]).all()
    assert (values["electron_specific_energy_MJ_kg"] > 0).all()


@pytest.mark.parametrize("name", ["energy_Ha", "specific_energy_MJ_kg", "entropy_kB"])
def test_inversion_returns_the_temperature(plastic, name):
    values = plastic(DENSITY, TEMPERATURE, quantities=name)
    np.testing.assert_allclose(plastic.temperature(DENSITY, **values), TEMPERATURE, rtol=1e-9)


@pytest.mark.parametrize(("i", "j"), list(product((0, -1), repeat=2)))
def test_corners_and_one_rounding_step_inside_them(plastic, i, j):
    node = plastic.dataset.isel(density_g_cc=i, temperature_eV=j)
    corner = np.array([node["density_g_cc"], node["temperature_eV"]])
    for density, temperature in (corner, np.nextafter(corner, 10)):
        state = plastic(density, temperature)
        assert state["pressure_GPa"] == pytest.approx(float(node["pressure_GPa"]), rel=1e-10)
        assert plastic.temperature(density, state["energy_Ha"]) == pytest.approx(corner[1], rel=1e-9)
    in_kelvin = plastic(corner[0], temperature_K=float(node["temperature_K"]))
    assert in_kelvin["energy_Ha"] == pytest.approx(float(node["energy_Ha"]))


@pytest.mark.parametrize("state", [(0.0999, 10), (1, 1.001e4), (np.nan, 10), (1, [10, -1])])
def test_a_query_outside_the_table_is_refused(plastic, state):
    with pytest.raises(RangeError, match="outside the table"):
        plastic(*state)


@pytest.mark.parametrize("energy", [-100, 1e6, np.nan, np.inf])
def test_an_energy_outside_the_table_is_refused(plastic, energy):
    with pytest.raises(RangeError, match="no temperature"):
        plastic.temperature(1, energy)


def test_extrapolated_states_are_marked():
    result = table("CH", [0.05, 0.2, 1], [100, 200], model="fast", extrapolate=True)
    assert result.dataset["extrapolated"].values.tolist() == [[True, True], [False, False], [False, False]]


def test_a_saved_table_loads_as_it_was(plastic, tmp_path):
    plastic.save(tmp_path / "t.nc")
    loaded = Table.load(tmp_path / "t.nc")
    assert loaded(2, 30) == plastic(2, 30)
    assert loaded.dataset.equals(plastic.dataset)


def test_a_version_1_file_opens():
    saved = Table.load(Path(__file__).with_name("table_v1.nc"))
    assert saved(2, 1000)["pressure_GPa"] == pytest.approx(saved.dataset["pressure_GPa"].item(0, 0))
    assert saved(2, 1000)["pressure_GPa"] == pytest.approx(3.83e5, rel=0.02)  # the ideal plasma's


def test_ranges_are_logarithmic_and_may_be_joined():
    np.testing.assert_allclose(ranges.temperatures("1eV:1e+2eV:3 + 0.05keV + 10eV"), [1, 10, 50, 100])
    with pytest.raises(InputError, match="reversed"):
        ranges.densities([2, 1])

import io

import numpy as np
import pandas as pd
import pytest

from warmdense import equation_of_state, materials
from warmdense.datasets.fpeos import read_fpeos, read_hugoniot
from warmdense.eos.models import free_energy_of
from warmdense.eos.solids import megajoules_per_kg
from warmdense.errors import InputError, RangeError
from warmdense.shocks.fpeos_comparison import score_compound, score_hugoniot
from warmdense.shocks.hugoniot import CutShort, hugoniot
from warmdense.shocks.isentrope import isentrope
from warmdense.tables.api import table


@pytest.fixture(scope="module")
def plastic():
    return table("CH2", "0.1:100:13", "1eV:10keV:17")


def test_a_shock_conserves_mass_momentum_and_energy(plastic):
    curve = hugoniot(plastic, 0.95, initial_energy_Ha=-13.1, initial_pressure_GPa=2.0)
    up, us = curve["up_km_s"], curve["us_km_s"]
    np.testing.assert_allclose(curve["density_g_cc"] * (us - up), 0.95 * us)
    np.testing.assert_allclose(curve["pressure_GPa"] - 2, 0.95 * us * up)
    gain = (curve["energy_Ha"] + 13.1) * megajoules_per_kg(plastic.material.mean_mass_amu)
    np.testing.assert_allclose(0.95 * us * (gain + up**2 / 2), curve["pressure_GPa"] * up)
    assert (curve["sound_speed_km_s"] > us - up).all() and (np.diff(curve["entropy_kB"]) > 0).all()
    assert curve["initial_energy_source"][0] == curve["initial_pressure_source"][0] == "given"


def test_a_strong_shock_compresses_fourfold():
    """Hot enough to be an ideal plasma, and too cold for its electrons to be relativistic."""
    assert hugoniot("DT", 0.25, "1keV")["compression"] == pytest.approx([4], abs=0.02)


def test_the_weakest_shock_is_sound():
    solid = free_energy_of(materials.material("Cu")).solid
    assert hugoniot("Cu", up_km_s=1e-3)["us_km_s"] == pytest.approx([solid.sound_speed_km_s], rel=5e-3)


@pytest.mark.parametrize("density", [0.01, 1.0, None, 5.0])
@pytest.mark.parametrize("name", ["us_km_s", "pressure_GPa", "temperature_K"])
def test_any_strength_names_the_same_shocks_in_the_order_given(name, density):
    curve = hugoniot("Al", density, up_km_s="30+1:10:4+0.5")
    again = hugoniot(free_energy_of(materials.material("Al")), density, **{name: curve[name]})
    np.testing.assert_allclose(again["up_km_s"], [30, *np.geomspace(1, 10, 4), 0.5], rtol=1e-6)


def test_there_is_no_jump_from_porous_to_precompressed():
    solid = hugoniot("Cu", up_km_s=2)
    for factor in (1 - 1e-5, 1 + 1e-5):
        near = hugoniot("Cu", solid["initial_density_g_cc"] * factor, up_km_s=2)
        assert near["us_km_s"] == pytest.approx(solid["us_km_s"], rel=1e-4)
    porous, squeezed = hugoniot("Cu", 4.0), hugoniot("Cu", 12.0)
    assert porous["initial_pressure_GPa"][0] < 1e-9 and squeezed["initial_pressure_GPa"][0] > 50
    assert porous["initial_energy_Ha"][0] == pytest.approx(solid["initial_energy_Ha"][0], abs=1e-7)


def test_the_interval_of_the_shock_speed_is_the_pressures_carried_through():
    copper, curve = free_energy_of(materials.material("Cu")), hugoniot("Cu", 6.0, up_km_s=[2, 20])
    up = curve["up_km_s"]

    def state(us):
        density, energy = 6 * us / (us - up), curve["energy_Ha"]
        return copper.evaluate(density, copper.temperature(density, energy, "energy_Ha", 0, 1e5))

    low, middle, high = (state(curve["us_km_s"] + step) for step in (-1e-5, 0, 1e-5))
    slope = (high["pressure_GPa"] - low["pressure_GPa"]) / 2e-5 - 6 * up
    expected = (middle["pressure_high_GPa"] - middle["pressure_GPa"]) / abs(slope)
    np.testing.assert_allclose(curve["us_high_km_s"] - curve["us_km_s"], expected, rtol=1e-4)


def test_a_foams_curve_is_whole():
    curve = hugoniot("SiO2", 0.1)
    assert len(curve["compression"]) == 201 and curve["compression"].max() > 9


def test_a_gas_starts_at_its_own_pressure():
    curve = hugoniot("Ne", 9e-4, initial_temperature_eV="273K")
    assert (
        curve["initial_pressure_GPa"][0] == pytest.approx(1.013e-4, rel=0.02)
        and curve["compression"].max() > 8
    )


def test_two_shocks_are_cooler_than_one_and_lie_near_the_isentrope():
    second, single = (
        hugoniot("Al", pressure_GPa=[101, 400], first_shock_GPa=100),
        hugoniot("Al", pressure_GPa=400),
    )
    assert second["temperature_K"][1] < single["temperature_K"][0]
    ramp = isentrope("Al", second["density_g_cc"][0], first_shock_GPa=100)
    assert ramp["pressure_GPa"] == pytest.approx([101], rel=1e-6)
    assert ramp["up_km_s"] == pytest.approx(second["reflected_up_km_s"][0], rel=1e-6)


def test_a_free_surface_doubles_a_weak_shocks_particle_speed():
    release = isentrope("Cu", "9.3:0.001:5", first_shock_GPa=10)
    assert release["up_km_s"][-1] == pytest.approx(
        2 * hugoniot("Cu", pressure_GPa=10)["up_km_s"][0], rel=5e-3
    )
    rising = isentrope("Cu", "0.001:9.3:5", first_shock_GPa=10)
    np.testing.assert_allclose(rising["up_km_s"][::-1], release["up_km_s"])


def test_a_hot_isentrope_is_the_ideal_gases_both_ways():
    curve = isentrope("H", "0.2:5:9", "500eV", initial_density_g_cc=1)
    np.testing.assert_allclose(curve["temperature_eV"], 500 * curve["density_g_cc"] ** (2 / 3), rtol=5e-3)
    speeds = curve["sound_speed_km_s"]
    np.testing.assert_allclose(curve["up_km_s"], 3 * abs(speeds - speeds[4]), rtol=0.01, atol=1e-3)


def test_a_table_that_cuts_a_curve_short_says_so(command, tmp_path):
    table("Al", "2:11:5", "1eV:100keV:5").save(path := tmp_path / "t.nc")
    status, _, error = command("hugoniot", path)
    assert status == 0 and "left out" in error and "largest" not in error
    assert "largest compression" in command("hugoniot", "Al")[2]
    with pytest.warns(CutShort, match="outside the table"):
        hugoniot(table("Al", "2:11:5", "0K+100keV"))


def test_the_energy_on_an_isentrope_is_the_work_done(plastic):
    curve = isentrope(plastic, "1:100:800", 5)
    volume = materials.volume_bohr3(plastic.material.mean_mass_amu, curve["density_g_cc"])
    work = -np.trapezoid(curve["pressure_GPa"] / 29421.0157, volume)
    assert np.ptp(curve["energy_Ha"]) == pytest.approx(work, rel=1e-4)


def test_what_no_path_reaches_is_refused(plastic):
    with pytest.raises(RangeError, match="no shock"):
        hugoniot(plastic, 1, [2, 100], initial_energy_Ha=-10)
    with pytest.raises(RangeError, match="leaves the range"):
        isentrope(plastic, "1:100:5", 5000)
    with pytest.raises(RangeError, match="validated range"):
        hugoniot("Al", 5e3, up_km_s=3e3)
    with pytest.raises(RangeError, match="outruns sound"):
        hugoniot("Al", us_km_s=3)
    with pytest.raises(InputError, match="only one"):
        hugoniot("Al", us_km_s=8, up_km_s=2)
    with pytest.raises(InputError, match="initial energy"):
        hugoniot("MgO", 3.57, initial_energy_Ha=np.nan)


def test_the_command_says_what_it_estimated(command, tmp_path):
    status, out, error = command(
        "hugoniot", "BN", "--density=2.26", "--model=fast", "--plot", tmp_path / "h.png"
    )
    curve = pd.read_csv(io.StringIO(out))
    assert status == 0 and error.count("(estimated)") == 2 and (tmp_path / "h.png").exists()
    assert list(curve)[:6] == [
        "temperature_K",
        "density_g_cc",
        "compression",
        "pressure_GPa",
        "up_km_s",
        "us_km_s",
    ]
    assert set(curve["initial_energy_source"]) == {"estimated"}


def test_a_saved_table_is_never_overwritten(command, plastic, tmp_path):
    plastic.save(path := tmp_path / "t.nc")
    status, _, error = command("hugoniot", path, "--density=1", "--out", path)
    assert status == 1 and "also the input" in error
    assert command("isentrope", path, "--density=1:10:4", "--temperature=5eV")[1].count("\n") == 5


@pytest.mark.parametrize("name", ["C18H18", "MgO"])
def test_compounds_match_fpeos(data_dir, name):
    hot, _ = score_compound(read_fpeos(data_dir / f"fpeos/{name}_EOS_09-18-20.txt"), model="fast")
    assert max(hot["MAPE_eos"], hot["MAPE_table"]) < 2


@pytest.mark.parametrize("name", ["He", "C", "MgO"])
def test_the_largest_compression_matches_fpeos(data_dir, name):
    reference = read_hugoniot(data_dir / f"fpeos/hugoniots/FPEOS_Hugoniot_{name}.txt")
    assert abs(score_hugoniot(name, reference, model="fast")[1]["error_percent"]) < 2


def test_the_first_releases_examples_run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in (
        "table CH2 --density 0.1:100:60 --temperature 1eV:10keV:60 --model fast --out ch2.nc --out ch2.ses",
        "hugoniot ch2.nc --density 0.95 --out h.csv --plot h.png",
        "isentrope DT --density 0.25:100:40 --temperature 2eV --model fast --out s.csv",
    ):
        assert command(*line.split())[0] == 0
    assert pd.read_csv("h.csv")["temperature_eV"].iloc[[0, -1]].tolist() == [1, 1e4]
    silica = table("SiO2", np.geomspace(1, 20, 30), "2eV:2keV:40", model="fast")
    assert 4 < hugoniot(silica, 2.65)["compression"].max() < 5.5
    assert isentrope(silica, "2.65:20:30", 5.0)["temperature_eV"][0] == pytest.approx(5)


def test_fresh_atoms_give_a_path_the_values_of_their_eos():
    shock = hugoniot("He", 0.5, "300eV", model="atom")
    direct = equation_of_state("He", shock["density_g_cc"], 300, model="atom")
    assert shock["pressure_GPa"] == pytest.approx(direct["pressure_GPa"], rel=1e-6)
    assert shock["pressure_GPa"] != hugoniot("He", 0.5, "300eV")["pressure_GPa"]

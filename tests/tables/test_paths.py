import io

import numpy as np
import pandas as pd
import pytest

from warmdense import materials
from warmdense.datasets.fpeos import read_fpeos, read_hugoniot
from warmdense.eos.ambient import ambient_state, heat_of_formation_Ha
from warmdense.eos.fpeos_comparison import score_compound, score_hugoniot
from warmdense.eos.hugoniot import hugoniot
from warmdense.eos.isentrope import isentrope
from warmdense.eos.surface import megajoules_per_kg
from warmdense.errors import InputError, RangeError


def test_a_shock_conserves_mass_momentum_and_energy(plastic):
    curve = hugoniot(plastic, 0.95, initial_energy_Ha=-13.0, initial_pressure_GPa=2.0)
    up, us = curve["up_km_s"], curve["us_km_s"]
    np.testing.assert_allclose(curve["density_g_cc"] * (us - up), 0.95 * us)
    np.testing.assert_allclose(curve["pressure_GPa"] - 2, 0.95 * us * up)
    gain = (curve["energy_Ha"] + 13) * megajoules_per_kg(plastic.material)
    np.testing.assert_allclose(0.95 * us * (gain + up**2 / 2), curve["pressure_GPa"] * up)
    assert (curve["sound_speed_km_s"] > us - up).all() and (np.diff(curve["entropy_kB"]) > 0).all()
    assert curve["initial_energy_source"][0] == curve["initial_pressure_source"][0] == "given"


def test_the_strongest_shock_compresses_fourfold():
    curve = hugoniot("DT", 0.25, 1e5, model="fast")
    assert curve["compression"] == pytest.approx([4], abs=0.005)


def test_a_foams_curve_is_not_cut_short():
    curve = hugoniot("SiO2", 0.1, model="fast")
    assert len(curve["compression"]) == 201 and curve["compression"].max() > 9


def test_hydrogen_starts_as_molecules():
    assert ambient_state(materials.material("D"), 0.17, "fast") == pytest.approx((-1.1674 / 2, 0), abs=1e-4)


def test_a_thin_gas_is_compressed_far_more():
    assert hugoniot("Ne", 9e-4, model="fast", extrapolate=True)["compression"].max() > 8


@pytest.mark.parametrize(
    ("formula", "kilojoules"), [("H2O", -286 / 3), ("SiO2", -911 / 3), ("Al2O3", -1676 / 5)]
)
def test_heats_of_formation_are_near_the_measured_ones(formula, kilojoules):
    assert heat_of_formation_Ha(materials.material(formula)) * 2625.5 == pytest.approx(kilojoules, rel=0.15)


def test_a_foam_starts_like_its_solid_and_compressed_matter_does_not():
    foam, solid, squeezed = (ambient_state(materials.material("CH2"), rho, "fast") for rho in (0.05, 0.95, 6))
    assert foam == solid and solid[1] == 0
    assert squeezed[0] > solid[0] and squeezed[1] > 500


def test_a_hot_isentrope_is_the_ideal_gases_both_ways():
    curve = isentrope("LiH", "0.2:5:9", 3000, initial_density_g_cc=1, model="fast")
    np.testing.assert_allclose(curve["temperature_eV"], 3000 * curve["density_g_cc"] ** (2 / 3), rtol=3e-3)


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
        hugoniot("MgO", 40)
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

import io

import numpy as np
import pandas as pd
import pytest

from warmdense import InputError, RangeError, hugoniot, isentrope, match, table
from warmdense.datasets.measured_shocks import read_measured_shocks

SAMPLES = [
    ("polystyrene", None, "release"),
    ("fused silica", None, "release"),
    ("polystyrene", 0.05, "release"),
    ("Cu", None, "shock"),
    ("W", 12.0, "shock"),
]


@pytest.mark.parametrize(("sample", "density", "wave"), SAMPLES)
def test_both_sides_have_one_pressure_and_particle_speed(sample, density, wave):
    shots = match("aluminium", sample, us_km_s=[12, 20, 60], sample_density_g_cc=density, extrapolate=True)
    assert shots["reflected_wave"][1] == wave
    own = hugoniot(sample, density, us_km_s=shots["sample_us_km_s"], extrapolate=True)
    for name in ("pressure_GPa", "up_km_s"):
        np.testing.assert_allclose(shots[f"standard_{name}"], shots[f"sample_{name}"], rtol=1e-7)
        np.testing.assert_allclose(own[name], shots[f"sample_{name}"], rtol=1e-6)
    first = {"first_shock_GPa": shots["incident_pressure_GPa"][1]}
    if wave == "shock":
        up = hugoniot("Al", pressure_GPa=shots["sample_pressure_GPa"][1], **first)["reflected_up_km_s"]
    else:
        up = isentrope("Al", shots["standard_density_g_cc"][1], **first)["up_km_s"]
    assert up[0] == pytest.approx(shots["sample_up_km_s"][1], rel=1e-4)


@pytest.mark.parametrize("drive", [{"us_km_s": [12, 20, 60]}, {"flyer_km_s": [5, 25]}])
@pytest.mark.parametrize(("sample", "density", "_"), SAMPLES)
def test_backwards_recovers_forwards(sample, density, _, drive):
    settings = drive | {"sample_density_g_cc": density, "extrapolate": True}
    forwards = match("Al", sample, **settings)
    backwards = match("Al", sample, sample_us_km_s=forwards["sample_us_km_s"], **settings)
    for name in ("pressure_GPa", "up_km_s", "density_g_cc"):
        np.testing.assert_allclose(backwards[f"sample_{name}"], forwards[f"sample_{name}"], rtol=1e-6)


def test_like_materials_have_no_interface():
    assert match("Al", "Al", us_km_s=[7, 20])["sample_us_km_s"] == pytest.approx([7, 20], rel=1e-7)
    assert match("Cu", "Cu", flyer_km_s=[0.1, 30])["sample_up_km_s"] == pytest.approx([0.05, 15], rel=1e-7)


def test_errors_are_the_scatter_of_many_shots():
    random = np.random.default_rng(0)
    many = match(
        "Al", "quartz", us_km_s=random.normal(20, 0.1, 600), sample_us_km_s=random.normal(19.5, 0.2, 600)
    )
    one = match("Al", "quartz", us_km_s=20, sample_us_km_s=19.5, us_error_km_s=0.1, sample_us_error_km_s=0.2)
    for name, unit in (("pressure", "GPa"), ("up", "km_s"), ("us", "km_s"), ("density", "g_cc")):
        assert one[f"sample_{name}_error_{unit}"][0] == pytest.approx(
            many[f"sample_{name}_{unit}"].std(), rel=0.1
        )


def test_the_densitys_error_is_its_effect():
    shots = [
        match("Al", "quartz", us_km_s=20, sample_density_g_cc=d, sample_density_error_g_cc=0.01)
        for d in (2.0, 2.01)
    ]
    change = abs(shots[1]["sample_pressure_GPa"] - shots[0]["sample_pressure_GPa"])
    assert shots[0]["sample_pressure_error_GPa"] == pytest.approx(change, rel=0.02)


def test_the_models_intervals_are_carried_through():
    """Between like materials, each side's interval in pressure moves the interface by half of itself."""
    shot, own = match("Cu", "Cu", flyer_km_s=6), hugoniot("Cu", up_km_s=3)
    width = shot["sample_pressure_high_GPa"] - shot["sample_pressure_GPa"]
    assert width == pytest.approx((own["pressure_high_GPa"] - own["pressure_GPa"]) / np.sqrt(2), rel=1e-3)


def test_a_table_serves_as_its_material():
    shots = match(table("Al"), table("Cu"), pressure_GPa=300), match("Al", "Cu", pressure_GPa="3Mbar")
    assert shots[0]["sample_us_km_s"] == pytest.approx(shots[1]["sample_us_km_s"], rel=1e-8)
    with pytest.raises(RangeError, match="the table"):
        match(table("Al", "6:8:3", "0K+100eV"), "polystyrene", us_km_s=20)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "give one of"),
        ({"us_km_s": 20, "flyer_km_s": 5}, "give one of"),
        ({"us_km_s": 2}, "outruns sound"),
        ({"us_km_s": 20, "sample_us_km_s": 5}, "too low"),
        ({"us_km_s": 20, "sample_us_error_km_s": 0.1}, "an error is given"),
        ({"us_km_s": [20, 21], "sample_us_km_s": [19, 20, 21]}, "once for each shot"),
        ({"us_km_s": "10:20:5000"}, "shots"),
        ({"flyer_km_s": np.nan}, "positive, finite"),
    ],
)
def test_what_cannot_be_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        match("Al", "quartz", **arguments)


@pytest.mark.parametrize("drive", ["--us=20", "--flyer=10+20"])
def test_the_command_prints_the_states_and_draws_them(command, tmp_path, drive):
    status, out, _ = command("match", "aluminium", "quartz", drive, "--plot", tmp_path / "m.png")
    shots = pd.read_csv(io.StringIO(out))
    assert status == 0 and (tmp_path / "m.png").exists()
    np.testing.assert_allclose(shots["standard_pressure_GPa"], shots["sample_pressure_GPa"], rtol=1e-7)


def test_measured_points_are_read_in_their_units_and_drawn(command, tmp_path):
    (path := tmp_path / "shots.csv").write_text("Us [m/s],up (km/s),T (eV)\n9400,3,\n20000,12,2.5\n")
    points = read_measured_shocks(path)
    assert points["us_km_s"] == pytest.approx([9.4, 20]) and np.isnan(points["pressure_GPa"]).all()
    assert points["temperature_K"] == pytest.approx([np.nan, 29011], rel=1e-4, nan_ok=True)
    assert command("hugoniot", "Al", "--measured", path, "--plot", tmp_path / "h.png")[0] == 0
    path.write_text("us_km_s,P\n9.4,76\n")
    with pytest.raises(InputError, match="its unit"):
        read_measured_shocks(path)

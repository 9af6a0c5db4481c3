import csv
import io

import numpy as np
import pytest
import xarray as xr

from warmdense import InputError, RangeError, atom_profile, average_atom
from warmdense.study.batches import gather, plan_batches, read_batch


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_arguments_broadcast():
    atoms = average_atom("H", [[1.0], [2.0]], temperature_K=[1e5, 2e5, 3e5], pressures=["id"])
    assert atoms["P_id_GPa"].shape == (2, 3)
    assert "P_fd_GPa" not in atoms


def test_the_output_spells_each_element_as_it_was_read():
    names = np.array(["al", "cobalt", "iron"])
    assert average_atom(names, 5, 10, pressures=["id"])["element"].tolist() == ["Al", "Co", "Fe"]
    assert names.tolist() == ["al", "cobalt", "iron"]


def test_isotopes_and_radii_are_the_same_atom():
    hydrogen = average_atom("H", radius_bohr=2.0, temperature_eV=5)
    deuterium = average_atom("D", hydrogen["density_g_cc"] * 2.014101778 / 1.008, 5)
    heavy = average_atom("H", hydrogen["density_g_cc"] * 5 / 1.008, 5, mass_amu=5)
    assert [deuterium["P_fd_GPa"], heavy["P_fd_GPa"]] == pytest.approx([hydrogen["P_fd_GPa"]] * 2)


@pytest.mark.parametrize("state", [("Pu", 19, 10), ("H", 2e4, 10), ("H", 1, 0.005)])
def test_the_range_holds_unless_asked_to_extrapolate(state):
    with pytest.raises(RangeError, match="validated range"):
        average_atom(*state)
    assert np.isfinite(average_atom(*state, extrapolate=True)["P_fd_GPa"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("Xx --density 1 --temperature 1eV", "unknown element 'Xx'"),
        ("Al --density -1 --temperature 1eV", "density must be a positive"),
        ("Al --density nan --temperature 1eV", "density must be a positive"),
        ("Al --density 1 --temperature infK", "temperature must be a positive"),
        ("Al --density 1 --temperature 10", "units"),
        ("Al --density 1", "--temperature"),
        ("Al --density 1e-30 --temperature 1eV --extrapolate", "limits"),
        ("Al --radius 1e200 --temperature 1eV", "radius"),
        ("Al --density 1 --radius 2 --temperature 1eV", "not both"),
        ("Al --density 1 --temperature 1eV --boundary open", "boundary condition 'open'"),
        ("Al --density 1 --temperature 1eV --pressures fd,x", "pressure 'x'"),
        ("Al --density 1 --temperature 1eV --xc nothing", "'nothing'"),
        ("Au --density 1 --temperature 1eV --relativistic --pressures vir_T", "'vir_T' holds only for Schr"),
        ("Au --density 1 --temperature 1eV --relativistic --spin", "both relativistic and spin"),
        ("He --density 1 --temperature 1eV --moment 3", "more electrons than the atom's 2"),
        ("He --density 1 --temperature 1eV --moment nan", "moment must be"),
        ("Al --density 1 --temperature 1eV --cores 0", "cores"),
        ("Al --density 1 --temperature 1eV --plot a.doc", "suffix"),
    ],
)
def test_bad_input_gets_one_line(command, arguments, cause):
    status, out, error = command("atom", *arguments.split())
    assert (bool(status), out, error.count("\n")) == (True, "", 1)
    assert cause in error


def test_a_batch_keeps_its_good_rows(command, tmp_path):
    (tmp_path / "in.csv").write_text(
        "element,density_g_cc,temperature_eV\nAl,2.7,10\nXx,1,1\nH,1e9,1\nH,0.5,2\n"
    )
    status, _, error = command("atom", "--points", tmp_path / "in.csv", "--out", tmp_path / "out.csv")
    aluminium, unknown, dense, hydrogen = rows((tmp_path / "out.csv").read_text())
    assert (status, "2 of 4" in error) == (1, True)
    assert [float(row["P_fd_GPa"]) for row in (aluminium, hydrogen)] == pytest.approx(
        [233.6166, 33.23657], rel=1e-4
    )
    assert "unknown element" in unknown["status"]
    assert "1e-06 to 10000 g/cc" in dense["status"]
    assert unknown["P_fd_GPa"] == dense["P_fd_GPa"] == ""


def test_the_command_saves_a_profile_and_its_plot(command, tmp_path):
    arguments = ["Al", "--radius", "3", "--temperature", "1e5K", "--boundary", "neumann"]
    status, out, _ = command("atom", *arguments, "--profile", tmp_path / "a.nc", "--plot", tmp_path / "a.png")
    atom = xr.load_dataset(tmp_path / "a.nc")
    assert (status, float(atom.r_bohr[-1])) == (0, pytest.approx(3))
    assert float(atom.chemical_potential_Ha) == pytest.approx(
        float(rows(out)[0]["chemical_potential_Ha"]), abs=1e-4
    )
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("element", "z", "density", "eV"), [("Al", 13, 2.7, 10), ("Ne", 10, 1e-3, 0.1), ("C", 6, 1, 700)]
)
def test_a_profile_holds_z_electrons(element, z, density, eV):
    atom = atom_profile(element, density, eV)
    assert float((4 * np.pi * atom.r_bohr**2 * atom.density_bohr3).integrate("r_bohr")) == pytest.approx(
        z, rel=2e-3
    )
    assert float(atom.electrons.sum() + atom.electrons_above_bands) == pytest.approx(z, rel=1e-5)
    assert float(atom.r_bohr[0] * atom.potential_Ha[0]) == pytest.approx(-z, rel=1e-3)


@pytest.mark.parametrize(
    ("option", "variable"), [("--relativistic", "small_component"), ("--spin", "band_spin")]
)
def test_the_other_models_have_profiles(command, tmp_path, option, variable):
    arguments = ["Fe", "--density", "2", "--temperature", "0.1eV", option, "--ionisations"]
    status, out, _ = command("atom", *arguments, "--profile", tmp_path / "a.nc", "--plot", tmp_path / "a.png")
    atom = xr.load_dataset(tmp_path / "a.nc")
    assert (status, variable in atom, float(atom.electrons.sum())) == (0, True, pytest.approx(26, rel=1e-5))
    assert float(atom.mean_ionisation_edge) == pytest.approx(
        float(rows(out)[0]["mean_ionisation_edge"]), rel=1e-3
    )


def test_the_density_of_states_holds_the_valence_electrons():
    atom = atom_profile("Al", 2.7, 1)
    assert float((atom.density_of_states * atom.fermi_function).integrate("energy_Ha")) == pytest.approx(
        3, rel=1e-3
    )


def test_a_new_isotherm_is_a_batch_of_its_own(tmp_path):
    old, new = (
        [("H", density, eV) for eV in isotherms for density in (1.0, 2.0, 3.0)]
        for isotherms in ((1.0, 3.0), (2.0,))
    )
    first = plan_batches(old, tmp_path, 4)
    second = plan_batches(sorted(old + new), tmp_path, 4)
    (added,) = set(second) - set(first)
    assert (len(first), len(second), read_batch(tmp_path / f"{added}.json")) == (2, 3, new)
    solved = [
        average_atom(*zip(*read_batch(tmp_path / f"{name}.json"), strict=True), errors="mark")
        for name in second
    ]
    assert gather(new + old, solved)["temperature_eV"].tolist() == [state[2] for state in new + old]


def test_a_failed_state_stops_the_gathering():
    with pytest.raises(InputError, match="Xx at 1 g/cc"):
        gather([("Xx", 1.0, 1.0)], [average_atom(["Xx"], 1.0, 1.0, errors="mark")])

import ast
import json
import os
import shutil
import signal
import time

import xarray as xr

import warmdense
from warmdense.files.provenance import PACKAGE
from warmdense.study.location import workflow_root

ATOMS = "atoms/grid-small.nc"


def atoms(study):
    return xr.load_dataset(study.results / ATOMS)


def outdated(study, module):
    """The scripts of the whole workflow whose stamps an edit to `module` changes."""
    before = set(study.results.glob("stamps/*/*"))
    study.edit(module)
    study.run("--dry-run")
    return {path.parent.name for path in set(study.results.glob("stamps/*/*")) - before}


def test_a_second_run_has_nothing_to_do_even_after_a_dry_run_with_other_settings(study):
    study.configure(atoms={"boundary": "neumann"})
    study.run("--dry-run")
    study.configure()
    assert "Nothing to be done" in study.run()


def test_new_times_on_unchanged_files_rerun_nothing(study):
    for folder in ("src", "workflow", "config", "envs"):
        for path in (study.root / folder).rglob("*"):
            path.touch()
    assert "Nothing to be done" in study.run()


def test_an_edit_to_a_script_reruns_its_rule(study):
    study.edit("../../workflow/scripts/plot_atom_profile.py")
    study.run()
    assert study.ran == ["plot_atom_profile"]


def test_an_edit_to_the_solver_reruns_the_atoms_and_what_follows(study):
    before = atoms(study).attrs
    study.edit("atom/pressure.py")
    shutil.rmtree(study.root / ".snakemake")
    study.run()
    assert study.ran.count("solve_atoms") == 2
    assert {"gather_atoms", "plot_atom_profile"} <= set(study.ran)
    assert atoms(study).attrs["warmdense_version"] == before["warmdense_version"]


def test_an_edit_to_the_solver_spares_the_stages_that_do_not_use_it(study):
    scripts = outdated(study, "atom/scf.py")
    assert "solve_atoms.grid-small" in scripts
    assert not [script for script in scripts if "pair" in script]


def test_an_edit_to_a_plot_reruns_that_plot_only(study):
    study.edit("figures/atom.py")
    study.run()
    assert study.ran == ["plot_atom_profile"]


def test_only_plots_depend_on_the_figures(study):
    scripts = outdated(study, "figures/style.py")
    assert scripts and all("plot" in script or "figure" in script for script in scripts), scripts


def test_a_changed_setting_reruns_only_what_uses_it(study):
    study.configure(seed=2, atoms={"profile": {"temperature_eV": 20}})
    study.run()
    assert study.ran == ["atom_profile", "plot_atom_profile"]


def test_a_return_to_an_old_setting_gives_the_old_numbers(study, finished):
    study.configure(atoms={"boundary": "neumann"})
    study.run(f"results/default/{ATOMS}")
    assert not atoms(study).equals(atoms(finished))
    study.configure()
    shutil.rmtree(study.root / ".snakemake")
    study.run(f"results/default/{ATOMS}")
    assert atoms(study).identical(atoms(finished))


def test_a_new_isotherm_computes_only_its_own_points(study, finished):
    study.configure(temperatures=(10, 15, 20))
    study.run()
    assert study.ran.count("solve_atoms") == 1
    newest = max(study.results.glob("atoms/*/solved/*.nc"), key=os.path.getmtime)
    assert xr.load_dataset(newest)["temperature_eV"].values.tolist() == [15, 15]
    assert atoms(study).isel(row=[0, 2, 3, 5]).equals(atoms(finished))


def test_after_kill_9_the_same_command_finishes_with_the_same_results(study, finished):
    shutil.rmtree(study.results)
    with study.start(start_new_session=True) as process:
        while process.poll() is None and len(list(study.results.glob("logs/solve_atoms.*"))) < 2:
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGKILL)
    (half_written := study.results / "atoms/.killed.partial").write_text("CDF")
    assert "--unlock" in study.run(fails=True)
    study.run("--unlock")
    study.run()
    assert study.ran.count("solve_atoms") == 1
    assert atoms(study).identical(atoms(finished))
    assert not half_written.exists()


def test_every_output_records_what_made_it(finished):
    attributes = atoms(finished).attrs
    assert json.loads(attributes["settings"])["grid"]["elements"] == ["H"]
    beside = json.loads((finished.results / "tables.html.provenance.json").read_text())
    for record in (attributes, beside):
        assert (record["warmdense_version"], len(record["code_hash"])) == (warmdense.__version__, 16)


def test_the_code_hash_can_follow_every_import():
    for path in [*PACKAGE.rglob("*.py"), *workflow_root().glob("workflow/scripts/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                lazy = node.module == "warmdense" and {n.name for n in node.names} & set(warmdense.__all__)
                assert not lazy, f"{path}:{node.lineno}: import from the defining module"

"""Real SLURM. It takes minutes, as root, so it runs only on request."""

import os
import re
import shutil
import subprocess

import pytest
import xarray as xr

pytestmark = pytest.mark.skipif(
    not os.environ.get("WARMDENSE_SLURM"), reason="set WARMDENSE_SLURM=1 to start a one-node cluster"
)


def test_cancelled_and_failed_jobs_are_reported_and_a_rerun_finishes_the_rest(study, finished):
    shutil.rmtree(study.results)
    study.program = ("profiles/slurm/one-node.sh",)
    study.configure(atoms={"profile": {"element": "Xx"}})
    output, cancelled = "", False
    with study.start("--retries=0") as process:
        for line in process.stdout:
            output += line
            if not cancelled and (job := re.search(r"SLURM jobid (\d+) .*rule_solve_atoms", line)):
                cancelled = subprocess.run(["scancel", job[1]], check=True)
    assert process.returncode
    assert re.search("Error in rule solve_atoms:.*?CANCELLED", output, re.S), output
    assert re.search("Error in rule atom_profile:.*?FAILED", output, re.S), output
    assert "unknown element 'Xx'" in (study.results / "logs/atom_profile.log").read_text()

    study.configure()
    study.run()
    assert study.ran.count("solve_atoms") == 1
    for name in ("atoms/grid-small.nc", "profile/atom.nc"):
        assert xr.load_dataset(study.results / name).identical(xr.load_dataset(finished.results / name))


def test_a_retry_asks_for_more(study):
    study.program = ("profiles/slurm/one-node.sh",)
    study.configure(atoms={"profile": {"element": "Xx"}})
    output = study.run("atom_profile", "--retries=1", fails=True)
    first, second = sorted(set(map(int, re.findall(r"mem_mb=(\d+)", output))))
    assert second == 2 * first
    assert "2 FAILED" in output


def test_a_job_that_slurm_has_forgotten_does_not_hang_the_study(study, monkeypatch):
    monkeypatch.setenv("MIN_JOB_AGE", "2")
    study.program = ("timeout", "400", "profiles/slurm/one-node.sh")
    study.configure(atoms={"profile": {"temperature_eV": 20}})
    output = study.run("atom_profile", "--slurm-init-seconds-before-status-checks=90")
    assert study.ran == ["atom_profile"]
    assert "COMPLETED" not in output

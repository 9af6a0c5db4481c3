import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

from warmdense.errors import ConvergenceError, InputError, RangeError
from warmdense.ions import simulation
from warmdense.ions.dynamics import Scheme, System, crystal, disordered
from warmdense.ions.hnc import hypernetted_chain
from warmdense.ions.sampling import Record
from warmdense.ions.settings import Settings
from warmdense.ions.simulation import equilibrate, simulate

QUICK = Settings(ions=500, precision=0.005)


def test_the_peak_is_that_of_lammps():
    """LAMMPS gives 1.3872 +- 0.0018 (benchmarks/yukawa_lammps.py)."""
    run = simulate(60, 2, Settings(ions=500))
    assert abs(run.peak_height - 1.3872) < 3 * np.hypot(run.peak_height_error, 0.0018) < 0.015
    assert run.phase == "fluid" and run.energy_drift < 1e-4
    assert run.g[run.r_over_a > 5].mean() == pytest.approx(1, abs=0.003)


def test_a_nearly_ideal_gas_has_no_peak_and_no_diffusion_coefficient():
    run = simulate(1e-3, 0.05, QUICK)
    assert run.peak_height == 1 and 0 < run.peak_height_error < 0.005
    assert np.isnan(run.peak_r_over_a) and np.isnan(run.transport.diffusion)


def test_a_solid_says_so():
    run = simulate(9000, 4, QUICK)
    assert run.phase == "solid" and np.isnan(run.transport.diffusion)
    assert run.peak_r_over_a == pytest.approx(1.759, abs=0.03)  # the neighbours of the bcc lattice


def test_a_run_that_is_too_warm_is_corrected_to_the_target():
    random, gamma, kappa = np.random.default_rng(0), 600, 3.5
    system = System(gamma * 0.93, kappa, Scheme.of(gamma, kappa), disordered(500, random))
    equilibrate(system, 1600, random)
    # The same positions at the true coupling are those of T = 1 / 0.93.
    warm = System(gamma, kappa, system.scheme, system.positions)
    warm.velocities[:] = system.velocities / np.sqrt(0.93)
    record = Record(warm, 0.02)
    record.extend(120)
    target, uncorrected = (hypernetted_chain(gamma * share, kappa).peak_height for share in (1, 0.93))
    assert record.temperatures.mean() > 1.05
    assert abs(record.peak(None)[0] - target) < 0.5 * (target - uncorrected)


def test_a_run_that_does_not_equilibrate_has_no_result(monkeypatch):
    monkeypatch.setattr(simulation, "_ATTEMPTS", 1)
    monkeypatch.setattr(simulation, "disordered", lambda ions, random: crystal(ions))
    monkeypatch.setattr(simulation, "equilibrate", lambda system, steps, random: system.thermostat(0, random))
    with pytest.raises(ConvergenceError, match="did not equilibrate"):
        simulate(50, 3.5, QUICK)


def test_a_step_that_is_too_long_is_shortened(monkeypatch):
    monkeypatch.setattr(Scheme, "of", lambda gamma, kappa: Scheme(3.5, 0, 0.026))
    run = simulate(20, 3.3, QUICK)
    assert run.scheme.step < 0.026 and run.energy_drift < 1e-4


def test_a_precision_out_of_reach_is_refused_early():
    with pytest.raises(ConvergenceError, match="would take"):
        simulate(20, 4, Settings(ions=500, precision=2e-4))


def test_limits():
    with pytest.raises(RangeError, match="cold solid"):
        simulate(1e5, 1)
    for bad in ({"ions": 100}, {"ions": 1e3}, {"precision": 0}, {"precision": np.nan}, {"seed": -1}):
        with pytest.raises(InputError, match=next(iter(bad))):
            Settings(**bad)


@pytest.mark.skipif(not shutil.which("lmp"), reason="needs LAMMPS as `lmp`")
def test_forces_are_those_of_lammps(tmp_path):
    lammps = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/yukawa_lammps.py"))["lammps"]
    positions = disordered(500, np.random.default_rng(0))
    commands = "run 0\nwrite_dump all custom f.txt fx fy fz modify sort id format float %.10g"
    lammps(tmp_path, positions, commands, gamma=100, kappa=2, cutoff=5.0, step=0.01)
    theirs = np.loadtxt(tmp_path / "f.txt", skiprows=9)
    assert System(100, 2, Scheme(5.0, 0, 0.01), positions).forces == pytest.approx(theirs, abs=1e-5)

"""What the workflow costs, beside the package called directly, and how fast the commands start.

    python benchmarks/workflow.py

Each figure is the least of its runs, on one core. Times are CPU seconds with all child processes, and wall
seconds, which other work on the machine inflates.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WARMDENSE = [str(Path(sys.executable).with_name("warmdense"))]
DIRECT = """
import numpy as np
from warmdense import average_atom
from warmdense.files.columns import save_columns
columns = average_atom("Al", np.geomspace(0.1, 100, 60)[:, None], np.geomspace(1, 1e4, 40))
save_columns(columns, "direct.nc", "atoms")
"""


def timed(command: list[str], folder: Path, repeats: int = 1) -> tuple[float, float]:
    times = []
    for _ in range(repeats):
        cpu, wall = sum(os.times()[2:4]), time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        times.append((sum(os.times()[2:4]) - cpu, time.perf_counter() - wall))
    return min(cpu for cpu, _ in times), min(wall for _, wall in times)


def study(folder: Path, name: str, densities: int, temperatures: int, target: str) -> list[str]:
    grid = {
        "elements": ["Al"],
        "density_g_cc": {"from": 0.1, "to": 100, "count": densities},
        "temperature_eV": {"from": 1, "to": 10_000, "count": temperatures},
    }
    (folder / f"{name}.yaml").write_text(json.dumps({"study": name, "atoms": {"grids": {"big": grid}}}))
    target = f"results/{name}/atoms/{target}"
    return [*WARMDENSE, "run", target, "--cores", "1", "--configfile", f"{name}.yaml"]


def show(name: str, times: tuple[float, float], peer: tuple[float, float] | None = None) -> None:
    ratios = f"   ratios {times[0] / peer[0]:.2f}, {times[1] / peer[1]:.2f}" if peer else ""
    print(f"{name:52}{times[0]:7.2f} s CPU{times[1]:7.2f} s wall{ratios}", flush=True)


def main(folder: Path) -> None:
    imports = timed([sys.executable, "-c", "import numba, scipy.linalg"], folder, 3)
    show("Python importing Numba and SciPy", imports)
    show("warmdense --help (target 0.3 s)", timed([*WARMDENSE, "--help"], folder, 3), imports)
    atom = [*WARMDENSE, "atom", "Al", "--density", "2.7", "--temperature", "10eV"]
    show("warmdense atom, warm (target 1.5 s)", timed(atom, folder, 4), imports)

    rows = (f"Al,{1 + row * 1e-5:.6f},{1e4 + row:.1f}\n" for row in range(1_000_000))
    (folder / "p.csv").write_text("element,density_g_cc,temperature_K\n" + "".join(rows))
    peer = timed([sys.executable, "-c", "import pandas; pandas.read_csv('p.csv')"], folder, 2)
    show("a million points, read by pandas", peer)
    read = "from warmdense.datasets.points import read_points; read_points('p.csv')"
    show("a million points, read by warmdense", timed([sys.executable, "-c", read], folder, 2), peer)

    # The plan is made first, so that the dry run has every batch to consider.
    show("planning 100,000 states", timed(study(folder, "dry", 400, 250, "grid-big/plan.json"), folder))
    dry_run = [*study(folder, "dry", 400, 250, "grid-big.nc"), "--dry-run"]
    show("their dry run (target 20 s)", timed(dry_run, folder))

    direct, runs = [], []
    for name in ("first", "second", "third"):  # in turns, as the machine's speed drifts
        direct.append(timed([sys.executable, "-c", DIRECT], folder))
        runs.append(timed(study(folder, name, 60, 40, "grid-big.nc"), folder))
    show("2,400 states, directly", min(direct))
    show("2,400 states, through the workflow (target 1.15)", min(runs), min(direct))
    print("jobs that a cluster is sent:", len(list(folder.glob("results/first/logs/solve_atoms.*"))))


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

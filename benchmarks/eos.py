"""The speed of `equation_of_state` and `warmdense eos` on one core, each beside a peer in the same run.

python benchmarks/eos.py [--rows 1000000]

Times are CPU times. Peers: SciPy's bicubic spline for one quantity, the bare average atom, and pandas
reading the same points and writing as many columns.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.interpolate import RectBivariateSpline

from warmdense import average_atom, equation_of_state
from warmdense.files.columns import save_columns

COMMAND = Path(sys.executable).with_name("warmdense")
PANDAS = """import sys, pandas
table = pandas.read_csv(sys.argv[1])
table.assign(**{f"c{k}": table.density_g_cc * (k + 1.1) for k in range(16)}).to_csv(sys.argv[2], index=False)
"""
# A child's peak memory starts at its parent's, so a small process launches it and reports.
LAUNCHER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1e3)
"""


def seconds(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return time.process_time() - start


def process(*arguments):
    """CPU seconds and peak megabytes."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.check_output([sys.executable, "-c", LAUNCHER, *arguments], env=environment)
    return tuple(map(float, output.split()))


def show(case, ours, peer, theirs, note=""):
    print(f"{case:44}{ours:8.3f} s  {ours / theirs:5.2f} x {peer:16}{note}", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rows", type=int, default=1_000_000)
rows = parser.parse_args().rows
random = np.random.default_rng(8)
names = random.choice(["He", "Be", "Al", "Ar", "Fe", "W", "U"], rows)
density, temperature = 10 ** random.uniform(-6, 4, rows), 10 ** random.uniform(-2, 5.3, rows)
for model in ("fast", "atom"):
    equation_of_state(np.unique(names), 1, 10, model=model)

spline = RectBivariateSpline(np.linspace(-14, 10, 115), np.linspace(-5, 13, 96), random.random((115, 96)))
scipy = seconds(lambda: spline.ev(np.log(density), np.log(temperature)))
for case, material in (("one element", "Al"), ("seven elements", names), ("CH2", "CH2")):
    ours = min(
        seconds(equation_of_state, material, density, temperature, extrapolate=case == "CH2")
        for _ in range(3)
    )
    show(f"fast, {rows} states, {case}", ours, "SciPy", scipy, f"{rows / ours:.2g} states/s")

tenfold = np.tile(density, 10), np.tile(temperature, 10)
ours = seconds(equation_of_state, "Al", *tenfold)
show(f"fast, {10 * rows} states, one element", ours, "SciPy", 10 * scipy, f"{10 * rows / ours:.2g} states/s")

few = names[:10], density[:10], temperature[:10]
show(
    f"atom, {len(few[0])} states",
    seconds(equation_of_state, *few, model="atom"),
    "average_atom",
    seconds(average_atom, *few, relativistic=True),
)

state = ("Al", "--density", "2.7", "--temperature", "10eV")
atom = process(COMMAND, "atom", *state)[0]
for model in ("fast", "atom"):
    show(
        f"command, one state, {model}",
        process(COMMAND, "eos", *state, "--model", model)[0],
        "warmdense atom",
        atom,
    )

with tempfile.TemporaryDirectory() as folder:
    points = Path(folder, "points.csv")
    save_columns({"element": names, "density_g_cc": density, "temperature_eV": temperature}, points, "points")
    pandas, pandas_mb = process(sys.executable, "-c", PANDAS, points, Path(folder, "peer.csv"))
    for out in ("out.csv", "out.nc"):
        ours, mb = process(COMMAND, "eos", "--points", points, "--model", "fast", "--out", Path(folder, out))
        show(f"command, fast, {rows} rows to {out}", ours, "pandas", pandas, f"{mb:.0f} MB ({pandas_mb:.0f})")

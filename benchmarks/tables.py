"""How long tables take, and their interpolation beside SciPy's bicubic spline.

python benchmarks/tables.py [--atoms]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.interpolate import RectBivariateSpline

from warmdense import Table

COMMAND = Path(sys.executable).with_name("warmdense")
STATES = 1_000_000


def build(size, model, path):
    axes = f"--density=0.1:100:{size}", f"--temperature=1eV:10keV:{size}"
    before = os.times()
    subprocess.run([COMMAND, "table", "CH2", *axes, "--model", model, "--cores=2", "--out", path], check=True)
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    print(f"{size} by {size}, {model}: {cpu:.1f} s of CPU, {after.elapsed - before.elapsed:.1f} s in all")


def rate(function, *arguments):
    """Millions of states a CPU second, at the best of five tries."""
    times = []
    for _ in range(5):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return STATES / min(times) / 1e6


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "table.nc")
    if "--atoms" in sys.argv:
        build(100, "atom", path)
    build(316, "fast", path)
    build(100, "fast", path)
    table = Table.load(path)

random = np.random.default_rng(0)
density, temperature = 10 ** random.uniform(-1, 2, STATES), 10 ** random.uniform(0, 4, STATES)
peer = RectBivariateSpline(
    np.log(table.density_g_cc), np.log(table.temperature_eV), table.dataset["pressure_GPa"]
)
ours, theirs = rate(table, density, temperature), rate(peer.ev, np.log(density), np.log(temperature))
print(
    f"interpolation: {ours:.1f} million states/s for 7 quantities, {ours / theirs:.1f} times SciPy's for one"
)
print(
    f"inversion: {rate(table.temperature, density, table(density, temperature)['energy_Ha']):.1f} million/s"
)

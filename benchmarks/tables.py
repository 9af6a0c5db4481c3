"""How long tables, Hugoniots and matches take, and a table's interpolation beside SciPy's bicubic spline.

python benchmarks/tables.py
"""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial

import numpy as np
from scipy.interpolate import RectBivariateSpline

import warmdense

STATES = 1_000_000


def best(function, tries=5):
    """CPU seconds, with those of child processes."""

    def used():
        return time.process_time() + sum(os.times()[2:4])

    times = []
    for _ in range(tries):
        start = used()
        function()
        times.append(used() - start)
    return min(times)


with tempfile.TemporaryDirectory() as folder:

    def python(*arguments):
        run = partial(
            subprocess.run, [sys.executable, *arguments], cwd=folder, check=True, capture_output=True
        )
        return best(run, tries=3)

    start_up = python("-c", "import numba, scipy.constants")
    for line in (
        "table Cu --out cu.ses",
        "table quartz --out quartz.ses",
        "hugoniot Cu",
        "hugoniot quartz",
        "match aluminium quartz --us 20",
    ):
        seconds = python("-m", "warmdense", *line.split())
        print(
            f"warmdense {line}: {seconds:.2f} s, {seconds / start_up:.1f} times the import of Numba and SciPy"
        )

for name, call in {
    "a default table": partial(warmdense.table, "Cu"),
    "a whole Hugoniot": partial(warmdense.hugoniot, "Cu"),
    "one shock": partial(warmdense.hugoniot, "Cu", up_km_s=3),
    "a match by release": partial(warmdense.match, "Al", "quartz", us_km_s=20),
    "a match by a second shock": partial(warmdense.match, "Al", "Cu", us_km_s=20),
    "a flyer's match": partial(warmdense.match, "Al", "quartz", flyer_km_s=20),
}.items():
    print(f"{name}: {1e3 * best(call):.1f} ms")

table, random = warmdense.table("Cu", "0.1:100:100", "1eV:10keV:100"), np.random.default_rng(0)
density, temperature = 10 ** random.uniform(-1, 2, STATES), 10 ** random.uniform(0, 4, STATES)
peer = RectBivariateSpline(
    np.log(table.density_g_cc), np.log(table.temperature_eV), table.dataset["pressure_GPa"]
)
ours = best(partial(table, density, temperature))
theirs = best(partial(peer.ev, np.log(density), np.log(temperature)))
print(f"interpolation: {STATES / ours / 1e6:.1f} million states/s, {theirs / ours:.1f} times SciPy's for one")
inversion = best(partial(table.temperature, density, table(density, temperature)["energy_Ha"]), tries=2)
print(f"inversion: {STATES / inversion / 1e6:.1f} million states/s")

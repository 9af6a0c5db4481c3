"""Seeded random states over the whole validated range: all must converge, and finer numerics must agree.

python benchmarks/atom_range.py [--states 5000] [--refined 200] [--relativistic | --spin] [--boundary bands]
    [--xc lda] [--points FILE]
"""

import argparse
import resource
import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from warmdense import average_atom, materials
from warmdense.atom.observables import observe
from warmdense.atom.request import DENSITIES, ELEMENTS, TEMPERATURES, Model
from warmdense.atom.solve import solve
from warmdense.datasets.points import read_points
from warmdense.elements import periodic_table

REFINEMENT = 1.4  # of the grid; the tolerance, cut-offs and quadratures tighten faster

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--states", type=int, default=5000)
parser.add_argument("--refined", type=int, default=200)
parser.add_argument("--seed", type=int, default=2027)
parser.add_argument("--boundary", default="bands")
parser.add_argument("--xc", default="lda")
parser.add_argument("--relativistic", action="store_true")
parser.add_argument("--spin", action="store_true")
parser.add_argument("--points", help="a points file, in place of the random states")
options = parser.parse_args()

if options.points:
    points = read_points(options.points)
    states = list(zip(points.names, points.density_g_cc, points.temperature_eV, strict=True))
else:
    random = np.random.default_rng(options.seed)
    symbols = list(periodic_table())[: int(ELEMENTS.high)]
    states = [
        (
            random.choice(symbols),
            *(np.exp(random.uniform(*np.log([axis.low, axis.high]))) for axis in (DENSITIES, TEMPERATURES)),
        )
        for _ in range(options.states)
    ]

choices = {name: getattr(options, name) for name in ("boundary", "xc", "relativistic", "spin")}
model = Model.of(**choices)
average_atom("H", [1, 1e-5], [1, 100], **choices)  # loads the compiled code
seconds, results = [], []
for state in tqdm(states, disable=None):
    start = time.process_time()
    results.append(average_atom(*state, **choices, errors="mark"))
    seconds.append(time.process_time() - start)
failed = [state for state, result in zip(states, results, strict=True) if result["status"] != "ok"]
peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
print(f"{len(states)} states in {sum(seconds):.1f} CPU s and {peak_mb:.0f} MB; failed: {failed or 'none'}")
print(
    f"median {1e3 * np.median(seconds):.1f} ms,",
    f"longest {max(seconds):.2f} s at {states[np.argmax(seconds)]}",
    flush=True,
)

threadpool_limits(1)
shifts = [np.zeros(1 + len(model.pressures))]
for state, result in tqdm(list(zip(states, results, strict=True))[: options.refined], disable=None):
    if result["status"] == "ok":
        problem = model.problem(materials.element(state[0]).z, result["radius_bohr"], state[2])
        fine = observe(*solve(problem, REFINEMENT), model.pressures)
        scale = fine["P_id_GPa"] + fine["P_ion_GPa"]
        pressures = [(result[f"P_{name}_GPa"] - fine[f"P_{name}_GPa"]) / scale for name in model.pressures]
        shifts.append(np.abs([result["free_energy_Ha"] / fine["free_energy_Ha"] - 1, *pressures]))
worst = np.max(shifts, axis=0)
print(
    f"largest shift on refining {len(shifts) - 1}:",
    *(f"{n} {x:.1e}" for n, x in zip(("F", *model.pressures), worst, strict=True)),
)
sys.exit(bool(failed or max(seconds) > 2 or peak_mb > 1000 or worst[1:].max() > 1e-3))

"""The error E of `fit_pair` against pyoperon's, in the same CPU time and with no more parameters.

    python benchmarks/pair_operon.py --operon-python PATH [--data-dir DIR]   # the Python of envs/operon.yaml

The sets are the five gases' grids (7 parameters) and, with a data folder, their ab initio points (6).
pyoperon's estimator has no weights, so it gets the full time on each of two targets that flatten the wall,
V r^6 and V r^8, and the better counts. Redundant constants are not counted, and its formulas need not be
safe. The exit status is 1 if an E of ours is above half of pyoperon's. The last two columns go further: there
its best trees are refitted to E by SciPy, off the clock.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

POWERS = (6, 8)
REFITTED = 40


def evolve(x, y, seconds):
    """pyoperon's last population, best first. Its own limit is on wall time, so it runs in legs."""
    from pyoperon import InfixFormatter
    from pyoperon.sklearn import SymbolicRegressor

    regressor = SymbolicRegressor(
        allowed_symbols="add,sub,mul,div,exp,square,constant,variable",
        objectives=["r2", "length"],
        optimizer_iterations=10,
        max_length=20,
        population_size=500,
        generations=5,
        max_evaluations=10**9,
        epsilon=1e-9,
        warm_start=True,
    )
    start, leg = time.process_time(), 0
    while time.process_time() - start < seconds:
        leg += 1
        regressor.set_params(random_state=leg).fit(x[:, None], y)
    ranked = sorted(regressor.individuals_, key=lambda individual: individual.GetFitness(0))
    return [InfixFormatter.Format(individual.Genotype, regressor.variables_, 12) for individual in ranked]


def errors_of(text, x, v, power, most):
    """E as found and as refitted, with or without an outer scale and offset; infinite if too long."""
    number = re.compile(r"(?<![\w.])(?<!\^ )\d+\.\d+")
    constants, place = [float(found) for found in number.findall(text)], iter(range(2, 1000))
    code = compile(number.sub(lambda _: f"p[{next(place)}]", text).replace("^", "**"), "formula", "eval")

    def inner(p):
        return eval(code, {"p": p, "X1": x, "exp": np.exp}) + 0 * x

    raw = inner(np.array([0, 0, *constants]))
    if not np.isfinite(raw).all():
        return np.full(2, np.inf)
    line = np.linalg.lstsq(np.column_stack([raw, x**0]), v * x**power)[0]
    errors = [(np.inf, np.inf)]
    for scaled, shifted in ((1, 1), (1, 0), (0, 0)):

        def residual(p, scaled=scaled, shifted=shifted):
            fitted = ((p[0] if scaled else 1) * inner(p) + shifted * p[1]) / x**power
            return (fitted - v) / np.maximum(np.abs(v), 0.1)

        start = np.array([*line, *constants])
        jacobian = np.array([residual(start + 1e-30j * step).imag for step in np.eye(len(start))])
        jacobian /= np.linalg.norm(jacobian, axis=1, keepdims=True) + 1e-300
        usable = np.isfinite(jacobian).all() and np.abs(residual(start)).max() < 1e20
        if usable and np.linalg.matrix_rank(jacobian, tol=1e-12) <= most:
            fit = least_squares(
                lambda p: np.nan_to_num(residual(p)).clip(-1e20, 1e20), start, x_scale="jac", max_nfev=100
            )
            errors.append(100 * np.sqrt(np.mean(np.square([residual(start), fit.fun]), axis=1)))
    return np.min(errors, axis=0)


def peer():
    """Runs in pyoperon's environment."""
    task = json.load(sys.stdin)
    x, v = np.array(task["x"]), np.array(task["v"])
    best = [(np.inf, np.inf)]
    for power in POWERS:
        errors, shapes = [], set()
        for text in evolve(x, v * x**power, task["seconds"]):
            if len(errors) < REFITTED and (shape := re.sub(r"[-\d.()]", "", text)) not in shapes:
                shapes.add(shape)
                with np.errstate(all="ignore"):
                    error = errors_of(text, x, v, power, task["parameters"])
                errors += [error] * bool(error[0] < np.inf)
        best += errors
    print(json.dumps(np.min(best, axis=0).tolist()))


def main():
    from warmdense.datasets.pair_energies import read_pair_energies
    from warmdense.pair.api import fit_pair
    from warmdense.pair.properties import error_percent
    from warmdense.pair.references import REFERENCES

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--operon-python", required=True)
    parser.add_argument("--data-dir", type=Path)
    options = parser.parse_args()
    sets = [(gas, "grid", 7, *reference.grid()) for gas, reference in REFERENCES.items()]
    for gas in REFERENCES if options.data_dir else ():
        (path,) = (path for path in options.data_dir.glob(f"pair/{gas}_*.csv") if "halpern" not in path.name)
        sets.append((gas, "points", 6, *read_pair_energies(path)))

    fit_pair(*sets[0][3:], rounds=1)  # loads the compiled code
    print("gas,set,parameters,cpu_seconds,E_percent,operon,ratio,operon_refitted,ratio")
    ratios = []
    for gas, name, parameters, r, v in sorted(sets, key=lambda each: each[2]):
        _, r_min, depth = REFERENCES[gas].well
        start = time.process_time()
        fit = fit_pair(r, v, parameters)
        seconds = time.process_time() - start
        task = {"x": list(r / r_min), "v": list(v / depth), "seconds": seconds, "parameters": parameters}
        command = [options.operon_python, __file__, "--peer"]
        answer = subprocess.run(
            command, input=json.dumps(task), stdout=subprocess.PIPE, text=True, check=True
        )
        ours, (theirs, refitted) = error_percent(fit.energy(r), v, depth), json.loads(answer.stdout)
        ratios.append(ours / theirs)
        print(
            gas,
            name,
            parameters,
            *(f"{n:.3g}" for n in (seconds, ours, theirs, ratios[-1], refitted, ours / refitted)),
            sep=",",
            flush=True,
        )
    return int(max(ratios) > 0.5)


if __name__ == "__main__":
    sys.exit(peer() if sys.argv[1:] == ["--peer"] else main())

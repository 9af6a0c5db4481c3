"""From the energy steps of an element's crystals to one smooth curve of pressure."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.interpolate import CubicSpline
from scipy.special import softmax

from warmdense.arrays import Columns, Floats
from warmdense.elements import periodic_table
from warmdense.errors import ConvergenceError
from warmdense.files.columns import save_columns
from warmdense.units import ATOMIC_PRESSURE_GPA

SHIPPED = Path(__file__).parent / "data/curves/ladders.csv"

# Elk now and then converges on a ghost state. Its steps stand out, as the pressure otherwise rises with an
# exponent d ln P / d ln(density) that lies in these ranges, and once it is strong changes little from step to
# step.
_STRONG = 1000 / ATOMIC_PRESSURE_GPA
_WEAK_EXPONENTS, _STRONG_EXPONENTS, _MOST_BEND = (-1.0, 5.0), (1.2, 4.0), 0.5


@dataclass(frozen=True)
class Ladder:
    """Volumes that fall; the energy at the first, then its change over each step."""

    volumes: Floats
    steps: Floats

    def trusted(self) -> tuple[Floats, Floats]:
        """The rungs' -ln V, and each step's mean pressure, to the last that is trusted; NaN in any gap."""
        x, pressure = -np.log(self.volumes), -self.steps[1:] / np.diff(self.volumes)
        middle, (last, *later) = (x[1:] + x[:-1]) / 2, np.flatnonzero(np.isfinite(pressure))
        low, high = _STRONG_EXPONENTS
        for step in later:
            strong = pressure[last] > _STRONG
            before, after = pressure[[last, step]] + (0 if strong else _STRONG / 5)
            exponent = np.log(max(after / before, 1e-9)) / (middle[step] - middle[last])
            if low < exponent < high if strong else _WEAK_EXPONENTS[0] < exponent < _WEAK_EXPONENTS[1]:
                last = step
                if strong:
                    low, high = exponent - _MOST_BEND, exponent + _MOST_BEND
            else:
                pressure[step] = np.nan
        if np.isfinite(pressure).sum() < 2:
            raise ConvergenceError("fewer than two steps of a cold curve converged")
        return x[: last + 2], pressure[: last + 1]

    def pressure(self, x: Floats) -> Floats:
        """The smooth curve whose mean over each step is the computed one."""
        rungs, mean = self.trusted()
        known = np.isfinite(mean)
        offset = 2 * max(-mean[known].min(), 0) + 0.3 * np.sort(np.abs(mean[known]))[known.sum() // 3] + 1e-5
        nodes, weights = np.polynomial.legendre.leggauss(4)
        inside = (rungs[:-1, None] + np.diff(rungs)[:, None] * (nodes + 1) / 2)[known]
        weights = weights * np.exp(-inside)
        target = level = np.log(mean[known] + offset)
        for _ in range(10):
            curve = CubicSpline(inside.mean(axis=1), level, bc_type=("not-a-knot", "natural"))
            level = level + target - np.log(np.average(np.exp(curve(inside)), axis=1, weights=weights))
        return np.exp(curve(x)) - offset


def static_pressure(ladders: list[Ladder]) -> tuple[Floats, Floats]:
    """-ln V and the pressure of whichever lattice is lowest in energy, with a smooth change between them."""
    x = np.linspace(-np.log(ladders[0].volumes[0]), min(each.trusted()[0][-1] for each in ladders), 400)
    pressures = np.array([each.pressure(x) for each in ladders])
    if len(ladders) == 1:
        return x, pressures[0]
    work = pressures * np.exp(-x)
    energies = cumulative_trapezoid(work, x, initial=0) + np.array([[each.steps[0]] for each in ladders])
    return x, np.sum(
        pressures * softmax(-energies / np.hypot(0.01, 0.05 * work.mean(axis=0)), axis=0), axis=0
    )


@cache
def read_ladders(path: Path = SHIPPED) -> dict[str, list[Ladder]]:
    """Each element's ladders, from rows of element, lattice, volume_bohr3 and energy_step_Ha."""
    rungs = defaultdict(list)
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rung = float(row["volume_bohr3"]), float(row["energy_step_Ha"] or "nan")
            rungs[row["element"], row["lattice"]].append(rung)
    ladders = defaultdict(list)
    for (symbol, _), rows in rungs.items():
        ladders[symbol].append(Ladder(*np.transpose(rows)))
    return dict(ladders)


def ship(computed: list[Columns]) -> None:
    """Put these ladders in the package, in place of those of their elements."""
    import pandas as pd

    new, old = pd.concat(map(pd.DataFrame, computed)), pd.read_csv(SHIPPED)
    rows = pd.concat([old[~old["element"].isin(new["element"])], new])
    rows = rows.sort_values(
        "element", key=lambda names: names.map(lambda name: periodic_table()[name].z), kind="stable"
    )
    save_columns({name: rows[name].to_numpy() for name in rows}, SHIPPED, "ladder")

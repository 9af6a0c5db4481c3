"""g(r) of a plasma, and whether to trust it, as users call it."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Columns
from warmdense.boundary.rule import SHIPPED, Boundary
from warmdense.boundary.verdict import judge
from warmdense.errors import RangeError
from warmdense.ions.physical import CURVES, Method, describe, structure
from warmdense.ions.settings import Settings
from warmdense.ions.yukawa import MAX_KAPPA, melting_gamma
from warmdense.limits import Limits
from warmdense.states import Errors, States

DENSITIES = Limits("density", 1e-6, 1e6, "g/cc", "the range of the simulation")
TEMPERATURES = Limits("temperature", 0.01, 1e5, "eV", "the range of the simulation")


def rdf(
    element: ArrayLike,
    density_g_cc: ArrayLike,
    temperature_eV: ArrayLike | None = None,
    *,
    temperature_K: ArrayLike | None = None,
    method: Method = "md",
    precision: float = Settings.precision,
    ions: int = Settings.ions,
    seed: int = Settings.seed,
    boundary: str | Path | None = None,
    curves: bool = False,
    extrapolate: bool = False,
    errors: Errors = "raise",
    cores: int = 1,
) -> Columns:
    """The first peak of the Yukawa model's g(r) at each state; the arguments broadcast.

    `method` is molecular dynamics, run until the peak's relative standard error is `precision`, or the
    hypernetted chain, which is instant and has no error bar. `yukawa_accurate` says whether a high-fidelity
    calculation is expected to give the same peak within 10 %; it is a guess where `far_from_data`.
    `boundary` names another boundary.json than the shipped one. With `curves`, the result also holds
    `r_over_a`, `g`, `time_fs` and `autocorrelation`, each with a further axis.

    A solid is refused unless `extrapolate` is given. With `errors="mark"` a state that fails gets NaN and
    its cause in `status`.

    >>> round(float(rdf("Fe", 22.5, 10, method="hnc")["peak_height"]), 2)
    1.21
    """
    settings, rule = Settings(ions, precision, seed), Boundary.load(boundary or SHIPPED)
    states = States.of(element, density_g_cc, temperature_eV, temperature_K, errors)
    plasma = describe(states)
    if not extrapolate:
        _refuse_outside_range(states, plasma)
    verdicts = judge(rule, states, plasma)
    results = structure(states, plasma, method, settings, cores, curves)
    verdicts["yukawa_accurate"] &= states.alive
    shown = {name: results.pop(name) for name in CURVES if curves}
    peak = {name: results.pop(name) for name in ("peak_height", "peak_height_error")}
    parameters = {name: plasma[name] for name in ("zbar", "gamma", "kappa")}
    columns = states.finish(parameters | peak | verdicts | results | {"radius_bohr": plasma["radius_bohr"]})
    columns |= {name: curve.reshape(*states.shape, curve.shape[1]) for name, curve in shown.items()}
    return columns


def _refuse_outside_range(states: States, plasma: Columns) -> None:
    states.require(DENSITIES, states.density_g_cc)
    states.require(TEMPERATURES, states.temperature_eV)
    for row in np.flatnonzero(states.alive & (plasma["kappa"] <= MAX_KAPPA)).tolist():
        gamma, melting = plasma["gamma"][row], melting_gamma(plasma["kappa"][row])
        if gamma > melting:
            cause = (
                f"the Yukawa model is frozen solid here: gamma = {gamma:.4g}, freezing is at {melting:.4g}; "
                "--extrapolate simulates the crystal"
            )
            states.fail(row, RangeError(cause))

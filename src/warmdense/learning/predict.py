"""Pressures from a saved ensemble, at states that a user gives."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.errors import ConvergenceError
from warmdense.learning.ensemble import Ensemble
from warmdense.learning.features import FEATURES, candidates
from warmdense.limits import Limits
from warmdense.states import OK, Errors, States

_ROWS_AT_A_TIME = 4096  # keeps the hidden layers in the cache, whatever the number of states


def predict_pressure(
    ensemble: Ensemble | str | Path,
    element: ArrayLike,
    density_g_cc: ArrayLike,
    temperature_eV: ArrayLike | None = None,
    *,
    temperature_K: ArrayLike | None = None,
    extrapolate: bool = False,
    errors: Errors = "raise",
    cores: int = 1,
) -> Columns:
    """The states and their `pressure_GPa`. Average atoms are solved if the ensemble's features need them.

    A state outside the training range is refused unless `extrapolate` is set.
    """
    ensemble = ensemble if isinstance(ensemble, Ensemble) else Ensemble.load(ensemble)
    states = States.of(element, density_g_cc, temperature_eV, temperature_K, errors)
    z = np.zeros(states.names.size)
    for member, rows in states.groups(materials.element):
        z[rows] = member.z
    given = {"atomic_number": z, "density_g_cc": states.density_g_cc, "temperature_eV": states.temperature_eV}
    for name, (least, most) in () if extrapolate else ensemble.training_range.items():
        states.require(Limits(name, least, most, scope="the training range"), given[name])

    rows = np.flatnonzero(states.alive)
    state = states.names[rows], states.density_g_cc[rows], states.temperature_eV[rows]
    points = dict(zip(("element", "density_g_cc", "temperature_eV"), state, strict=True))
    if not ensemble.features <= set(FEATURES["no_aa"]):
        from warmdense.atom.api import average_atom

        points = average_atom(*state, errors="mark", cores=cores)
        for n in np.flatnonzero(points["status"] != OK):
            states.fail(rows[n], ConvergenceError(points["status"][n]))
    pressure = np.full(z.size, np.nan)
    for start in range(0, rows.size, _ROWS_AT_A_TIME):
        part = slice(start, start + _ROWS_AT_A_TIME)
        features = candidates({name: values[part] for name, values in points.items()})
        pressure[rows[part]] = ensemble.pressure_GPa(features)
    return states.finish({"pressure_GPa": pressure})

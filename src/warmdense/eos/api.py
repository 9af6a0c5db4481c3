"""The equation of state as users call it."""

import numpy as np
from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.eos.elements import QUANTITIES, check_model, element_eos
from warmdense.eos.validity import outside, range_error
from warmdense.errors import ConvergenceError
from warmdense.states import Errors, States

_NO_SOLUTION = {
    "atom": "this state is past the average atom's limits, or it did not converge; try the fast model",
    "fast": "the fast model has no finite solution at this state",
}


def equation_of_state(
    material: ArrayLike,
    density_g_cc: ArrayLike,
    temperature_eV: ArrayLike | None = None,
    *,
    temperature_K: ArrayLike | None = None,
    model: str = "atom",
    extrapolate: bool = False,
    errors: Errors = "raise",
    cores: int = 1,
) -> Columns:
    """Pressure and energy, each with a 90 % interval, of elements or compounds; the arguments broadcast.

    `model="atom"` solves an average atom at each state and corrects it; `"fast"` interpolates that model.
    The energy is per atom, with its zero at nuclei and electrons at rest, far apart. With `errors="mark"`
    a state that fails gets NaN and its cause in `status`.

    >>> round(float(equation_of_state("C", 10, 1000, model="fast")["pressure_GPa"]), -4)
    550000.0
    """
    check_model(model)
    states = States.of(material, density_g_cc, temperature_eV, temperature_K, errors)
    density, temperature = states.density_g_cc, states.temperature_eV
    results: Columns = {name: np.empty(density.size) for name in QUANTITIES}
    results["extrapolated"] = np.zeros(density.size, dtype=bool)

    groups = list(states.groups(materials.material))
    for substance, rows in groups:  # every refusal comes before any work
        results["extrapolated"][rows] = past = outside(substance, density[rows], temperature[rows])
        if not extrapolate:
            states.fail(past, range_error(substance), rows)
    for substance, rows in groups:
        rows = states.living(rows)
        if not states.alive[rows].any():
            continue
        if len(substance.elements) == 1:
            values = element_eos(substance.elements[0], density[rows], temperature[rows], model, cores)
        else:
            from warmdense.eos.mixture import mixture_eos

            values = mixture_eos(substance, density[rows], temperature[rows], model, cores)
        for name in QUANTITIES:
            results[name][rows] = values[name]
        failed = ~(np.isfinite(values["pressure_GPa"]) & np.isfinite(values["energy_Ha"]))
        states.fail(failed, ConvergenceError(_NO_SOLUTION[model]), rows)
    return states.finish(results, "material")

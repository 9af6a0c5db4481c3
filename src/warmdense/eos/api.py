"""The equation of state as users call it."""

import numpy as np
from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.eos import validity
from warmdense.eos.free_energy import check_two_phase
from warmdense.eos.models import check_model, free_energy_of, refined
from warmdense.errors import ConvergenceError, WarmdenseError
from warmdense.states import Errors, States

_NUMBERS = (
    "pressure_GPa",
    "pressure_low_GPa",
    "pressure_high_GPa",
    "energy_Ha",
    "energy_low_Ha",
    "energy_high_Ha",
    "mean_ionisation",
    "sound_speed_km_s",
    "entropy_kB",
    "specific_energy_MJ_kg",
    "specific_entropy_J_kg_K",
    "free_energy_Ha",
    "heat_capacity_kB",
    "gruneisen",
)
_MARKS = ("two_phase", "extrapolated")


def equation_of_state(
    material: ArrayLike,
    density_g_cc: ArrayLike,
    temperature_eV: ArrayLike | None = None,
    *,
    temperature_K: ArrayLike | None = None,
    model: str = "fast",
    two_phase: str = "maxwell",
    extrapolate: bool = False,
    errors: Errors = "raise",
    cores: int = 1,
) -> Columns:
    """The derivatives of a material's free energy at each state; the arguments broadcast.

    Extensive quantities are per atom, but for the specific ones. `energy_Ha` counts from nuclei and electrons
    at rest, far apart, and `specific_energy_MJ_kg` from the solid at 0 K. `two_phase="loops"` keeps stretched
    matter in one phase, under tension. `model="atom"` solves the average atoms afresh. With `errors="mark"`
    a state that fails gets NaN and its cause in `status`.

    >>> copper = equation_of_state("Cu", 8.93, "298K")
    >>> round(float(copper["pressure_GPa"]), 4), round(float(copper["sound_speed_km_s"]), 2)
    (0.0001, 3.93)
    """
    check_model(model)
    check_two_phase(two_phase)
    states = States.of(material, density_g_cc, temperature_eV, temperature_K, errors, zero_temperature=True)
    density, temperature = states.density_g_cc, states.temperature_eV

    groups = []
    for substance, rows in states.groups(materials.material):  # every refusal comes before any atom is solved
        try:
            fast = free_energy_of(substance, two_phase)
        except WarmdenseError as error:
            states.fail(states.alive[rows].copy(), error, rows)
            continue
        states.rename(rows, str(fast.material))
        for where, refusal in validity.refusals(fast, density[rows], temperature[rows], extrapolate):
            states.fail(where, refusal, rows)
        groups.append((fast, states.living(rows)))

    results: Columns = {name: np.empty(density.size) for name in _NUMBERS}
    results |= {name: np.zeros(density.size, bool) for name in _MARKS}
    for fast, rows in groups:
        state = density[rows], temperature[rows]
        try:
            values = refined(fast, model, *state, cores).evaluate(*state)
        except ConvergenceError as error:
            states.fail(states.alive[rows].copy(), error, rows)
            continue
        if extrapolate:
            values["extrapolated"] = validity.outside(fast, *state)
        if isinstance(rows, slice):  # the usual case, in which a copy would cost as much as the physics
            results |= values
        else:
            for name, column in values.items():
                results[name][rows] = column
    return states.finish(results, "material")

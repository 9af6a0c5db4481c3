"""Isentropes: the states that slow compression or release reaches."""

import numpy as np
from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.eos import ranges
from warmdense.eos.table import Table
from warmdense.eos.tabulate import table
from warmdense.eos.validity import HOTTEST_EV, boxes, outside, require_in_range
from warmdense.errors import InputError, RangeError
from warmdense.units import EV_K

# No Grueneisen parameter, dlnT / dln(density) along the curve, is taken to exceed this.
_STEEPEST = 1.5


def isentrope(
    material: str | Table,
    density_g_cc: ArrayLike,
    initial_temperature_eV: float,
    *,
    initial_density_g_cc: float | None = None,
    model: str = "atom",
    extrapolate: bool = False,
    cores: int = 1,
) -> Columns:
    """The states at these rising densities that have the entropy of the initial state.

    That state is at the first density unless `initial_density_g_cc` is given. `material` is a formula, or a
    table to use in place of the model.
    """
    density = ranges.densities(density_g_cc)
    start = ranges.densities(density[0] if initial_density_g_cc is None else initial_density_g_cc)
    heat = ranges.temperatures(initial_temperature_eV)
    if len(start) != 1 or len(heat) != 1:
        raise InputError("an isentrope has one initial density and one initial temperature")
    if isinstance(material, Table):
        source, extrapolate = material, True
    else:
        substance = materials.material(material)
        ends = np.array([min(density[0], start[0]), max(density[-1], start[0], 1.01 * density[0])])
        if not extrapolate:
            require_in_range(substance, start, heat)
            require_in_range(substance, density, HOTTEST_EV)
        span = heat * (ends / start) ** _STEEPEST * (0.99, 1.01)
        coldest = min(boxes(substance)[0].coldest_eV / (5 if extrapolate else 1), heat[0])
        span = np.clip(span, coldest, max(HOTTEST_EV, heat[0]))
        axes = np.geomspace(ends[0], ends[1], 20), np.geomspace(span[0], span[1], 20)
        source = table(material, *axes, model=model, extrapolate=True, cores=cores)

    entropy = source(start, heat)["entropy_kB"]
    low, high = source.temperature_eV[[0, -1]]
    source(density, low)  # refuses a density outside the table
    temperature = source.surface.temperature(
        density, np.repeat(entropy, len(density)), "entropy_kB", low, high
    )
    if np.isnan(temperature).any():
        missed = density[np.isnan(temperature)]
        raise RangeError(
            f"the isentrope leaves the range {low:.4g} to {high:.4g} eV at {missed[0]:.4g} to "
            f"{missed[-1]:.4g} g/cc: leave those densities out"
        )
    if not extrapolate:
        require_in_range(source.material, density, temperature)
    state = source(density, temperature)
    return {
        "temperature_K": temperature * EV_K,
        "density_g_cc": density,
        "compression": density / start,
        "pressure_GPa": state["pressure_GPa"],
        "temperature_eV": temperature,
        **{name: state[name] for name in ("energy_Ha", "entropy_kB", "sound_speed_km_s", "gruneisen")},
        "extrapolated": outside(source.material, density, temperature),
    }

"""Isentropes: the states that a ramp or a release reaches. The particle speed changes by sqrt(-dP dV)."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from warmdense.arrays import Columns, Floats, NamedArrays
from warmdense.errors import RangeError
from warmdense.shocks.hugoniot import COPIED
from warmdense.shocks.jump import first_shock
from warmdense.shocks.medium import Medium, State
from warmdense.units import DENSITY, EV_K

if TYPE_CHECKING:
    from warmdense.shocks.medium import Source

_STEP = 1e-3  # in ln(density), of the sum for the particle speed


def isentrope(
    material: "Source",
    density_g_cc: Any,
    initial_temperature_eV: Any = None,
    *,
    initial_density_g_cc: Any = None,
    first_shock_GPa: Any = None,
    model: str = "fast",
    two_phase: str = "maxwell",
    extrapolate: bool = False,
    cores: int = 1,
) -> Columns:
    """The states at these densities, in any order, that have the entropy of the initial state.

    With an initial temperature, that state is at the first density or at `initial_density_g_cc`. Without, it
    is the solid at rest. `up_km_s` is the speed that the matter has gained. With `first_shock_GPa` the matter
    is shocked first, and `up_km_s` is its speed in the laboratory behind a wave that runs back into it.

    >>> release = isentrope("Cu", "10:9:2", first_shock_GPa=50)
    >>> bool(release["up_km_s"][1] > release["up_km_s"][0] > 1)
    True
    """
    density = replace(DENSITY, may_fall=True).positive(density_g_cc).ravel()
    from_rest = first_shock_GPa is not None or initial_temperature_eV is None
    if initial_density_g_cc is None and not from_rest:
        initial_density_g_cc = density[:1]

    def curve(medium: Medium) -> Columns:
        medium.densities.require(density)
        start = medium.at_rest(initial_density_g_cc, initial_temperature_eV)
        first = None if first_shock_GPa is None else first_shock(medium, start, first_shock_GPa)
        start = first.behind if first else start
        medium.densities.require(start.density)
        medium.temperatures.require(start.temperature)
        ends = np.log(np.append(density, start.density))
        path = np.union1d(np.exp(np.arange(ends.min(), ends.max(), _STEP)), np.append(density, start.density))
        states, exists = at_entropy_of(medium, start, path[None])
        rows = np.searchsorted(path, density)
        if (missed := density[~(exists & medium.holds(states))[rows]]).size:
            raise RangeError(
                f"the isentrope leaves the range {medium.temperatures} at {missed.min():.4g} to "
                f"{missed.max():.4g} g/cc: leave those densities out"
            )
        speed = np.append(0, np.cumsum(speed_steps(path, states.pressure)))
        speed = speed[rows] - speed[np.searchsorted(path, start.density)]
        states = states.rows(rows)
        values = medium.describe(states)
        return NamedArrays(
            {
                "temperature_K": states.temperature * EV_K,
                "density_g_cc": density,
                "compression": density / start.density,
                "pressure_GPa": states.pressure,
                "up_km_s": first.up - speed if first else abs(speed),
                "temperature_eV": states.temperature,
                **{name: values[name] for name in (*COPIED, "gruneisen", "extrapolated") if name in values},
            }
        )

    medium = Medium.of(material, model, two_phase, extrapolate, cores)
    return medium.following(curve)


def at_entropy_of(medium: Medium, start: State, density: Floats) -> tuple[State, Any]:
    """As `Medium.having`, flattened; `density` has a row for each starting state."""
    entropy = medium.free_energy.evaluate(start.density, start.temperature, remarks=False)["entropy_kB"]
    return medium.having(density.ravel(), np.repeat(entropy, density.shape[1]), "entropy_kB")


def speed_steps(density: Floats, pressure: Floats) -> Floats:
    """Along the last axis. Unlike c dln(density), these bear the sound speed's jump where boiling starts."""
    return np.sqrt(np.maximum(-np.diff(pressure) * np.diff(1 / density), 0))

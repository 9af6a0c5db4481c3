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
_CELLS, _SLIGHT = 256, 1e-3  # of a `Release`: its cells, and its compression in ln(density)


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

    def curve(medium: Medium) -> tuple[Columns, list[State]]:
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
        visited, states = [first.ahead if first else start, states], states.rows(rows)
        values = medium.describe(states)
        columns = NamedArrays(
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
        return columns, visited

    medium = Medium.of(material, model, two_phase, extrapolate, cores, initial_density_g_cc)
    return medium.following(curve)


class Release:
    """From each starting state and speed down to the thinnest matter, as `depth` goes from 0 to 1.

    It starts with a compression so slight that a shock would differ only in the tenth digit. An interface
    between like materials then lies inside it.
    """

    def __init__(self, medium: Medium, start: State, speed: Floats) -> None:
        self._medium, self._start = medium, start
        self._span = np.maximum(np.log(start.density / medium.reach[0].low), _SLIGHT)
        self.shallowest = -np.cbrt(_SLIGHT / self._span)
        self._density = self._densities(np.linspace(0, 1, _CELLS + 1)[:, None]).T
        self._pressure = at_entropy_of(medium, start, self._density)[0].pressure.reshape(self._density.shape)
        self._speed = np.cumsum(np.column_stack([speed, speed_steps(self._density, self._pressure)]), axis=1)

    def at(self, depth: Floats) -> tuple[State, Floats, Any]:
        """The states, their particle speeds, and which were found."""
        node = np.arange(len(depth)), np.maximum(depth * _CELLS, 0).astype(int)
        state, found = at_entropy_of(self._medium, self._start, self._densities(depth)[:, None])
        ends = np.array([[self._density[node], state.density], [self._pressure[node], state.pressure]])
        return state, self._speed[node] + np.sign(depth) * speed_steps(*ends.transpose(0, 2, 1))[:, 0], found

    def _densities(self, depth: Floats) -> Floats:
        """The cube puts the nodes where the pressure falls fastest."""
        return self._start.density * np.exp(-self._span * depth**3)


def at_entropy_of(medium: Medium, start: State, density: Floats) -> tuple[State, Any]:
    """As `Medium.having`, flattened; `density` has a row for each starting state."""
    entropy = medium.free_energy.evaluate(start.density, start.temperature, remarks=False)["entropy_kB"]
    return medium.having(density.ravel(), np.repeat(entropy, density.shape[1]), "entropy_kB")


def speed_steps(density: Floats, pressure: Floats) -> Floats:
    """Along the last axis. Unlike c dln(density), these bear the sound speed's jump where boiling starts."""
    return np.sqrt(np.maximum(-np.diff(pressure) * np.diff(1 / density), 0))

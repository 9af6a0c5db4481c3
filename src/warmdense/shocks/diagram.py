"""The curves of a shot's pressure-velocity diagram."""

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.shocks.isentrope import Release
from warmdense.shocks.jump import shock
from warmdense.shocks.medium import Medium, State

_POINTS = 120
Curve = tuple[Floats, Floats]  # particle speeds and pressures


def hugoniot_curve(medium: Medium, ahead: State, fastest: float) -> Curve:
    wave = shock(medium, ahead, "up_km_s", np.linspace(0, fastest, _POINTS)[1:])
    kept = wave.found & medium.holds(wave.behind)
    return wave.up[kept], wave.behind.pressure[kept]


def reflected_curve(medium: Medium, shots: Columns, row: int) -> Curve:
    """All that a wave running back into the standard can reach, from a rigid wall to a vacuum."""
    start = medium.state(shots["incident_density_g_cc"][[row]], shots["incident_temperature_eV"][[row]])
    speed = shots["flyer_km_s" if "flyer_km_s" in shots else "incident_up_km_s"][[row]]
    slowing, pressure = hugoniot_curve(medium, start, speed[0])
    release = Release(medium, start.spread(_POINTS), speed.repeat(_POINTS))
    states, up, found = release.at(np.linspace(0, 1, _POINTS))
    kept = found & medium.holds(states)
    return np.append(speed - slowing[::-1], up[kept]), np.append(pressure[::-1], states.pressure[kept])

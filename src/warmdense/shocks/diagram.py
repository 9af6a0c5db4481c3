"""The curves of a shot's pressure-velocity diagram."""

from typing import TYPE_CHECKING, Any

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.shocks.isentrope import Release
from warmdense.shocks.jump import shock
from warmdense.shocks.medium import Medium, State

if TYPE_CHECKING:
    from warmdense.shocks.medium import Source

_POINTS, _MOST_REFLECTIONS = 120, 6
Curve = tuple[Floats, Floats]  # particle speeds and pressures


def diagram(
    shots: Columns,
    standard: "Source",
    sample: "Source",
    temperatures_eV: tuple[Any, Any] = (None, None),
    two_phase: str = "maxwell",
) -> tuple[dict[str, Curve], list[Curve]]:
    """The Hugoniots by name, and the reflected curves, of shots from `match`."""
    fastest = 1.5 * np.maximum(shots["sample_up_km_s"], shots.get("incident_up_km_s", 0)).max()
    hugoniots, media = {}, {}
    for side, source, temperature in zip(
        ("standard", "sample"), (standard, sample), temperatures_eV, strict=True
    ):
        density = shots[f"{side}_initial_density_g_cc"][0]
        medium = media[side] = Medium.of(source, two_phase=two_phase, extrapolate=True, density_g_cc=density)
        if side == "sample" or "flyer_km_s" not in shots:
            hugoniots[f"{shots[side][0]} ({side})"] = _hugoniot(
                medium, medium.at_rest(density, temperature), fastest
            )
    rows = range(len(shots["standard"]))
    return hugoniots, [
        _reflected(media["standard"], shots, row) for row in rows[:: -(-len(rows) // _MOST_REFLECTIONS)]
    ]


def _hugoniot(medium: Medium, ahead: State, fastest: float) -> Curve:
    wave = shock(medium, ahead, "up_km_s", np.linspace(0, fastest, _POINTS)[1:])
    kept = wave.found & medium.holds(wave.behind)
    return wave.up[kept], wave.behind.pressure[kept]


def _reflected(medium: Medium, shots: Columns, row: int) -> Curve:
    """All that a wave running back into the standard can reach, from a rigid wall to a vacuum."""
    start = medium.state(shots["incident_density_g_cc"][[row]], shots["incident_temperature_eV"][[row]])
    speed = shots["flyer_km_s" if "flyer_km_s" in shots else "incident_up_km_s"][[row]]
    slowing, pressure = _hugoniot(medium, start, speed[0])
    release = Release(medium, start.spread(_POINTS), speed.repeat(_POINTS))
    states, up, found = release.at(np.linspace(0, 1, _POINTS))
    kept = found & medium.holds(states)
    return np.append(speed - slowing[::-1], up[kept]), np.append(pressure[::-1], states.pressure[kept])

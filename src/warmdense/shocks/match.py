"""Impedance matching: two materials in contact have one pressure and one particle speed.

The wave that runs back into the standard is a second shock if the sample is stiffer, or else a release.
A flyer is a standard that moves with no shock in it. Speeds are those in the laboratory.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from warmdense.arrays import Columns, Floats, NamedArrays
from warmdense.errors import InputError, RangeError
from warmdense.roots import find_root
from warmdense.shocks import jump
from warmdense.shocks.hugoniot import shocked_columns
from warmdense.shocks.isentrope import Release
from warmdense.shocks.medium import Medium, State
from warmdense.units import DENSITY, EV_K, SPEED

if TYPE_CHECKING:
    from warmdense.shocks.medium import Source

MAX_SHOTS = 2000

# Each shot is solved again with each of these nudged, for the slopes that carry errors through. The last two
# move the standard's curve in the pressure-velocity plane.
_NUDGED = ("drive", "sample speed", "sample density", "pressure", "speed")
_NUDGE = 1e-5
_WEAKEST_KM_S = 1e-5
_STATE = ("pressure_GPa", "up_km_s", "us_km_s", "density_g_cc")
_THERMAL = ("temperature_K", "temperature_eV")


class Reflection(NamedTuple):
    """The standard at the interface. `shocked` is false in a release."""

    state: State
    up: Floats
    shocked: Any


def match(
    standard: "Source",
    sample: "Source",
    *,
    us_km_s: Any = None,
    up_km_s: Any = None,
    pressure_GPa: Any = None,
    flyer_km_s: Any = None,
    sample_us_km_s: Any = None,
    us_error_km_s: Any = None,
    flyer_error_km_s: Any = None,
    sample_us_error_km_s: Any = None,
    sample_density_error_g_cc: Any = None,
    standard_density_g_cc: Any = None,
    sample_density_g_cc: Any = None,
    standard_temperature_eV: Any = None,
    sample_temperature_eV: Any = None,
    model: str = "fast",
    two_phase: str = "maxwell",
    extrapolate: bool = False,
    cores: int = 1,
) -> Columns:
    """The state on each side, once a shock in the standard, or the standard as a flyer, reaches the sample.

    Give one of the incident shock's us, up and pressure, or the flyer's speed. With `sample_us_km_s` the
    sample's state follows from that measured speed, and not from its model. `*_error` columns carry the given
    errors through, and `*_low` and `*_high` the models' 90 % intervals.

    >>> shot = match("Cu", "Cu", flyer_km_s=4)
    >>> shot["sample_up_km_s"].round(6)
    array([2.])
    """
    drives = {"us_km_s": us_km_s, "up_km_s": up_km_s, "pressure_GPa": pressure_GPa, "flyer_km_s": flyer_km_s}
    drives = {name: values for name, values in drives.items() if values is not None}
    if len(drives) != 1:
        raise InputError("give one of the standard's shock speed, particle speed, pressure and flyer speed")
    ((name, given),) = drives.items()
    pairs = (us_error_km_s, us_km_s), (flyer_error_km_s, flyer_km_s), (sample_us_error_km_s, sample_us_km_s)
    if any(error is not None and value is None for error, value in pairs):
        raise InputError("an error is given for a speed that is not")
    errors = (
        (SPEED, flyer_error_km_s if us_error_km_s is None else us_error_km_s),
        (SPEED, sample_us_error_km_s),
        (DENSITY, sample_density_error_g_cc),
    )
    inputs = [
        jump.strengths("up_km_s" if name == "flyer_km_s" else name, given),
        np.full(1, np.nan) if sample_us_km_s is None else jump.strengths("us_km_s", sample_us_km_s),
        *(kind.positive(0 if error is None else error, zero=True).ravel() for kind, error in errors),
    ]
    if len({len(values) for values in inputs} - {1}) > 1:
        raise InputError("give each speed and error once, or once for each shot")
    drive, measured, *sigmas = np.broadcast_arrays(*inputs)
    if not 1 <= len(drive) <= MAX_SHOTS:
        raise InputError(f"give from 1 to {MAX_SHOTS:,} shots")

    def solve(first: Medium, second: Medium) -> Columns:
        rests = (
            first.at_rest(standard_density_g_cc, standard_temperature_eV),
            second.at_rest(sample_density_g_cc, sample_temperature_eV),
        )
        return _shots(
            first, second, *rests, name, drive, None if sample_us_km_s is None else measured, sigmas
        )

    first = Medium.of(standard, model, two_phase, extrapolate, cores, standard_density_g_cc)
    second = Medium.of(sample, model, two_phase, extrapolate, cores, sample_density_g_cc)
    found = solve(first, second)
    if first.model == second.model == "fast":
        return found
    between = (
        np.geomspace(found[f"incident_{part}"] + 1e-9, found[f"standard_{part}"] + 1e-9, 50).ravel()
        for part in ("density_g_cc", "temperature_eV")
    )
    if sample_us_km_s is None:
        second = second.near(found["sample_density_g_cc"], found["sample_temperature_eV"])
    return solve(first.near(*between), second)


def reflect(
    medium: Medium, start: State, speed: Floats, excess: Callable[[Floats, Floats], Floats], flying: bool
) -> Reflection:
    """Where the wave that runs back into matter of this state and speed makes `excess(P, up)` zero.

    `excess` is positive where the sample needs more pressure than P to move at up.
    """

    def shocked(slowing: Floats) -> tuple[State, Floats, Any]:
        wave = jump.shock(medium, start, "up_km_s", slowing)
        return wave.behind, speed - slowing, wave.found

    def meet(wave: Callable[[Floats], Any], low: Any, high: Any, wanted: Any) -> tuple[State, Floats, Any]:
        def residual(strength: Floats) -> Floats:
            state, up, _ = wave(strength)
            return np.where(wanted, excess(state.pressure, up), 1.0)

        root = find_root(residual, low, high)
        state, up, exists = wave(np.fmax(root, low))
        return state, up, exists & np.isfinite(root)

    stiffer, weakest, outcomes = np.full(len(speed), True), np.minimum(_WEAKEST_KM_S, speed / 2), []
    if not flying:
        release = Release(medium, start, speed)
        squeezed, up, _ = release.at(release.shallowest)
        stiffer, weakest = excess(squeezed.pressure, up) > 0, (speed - up) / 2
        if not stiffer.all():
            outcomes.append(meet(release.at, release.shallowest, 1.0, ~stiffer))
    if stiffer.any():
        outcomes.append(meet(shocked, weakest, speed, stiffer))
    soft, stiff = (np.array([*state, up, found]) for state, up, found in (outcomes[0], outcomes[-1]))
    *parts, up, found = np.where(stiffer, stiff, soft)
    if not (found.all() and medium.holds(State(*parts)).all()):
        raise RangeError(
            f"no state of {medium.free_energy.material} matches the sample within {medium.scope}"
        )
    return Reflection(State(*parts), up, stiffer)


def _shots(
    standard: Medium,
    sample: Medium,
    resting: State,
    waiting: State,
    name: str,
    drive: Floats,
    measured: Floats | None,
    sigmas: list[Floats],
) -> Columns:
    """`resting` and `waiting` are the standard and the sample before the shot."""
    count, copies = len(drive), len(_NUDGED) + 1
    nudge = dict(zip(_NUDGED, _NUDGE * np.eye(copies)[1:].repeat(count, axis=1), strict=True))
    shot, drives = slice(count), np.tile(drive, copies) * (1 + nudge["drive"])
    ahead = waiting.spread(count * copies)
    ahead = ahead._replace(density=ahead.density * (1 + nudge["sample density"]))
    if name == "flyer_km_s":
        incident, start, speed = None, resting.spread(len(drives)), drives
    else:
        incident = jump.shock(standard, resting, name, drives)
        jump.require_found(standard, incident, name, drives)
        start, speed = incident.behind, incident.up
    scale = resting.density * speed**2  # a pressure
    lift, drift = nudge["pressure"] * scale, nudge["speed"] * speed
    speeds = None if measured is None else np.tile(measured, copies) * (1 + nudge["sample speed"])

    def excess(pressure: Floats, up: Floats) -> Floats:
        rise, up = np.maximum(pressure + lift - ahead.pressure, 1e-30), np.maximum(up + drift, 0)
        if speeds is None:
            strain = np.clip(ahead.density * up**2 / rise, *jump.strains(sample, ahead))
            return jump.mismatch(sample, ahead, strain, rise)
        return (ahead.density * speeds * up - rise) / (ahead.density * speeds * up + rise)

    reflection = reflect(standard, start, speed, excess, flying=incident is None)
    pressures, ups = reflection.state.pressure + lift, reflection.up + drift
    states = _sample_states(ahead, pressures, ups)
    if (states["us_km_s"] <= ups).any():
        raise RangeError("the sample's shock speed is too low: the standard would push the sample past it")
    slopes = {
        cause: np.array(
            [(values[n * count : (n + 1) * count] - values[shot]) / _NUDGE for values in states.values()]
        )
        for n, cause in enumerate(_NUDGED, start=1)
    }
    state, up, ahead, speed = reflection.state.rows(shot), reflection.up[shot], ahead.rows(shot), speed[shot]
    at_interface = standard.describe(state)

    if incident is None:
        columns = {"flyer_km_s": drive} | _thermal(start.rows(shot), "incident_")
        own = jump.shock(standard, resting, "up_km_s", speed - up)
        moved = resting.density * own.up * jump.half_widths(own, at_interface)[0], 0.0
        marks = at_interface["extrapolated"]
    else:
        incident = incident.rows(shot)
        described = standard.describe(incident.behind)
        columns = {"incident_us_km_s": incident.us, "incident_up_km_s": speed} | _thermal(
            incident.behind, "incident_"
        )
        moved = _displacement(incident, name, *jump.half_widths(incident, described))
        marks = at_interface["extrapolated"] | described["extrapolated"]
    widths = slopes["pressure"] * moved[0] / scale[shot] + slopes["speed"] * moved[1] / speed
    columns["reflected_wave"] = np.where(reflection.shocked[shot], "shock", "release")
    columns |= {"standard_up_km_s": up} | _thermal(state, "standard_")

    if measured is None:
        wave = jump.shock(sample, ahead, "up_km_s", up)
        jump.require_found(sample, wave, "up_km_s", up)
        values = shocked_columns(sample, wave)
        marks = marks | values["extrapolated"]
        # A sample that is stiffer by some pressure moves as if the standard were softer by it.
        by_pressure = (
            np.array([*_sample_states(ahead, state.pressure + scale[shot] * _NUDGE, up).values()])
            - np.array([v[shot] for v in states.values()])
        ) / _NUDGE
        stiffening = (values["pressure_high_GPa"] - values["pressure_GPa"]) / scale[shot]
        widths = np.hypot(widths, (by_pressure - slopes["pressure"]) * stiffening)
    else:
        values = {key: column[shot] for key, column in states.items()}
    columns |= {f"sample_{key}": values[key] for key in (*_STATE, *_THERMAL) if key in values}
    sizes = drive, 1.0 if measured is None else measured, ahead.density
    spread = np.linalg.norm(
        [slopes[c] * sigma / size for c, sigma, size in zip(_NUDGED, sigmas, sizes, strict=False)], axis=0
    )
    for key, width, error in zip(_STATE, abs(widths), spread, strict=True):
        quantity, unit = key.split("_", 1)
        ends = {"error": error, "low": values[key] - width, "high": values[key] + width}
        columns |= {f"sample_{quantity}_{end}_{unit}": column for end, column in ends.items()}
    initial = {
        "standard_initial_density_g_cc": resting.density.repeat(count),
        "sample_initial_density_g_cc": ahead.density,
    }
    return NamedArrays(columns | initial | {"extrapolated": marks})


def _sample_states(ahead: State, pressure: Floats, up: Floats) -> Columns:
    """_STATE, from the conservation of momentum and of mass."""
    us = (pressure - ahead.pressure) / (ahead.density * up)
    return dict(zip(_STATE, (pressure, up, us, ahead.density * us / (us - up)), strict=True))


def _displacement(wave: jump.Jump, fixed: str, us_width: Floats, up_width: Floats) -> tuple[Floats, Floats]:
    """How a shock's pressure and particle speed move, with `fixed` held, as its Hugoniot stiffens."""
    slope = us_width / up_width
    up = {
        "up_km_s": 0 * slope,
        "us_km_s": -up_width,
        "pressure_GPa": -us_width * wave.up / (wave.us + slope * wave.up),
    }[fixed]
    return wave.ahead.density * (wave.us * up + wave.up * (us_width + slope * up)), up


def _thermal(state: State, prefix: str) -> Columns:
    values = state.pressure, state.density, state.temperature * EV_K, state.temperature
    return {
        prefix + name: column
        for name, column in zip(("pressure_GPa", "density_g_cc", *_THERMAL), values, strict=True)
    }

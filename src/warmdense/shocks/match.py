"""Impedance matching: two materials in contact have one pressure and one particle speed.

A flyer is a standard that moves with no shock in it. Speeds are those in the laboratory.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from warmdense.arrays import Columns, Floats, NamedArrays
from warmdense.errors import InputError, RangeError
from warmdense.shocks import jump
from warmdense.shocks.hugoniot import shocked_columns
from warmdense.shocks.medium import Medium, State
from warmdense.shocks.reflection import Reflection, reflect
from warmdense.units import DENSITY, EV_K, SPEED

if TYPE_CHECKING:
    from warmdense.shocks.medium import Source

MAX_SHOTS = 2000

_NUDGE = 1e-5
_STATE = ("pressure_GPa", "up_km_s", "us_km_s", "density_g_cc")
_THERMAL = ("temperature_K", "temperature_eV")


class _Inputs(NamedTuple):
    """All that is uncertain in a shot. The last three move a model's curve in the pressure-velocity plane."""

    drive: Floats
    sample_us: Floats
    sample_density: Floats
    standard_pressure: Floats
    standard_speed: Floats
    sample_pressure: Floats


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
        np.ones(1) if sample_us_km_s is None else jump.strengths("us_km_s", sample_us_km_s),
        *(kind.positive(0 if error is None else error, zero=True).ravel() for kind, error in errors),
    ]
    if len({len(values) for values in inputs} - {1}) > 1:
        raise InputError("give each speed and error once, or once for each shot")
    drive, measured, *sigmas = np.broadcast_arrays(*inputs)
    if not 1 <= len(drive) <= MAX_SHOTS:
        raise InputError(f"give from 1 to {MAX_SHOTS:,} shots")

    def solve(first: Medium, second: Medium) -> Columns:
        resting = first.at_rest(standard_density_g_cc, standard_temperature_eV)
        waiting = second.at_rest(sample_density_g_cc, sample_temperature_eV)
        target = _Target(first, second, resting, waiting, name, backwards=sample_us_km_s is not None)
        return target.columns(drive, measured, sigmas)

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


@dataclass(frozen=True)
class _Target:
    """`resting` and `waiting` are the standard and the sample before the shot. `name` says what drives it."""

    standard: Medium
    sample: Medium
    resting: State
    waiting: State
    name: str
    backwards: bool

    def columns(self, drive: Floats, measured: Floats, errors: list[Floats]) -> Columns:
        incident, reflection, states, slopes = self._linearised(drive, measured)
        columns, behind, described = {}, reflection.state, [self.standard.describe(reflection.state)]
        if self.name == "flyer_km_s":
            columns["flyer_km_s"] = drive
            own = jump.shock(self.standard, self.resting, "up_km_s", drive - reflection.up)
            lift, drift = _displacement(own, described[0], "up_km_s")
        else:
            columns |= {"incident_us_km_s": incident.us, "incident_up_km_s": incident.up}
            described.append(self.standard.describe(incident.behind))
            lift, drift = _displacement(incident, described[1], self.name)
        widths = abs(slopes.standard_pressure * lift + slopes.standard_speed * drift)
        columns |= _thermal(incident.behind, "incident_")
        columns["reflected_wave"] = np.where(reflection.shocked, "shock", "release")
        columns |= {"standard_up_km_s": reflection.up} | _thermal(behind, "standard_")

        values = dict(zip(_STATE, states, strict=True))
        if not self.backwards:
            wave = jump.shock(self.sample, self.waiting, "up_km_s", reflection.up)
            jump.require_found(self.sample, wave, "up_km_s", reflection.up)
            described.append(values := shocked_columns(self.sample, wave))
            stiffening = values["pressure_high_GPa"] - values["pressure_GPa"]
            widths = np.hypot(widths, slopes.sample_pressure * stiffening)
        columns |= {f"sample_{key}": values[key] for key in (*_STATE, *_THERMAL) if key in values}
        carried = np.linalg.norm(np.array(slopes[: len(errors)]) * np.array(errors)[:, None], axis=0)
        for key, width, error in zip(_STATE, widths, carried, strict=True):
            quantity, unit = key.split("_", 1)
            ends = {"error": error, "low": values[key] - width, "high": values[key] + width}
            columns |= {f"sample_{quantity}_{end}_{unit}": column for end, column in ends.items()}
        for side, medium, state in (
            ("standard", self.standard, self.resting),
            ("sample", self.sample, self.waiting),
        ):
            columns[side] = np.full(len(drive), str(medium.free_energy.material))
            columns[f"{side}_initial_density_g_cc"] = state.density.repeat(len(drive))
        columns["extrapolated"] = np.any([each["extrapolated"] for each in described], axis=0)
        return NamedArrays(columns)

    def _linearised(self, drive: Floats, measured: Floats) -> tuple[jump.Jump, Reflection, Floats, _Inputs]:
        """`_solve`, and the slopes of the sample's state, from a copy of each shot with each input nudged."""
        incident, density = self._incident(drive), self.waiting.density.repeat(len(drive))
        pressure = np.minimum(self.resting.density, density) * incident.up**2
        given = np.array([drive, measured, density, *np.zeros((3, len(drive)))])
        steps = _NUDGE * np.array([drive, measured, density, pressure, incident.up, pressure])
        copies = given[:, None] + np.eye(len(given), len(given) + 1, 1)[..., None] * steps[:, None]
        (behind, up, shocked), states = self._solve(_Inputs(*copies.reshape(len(given), -1)))
        plain, *nudged = np.split(states, len(given) + 1, axis=1)
        slopes = _Inputs(*((state - plain) / step for state, step in zip(nudged, steps, strict=True)))
        shots = slice(len(drive))
        return incident, Reflection(behind.rows(shots), up[shots], shocked[shots]), plain, slopes

    def _incident(self, drive: Floats) -> jump.Jump:
        if self.name == "flyer_km_s":
            flyer = self.resting.spread(len(drive))
            return jump.Jump(flyer, flyer, drive, drive, np.full(len(drive), True))
        incident = jump.shock(self.standard, self.resting, self.name, drive)
        jump.require_found(self.standard, incident, self.name, drive)
        return incident

    def _solve(self, inputs: _Inputs) -> tuple[Reflection, Floats]:
        """The standard at the interface, and the sample's _STATE, which conserves momentum and mass."""
        incident, rho0 = self._incident(inputs.drive), inputs.sample_density
        ahead = self.waiting.spread(len(rho0))._replace(density=rho0)
        offset, strains = inputs.standard_pressure - ahead.pressure, jump.strains(self.sample, ahead)

        def excess(pressure: Floats, up: Floats) -> Floats:
            rise = np.maximum(pressure + offset - inputs.sample_pressure, 1e-30)
            up = np.maximum(up + inputs.standard_speed, 0)
            if self.backwards:
                return 1 - 2 * rise / (rho0 * inputs.sample_us * up + rise)
            return jump.mismatch(self.sample, ahead, np.clip(rho0 * up**2 / rise, *strains), rise)

        reflection = reflect(self.standard, incident.behind, incident.up, excess, self.name == "flyer_km_s")
        rise, up = reflection.state.pressure + offset, reflection.up + inputs.standard_speed
        us = rise / (rho0 * up)
        if self.backwards and (us <= up).any():
            raise RangeError(
                "the sample's shock speed is too low: the standard would push the sample past it"
            )
        return reflection, np.array([ahead.pressure + rise, up, us, rho0 * us / (us - up)])


def _displacement(wave: jump.Jump, behind: Columns, fixed: str) -> tuple[Floats, Floats]:
    """How a shock's pressure and particle speed move, with `fixed` held, as its Hugoniot stiffens."""
    us_width, up_width = jump.half_widths(wave, behind)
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

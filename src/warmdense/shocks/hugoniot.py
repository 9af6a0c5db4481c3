"""Shock Hugoniots: the states that one shock reaches."""

import math
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np

from warmdense.arrays import Columns, Floats, NamedArrays
from warmdense.errors import InputError
from warmdense.shocks.jump import Jump, first_shock, half_widths, require_found, shock, strengths
from warmdense.shocks.medium import Medium, State
from warmdense.units import EV_K, TEMPERATURE

if TYPE_CHECKING:
    from warmdense.shocks.medium import Source

POINTS = 201
_SLOWEST_KM_S, _HOTTEST_EV = 0.1, 1e5
COPIED = ("energy_Ha", "specific_energy_MJ_kg", "entropy_kB", "specific_entropy_J_kg_K", "sound_speed_km_s")


class CutShort(UserWarning):
    """A part of a default curve lies outside the table, and is left out."""


def hugoniot(
    material: "Source",
    density_g_cc: Any = None,
    temperature_eV: Any = None,
    *,
    temperature_K: Any = None,
    up_km_s: Any = None,
    us_km_s: Any = None,
    pressure_GPa: Any = None,
    initial_temperature_eV: Any = None,
    initial_energy_Ha: float | None = None,
    initial_pressure_GPa: float | None = None,
    first_shock_GPa: Any = None,
    model: str = "fast",
    two_phase: str = "maxwell",
    extrapolate: bool = False,
    cores: int = 1,
) -> Columns:
    """A row for each particle speed, shock speed, pressure or temperature, in order; or the whole curve.

    `material` is a name, a formula or a table. It rests at `density_g_cc` and the initial temperature,
    which default to its solid's: less dense is porous, and denser is precompressed. After `first_shock_GPa`
    the rows are second shocks, with speeds counted from the once-shocked matter.

    >>> hugoniot("Cu", up_km_s=[2, 4])["us_km_s"].round().tolist()
    [7.0, 10.0]
    """
    given = {
        "up_km_s": up_km_s,
        "us_km_s": us_km_s,
        "pressure_GPa": pressure_GPa,
        "eV": temperature_eV,
        "K": temperature_K,
    }
    given = {name: values for name, values in given.items() if values is not None}
    if len(given) > 1:
        raise InputError("give only one of particle speed, shock speed, pressure and temperature")
    wanted = [_values(*item) for item in given.items()]
    stated = {"energy": initial_energy_Ha, "pressure": initial_pressure_GPa}
    overrides = {name: _number(value, name) for name, value in stated.items() if value is not None}

    def curve(medium: Medium) -> tuple[Columns, list[State]]:
        ahead = medium.at_rest(density_g_cc, initial_temperature_eV)._replace(**overrides)
        first = None if first_shock_GPa is None else first_shock(medium, ahead, first_shock_GPa)
        ahead = first.behind if first else ahead
        name, values = wanted[0] if wanted else _whole_curve(medium, ahead)
        jump = shock(medium, ahead, name, values)
        kept = jump.found & medium.holds(jump.behind)
        if wanted or not kept.any():
            require_found(medium, jump, name, values)
        elif not kept.all():
            lost = f"{(~kept).sum()} of the Hugoniot's {len(kept)} states"
            warnings.warn(f"{lost} are outside {medium.scope}, and are left out", CutShort, stacklevel=4)
        jump = jump.rows(kept)
        columns = shocked_columns(medium, jump, chosen=bool(wanted))
        if first:
            columns["reflected_up_km_s"] = first.up - jump.up
        for part in ("energy", "pressure"):
            source = "given" if part in overrides and not first else "estimated"
            columns[f"initial_{part}_source"] = np.full(kept.sum(), source)
        columns["material"] = np.full(kept.sum(), str(medium.free_energy.material))
        return NamedArrays(columns), [first.ahead if first else ahead, ahead, jump.behind]

    medium = Medium.of(material, model, two_phase, extrapolate, cores, density_g_cc)
    return medium.following(curve)


def shocked_columns(medium: Medium, jump: Jump, chosen: bool = True) -> Columns:
    (ahead, behind, up, us, _), values = jump, medium.describe(jump.behind, chosen)
    width = half_widths(jump, values)[0]
    low, high = np.maximum(us - width, up), us + width
    return {
        "temperature_K": behind.temperature * EV_K,
        "density_g_cc": behind.density,
        "compression": behind.density / ahead.density,
        "pressure_GPa": behind.pressure,
        "up_km_s": up,
        "us_km_s": us,
        "us_low_km_s": low,
        "us_high_km_s": high,
        "pressure_low_GPa": ahead.pressure + ahead.density * low * up,
        "pressure_high_GPa": ahead.pressure + ahead.density * high * up,
        "temperature_eV": behind.temperature,
        **{name: values[name] for name in (*COPIED, "extrapolated") if name in values},
        "initial_density_g_cc": ahead.density,
        "initial_temperature_K": ahead.temperature * EV_K,
        "initial_energy_Ha": ahead.energy,
        "initial_pressure_GPa": ahead.pressure,
    }


def _values(name: str, given: Any) -> tuple[str, Floats]:
    kelvin_or_eV = name in ("eV", "K")
    values = TEMPERATURE.positive(given, name).ravel() if kelvin_or_eV else strengths(name, given)
    return "temperature_eV" if kelvin_or_eV else name, values


def _whole_curve(medium: Medium, ahead: State) -> tuple[str, Floats]:
    """From a weak shock to the hottest, or across a table that starts above the initial temperature."""
    low, high = medium.temperatures.low, medium.temperatures.high
    if low > ahead.temperature[0]:
        return "temperature_eV", np.geomspace(low, high, POINTS)
    hottest = np.array([high if medium.tabulated else max(_HOTTEST_EV, 2 * ahead.temperature[0])])
    strongest = shock(medium, ahead, "temperature_eV", hottest)
    if not strongest.found.all():
        require_found(medium, strongest, "temperature_eV", hottest)
    fastest = strongest.up[0] * (1 - 1e-7)
    return "up_km_s", np.geomspace(np.clip(_SLOWEST_KM_S, 1e-5 * fastest, 0.1 * fastest), fastest, POINTS)


def _number(value: Any, name: str) -> Any:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not abs(number) < 1e18 or (name == "pressure" and number < 0):
        kind = "non-negative, " * (name == "pressure")
        raise InputError(f"the initial {name} must be one {kind}finite number, not {value!r}")
    return np.array([number])

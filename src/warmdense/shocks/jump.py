"""The Rankine-Hugoniot conditions. With the strain eta = 1 - rho0 / rho, in the frame of the matter ahead,

    up = eta us        P - P0 = rho0 us up        E - E0 = (P + P0) eta / (2 rho0)

Given one of up, us and P, the strain is the root of R = P_model(rho, E) - P.
"""

from typing import Any, NamedTuple

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.errors import RangeError
from warmdense.limits import Limits
from warmdense.roots import find_root
from warmdense.shocks.medium import Medium, State
from warmdense.units import PRESSURE, SPEED

# What may be given of a shock, and how much of it: far more than heats any matter past the model's range.
STRENGTHS = {"up_km_s": (SPEED, 1e5), "us_km_s": (SPEED, 1e5), "pressure_GPa": (PRESSURE, 1e18)}
_LEAST_STRAIN = 1e-7


class Jump(NamedTuple):
    """`found` is false where there is no such shock, and the other values then mean nothing."""

    ahead: State
    behind: State
    up: Floats
    us: Floats
    found: Any

    def rows(self, which: Any) -> "Jump":
        return Jump(self.ahead.rows(which), self.behind.rows(which), *(part[which] for part in self[2:]))


def strengths(name: str, given: Any) -> Floats:
    """A user's values of one of STRENGTHS, as a flat array."""
    quantity, most = STRENGTHS[name]
    values = quantity.positive(given).ravel()
    Limits(quantity.name, 0, most, quantity.unit, "any shock's range", soft=False).require(values)
    return values


def shock(medium: Medium, ahead: State, name: str, values: Floats) -> Jump:
    """The shocks that have these values of one of STRENGTHS, or of temperature_eV."""
    ahead = ahead.spread(len(values))
    least, most = strains(medium, ahead)
    if name == "temperature_eV":
        return _heated_to(medium, ahead, values, least, most)

    def rise(strain: Floats) -> Floats:
        if name == "pressure_GPa":
            return np.maximum(values - ahead.pressure, 1e-300)
        return ahead.density * values**2 * (strain if name == "us_km_s" else 1 / strain)

    strain = find_root(lambda strain: mismatch(medium, ahead, strain, rise(strain)), least, most)
    found, strain = np.isfinite(strain), np.fmax(strain, least)
    behind, exists = _behind(medium, ahead, strain, rise(strain))
    up = np.sqrt(rise(strain) * strain / ahead.density)
    behind = behind._replace(pressure=ahead.pressure + rise(strain))
    return Jump(ahead, behind, up, up / strain, found & exists & (behind.pressure > ahead.pressure))


def strains(medium: Medium, ahead: State) -> tuple[Floats, Floats]:
    """The least and the most that a search may try."""
    densities = medium.reach[0]
    most = np.maximum(1 - ahead.density / densities.high, _LEAST_STRAIN)
    return np.clip(1 - ahead.density / densities.low, _LEAST_STRAIN, most), most


def mismatch(medium: Medium, ahead: State, strain: Floats, rise: Floats) -> Floats:
    """R, scaled to lie from -1 to 1, which also removes its root at no shock. It grows with the strain."""
    reached = _behind(medium, ahead, strain, rise)[0].pressure - ahead.pressure
    return (reached - rise) / (abs(reached) + rise)


def require_found(medium: Medium, jump: Jump, name: str, values: Floats) -> None:
    missed = ~(jump.found & medium.holds(jump.behind))
    if missed.any():
        ahead = jump.ahead.rows(missed)
        rule = {
            "us_km_s": "; a shock outruns sound",
            "pressure_GPa": f"; the pressure ahead is {ahead.pressure[0]:.4g} GPa",
        }
        raise RangeError(
            f"no shock in {medium.free_energy.material} at {ahead.density[0]:g} g/cc has {name} = "
            f"{values[missed][0]:.6g} within {medium.scope}"
            + ("" if jump.found[missed][0] else rule.get(name, ""))
        )


def half_widths(jump: Jump, behind: Columns) -> tuple[Floats, Floats]:
    """Of us at fixed up, and of up at fixed us: the pressure's half-width, over R's slope in each."""
    (density, _, pressure, _), gruneisen = jump.behind, behind["gruneisen"]
    rho0, up, us = jump.ahead.density, jump.up, jump.us
    stiffness = (
        density
        / rho0
        * (density * behind["sound_speed_km_s"] ** 2 - gruneisen * (pressure - jump.ahead.pressure))
    )
    by_us, by_up = -stiffness * up / us**2 - rho0 * up, stiffness / us + gruneisen * density * up - rho0 * us
    width = (behind["pressure_high_GPa"] - behind["pressure_low_GPa"]) / 2
    return width / abs(by_us), width / abs(by_up)


def heating(medium: Medium, ahead: State, strain: Floats, rise: Floats) -> Floats:
    """E - E0."""
    return (ahead.pressure + rise / 2) * strain / (ahead.density * medium.to_specific)


def _behind(medium: Medium, ahead: State, strain: Floats, rise: Floats) -> tuple[State, Any]:
    energy = ahead.energy + heating(medium, ahead, strain, rise)
    return medium.having(ahead.density / (1 - strain), energy, "energy_Ha")


def _heated_to(medium: Medium, ahead: State, temperature: Floats, least: Floats, most: Floats) -> Jump:
    """On an isotherm the model gives P and E, and the strain is the root of the energy's condition."""
    within = np.clip(temperature, medium.reach[1].low, medium.reach[1].high)

    def excess(strain: Floats) -> Floats:
        state = medium.state(ahead.density / (1 - strain), within)
        gain, work = (
            state.energy - ahead.energy,
            heating(medium, ahead, strain, state.pressure - ahead.pressure),
        )
        return (gain - work) / (abs(gain) + abs(work) + 1e-300)

    strain = find_root(excess, least, most)
    found, strain = np.isfinite(strain), np.fmax(strain, least)
    behind = medium.state(ahead.density / (1 - strain), within)._replace(temperature=temperature)
    up = np.sqrt(np.maximum(behind.pressure - ahead.pressure, 0) * strain / ahead.density)
    return Jump(ahead, behind, up, up / strain, found & (up > 0) & (temperature > ahead.temperature))


def first_shock(medium: Medium, ahead: State, pressure_GPa: Any) -> Jump:
    """The one shock that a second wave finds the matter in."""
    values = strengths("pressure_GPa", PRESSURE.one(pressure_GPa))
    jump = shock(medium, ahead, "pressure_GPa", values)
    require_found(medium, jump, "pressure_GPa", values)
    medium.describe(jump.behind)
    return jump

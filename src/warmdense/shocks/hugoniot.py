"""Shock Hugoniots, from the Rankine-Hugoniot conditions.

E - E0 = (P + P0) (V0 - V) / 2,    up^2 = (P - P0) (V0 - V) / m,    us = up V0 / (V0 - V)
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Columns, Floats
from warmdense.eos import ranges
from warmdense.eos.ambient import ambient_state
from warmdense.eos.elements import check_model
from warmdense.eos.mixture import mixture_eos
from warmdense.eos.table import Table
from warmdense.eos.tabulate import table
from warmdense.eos.validity import outside, require_in_range
from warmdense.errors import InputError, RangeError
from warmdense.units import ATOMIC_PRESSURE_GPA, EV_K

POINTS = 201
_TEMPERATURES_EV = (1.0, 1e5)


def hugoniot(
    material: str | Table,
    density_g_cc: float,
    temperature_eV: ArrayLike | None = None,
    *,
    temperature_K: ArrayLike | None = None,
    initial_energy_Ha: float | None = None,
    initial_pressure_GPa: float | None = None,
    model: str = "atom",
    extrapolate: bool = False,
    cores: int = 1,
) -> Columns:
    """The states that one shock reaches from matter at rest at `density_g_cc`, in rising temperature.

    `material` is a formula, or a table to use in place of the model. The initial energy is per atom, on the
    scale of `energy_Ha`. What is not given is estimated for room temperature, and two columns say so.
    With no temperatures, the curve runs from 1 eV to 100 keV, or as far as the table reaches.

    >>> round(float(hugoniot("C", 3.516, model="fast")["compression"].max()), 1)
    4.5
    """
    initial_density = _number(density_g_cc, "density", least=1e-30)
    pressure = None if initial_pressure_GPa is None else _number(initial_pressure_GPa, "pressure", least=0.0)
    energy = None if initial_energy_Ha is None else _number(initial_energy_Ha, "energy")
    chosen = temperature_eV is not None or temperature_K is not None
    low, high = material.temperature_eV[[0, -1]] if isinstance(material, Table) else _TEMPERATURES_EV
    temperature = (
        ranges.temperatures(temperature_eV, temperature_K) if chosen else np.geomspace(low, high, POINTS)
    )
    if isinstance(material, Table):
        substance, model, extrapolate = material.material, material.dataset.attrs["model"], True
    else:
        substance = materials.material(material)
        check_model(model)
    if not extrapolate:  # every strong shock compresses fourfold
        require_in_range(substance, 4 * initial_density, temperature)
    if energy is None or pressure is None:
        estimate = ambient_state(substance, initial_density, model)
        energy = estimate[0] if energy is None else energy
        pressure = estimate[1] if pressure is None else pressure
    shock = _Shock(substance, initial_density, energy, pressure)
    source = material if isinstance(material, Table) else _table_around(shock, temperature, model, cores)

    density = shock.densities(source, temperature, source.density_g_cc[0], source.density_g_cc[-1])
    missed = np.isnan(density)
    if missed.all() or (chosen and missed.any()):
        raise RangeError(
            f"no shock from {initial_density:g} g/cc and {energy:.6g} Ha an atom reaches "
            f"{temperature[missed][0]:.4g} eV within {source.density_g_cc[0]:.4g} to "
            f"{source.density_g_cc[-1]:.4g} g/cc"
        )
    density, temperature = density[~missed], temperature[~missed]
    if not extrapolate:
        require_in_range(source.material, density, temperature)
    state = source(density, temperature)
    squeeze = 1 - initial_density / density
    particle_speed = np.sqrt((state["pressure_GPa"] - pressure) * squeeze / initial_density)
    initial = {
        "initial_density_g_cc": initial_density,
        "initial_energy_Ha": energy,
        "initial_energy_source": "estimated" if initial_energy_Ha is None else "given",
        "initial_pressure_GPa": pressure,
        "initial_pressure_source": "estimated" if initial_pressure_GPa is None else "given",
    }
    return {
        "temperature_K": temperature * EV_K,
        "density_g_cc": density,
        "compression": density / initial_density,
        "pressure_GPa": state["pressure_GPa"],
        "up_km_s": particle_speed,
        "us_km_s": particle_speed / squeeze,
        "temperature_eV": temperature,
        **{name: state[name] for name in ("energy_Ha", "entropy_kB", "sound_speed_km_s")},
        "extrapolated": outside(source.material, density, temperature),
        **{name: np.full(len(density), value) for name, value in initial.items()},
    }


@dataclass(frozen=True)
class _Shock:
    """The matter ahead of the front."""

    material: materials.Material
    density: float
    energy: float
    pressure: float

    def densities(
        self, eos: Callable[[Floats, Floats], Columns], temperature: Floats, least: float, most: float
    ) -> Floats:
        """On each isotherm, the least density at which the energy condition holds, or else NaN."""
        mass = self.material.mean_mass_amu

        def excess(density: Floats) -> Floats:
            state = eos(density, temperature)
            change = materials.volume_bohr3(mass, self.density) - materials.volume_bohr3(mass, density)
            work = (state["pressure_GPa"] + self.pressure) * change / (2 * ATOMIC_PRESSURE_GPA)
            return state["energy_Ha"] - self.energy - work

        scan = np.geomspace(min(max(least, self.density), most), most, 40)
        signs = np.array([excess(np.full_like(temperature, density)) > 0 for density in scan])
        crossings = signs[:-1] & ~signs[1:]
        low, high = scan[crossings.argmax(0)], scan[crossings.argmax(0) + 1]
        for _ in range(45):
            middle = (low + high) / 2
            low, high = np.where(excess(middle) > 0, (middle, high), (low, middle))
        found = crossings.any(0) & (eos(high, temperature)["pressure_GPa"] > self.pressure)
        return np.where(found, high, np.nan)


def _table_around(shock: _Shock, temperature: Floats, model: str, cores: int) -> Table:
    """A table with room for the whole curve, which the fast model finds first.

    A solid is compressed less than sevenfold, but a gas or a foam far more.
    """
    span = np.geomspace(temperature[0], max(temperature[-1], 1.01 * temperature[0]), 40)
    rough = shock.densities(partial(mixture_eos, shock.material, model="fast"), span, 0, 200 * shock.density)
    most = np.nanmax([7 * shock.density, *(1.4 * rough)])
    densities = np.geomspace(shock.density, most, 20)
    return table(shock.material.formula, densities, span, model=model, extrapolate=True, cores=cores)


def _number(value: float, name: str, least: float = -math.inf) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not (math.isfinite(number) and number >= least):
        kind = "positive, " if least > 0 else "non-negative, " if least == 0 else ""
        raise InputError(f"the initial {name} must be one {kind}finite number, not {value!r}")
    return number

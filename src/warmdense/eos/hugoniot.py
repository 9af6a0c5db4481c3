"""Shock Hugoniots, from the Rankine-Hugoniot conditions.

E - E0 = (P + P0) (V0 - V) / 2,    up^2 = (P - P0) (V0 - V) / m,    us = up V0 / (V0 - V)
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Columns, Floats
from warmdense.eos import ranges
from warmdense.eos.ambient import ambient_state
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
        source, extrapolate = material, True
    else:
        source = _table_around(material, initial_density, temperature, model, extrapolate, cores)
    if energy is None or pressure is None:
        estimate = ambient_state(source.material, initial_density, source.dataset.attrs["model"])
        energy = estimate[0] if energy is None else energy
        pressure = estimate[1] if pressure is None else pressure

    density = _shocked_density(source, temperature, initial_density, energy, pressure)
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


def _table_around(
    formula: str, initial_density: float, temperature: Floats, model: str, extrapolate: bool, cores: int
) -> Table:
    """A table with room for the whole curve. Ionisation compresses a thin gas far more than a solid."""
    if not extrapolate:  # every strong shock compresses fourfold
        require_in_range(materials.material(formula), 4 * initial_density, temperature)
    most = 7.9 * max(1.0, (0.1 / initial_density) ** 0.2)
    span = np.geomspace(temperature[0], max(temperature[-1], 1.01 * temperature[0]), 40)
    densities = initial_density * np.geomspace(1, most, 20)
    return table(formula, densities, span, model=model, extrapolate=True, cores=cores)


def _shocked_density(
    source: Table, temperature: Floats, initial_density: float, energy: float, pressure: float
) -> Floats:
    """On each isotherm, the least density at which the energy condition holds; NaN if the table has none."""
    mass = source.material.mean_mass_amu

    def excess(density: Floats) -> Floats:
        state = source(density, temperature)
        change = materials.volume_bohr3(mass, initial_density) - materials.volume_bohr3(mass, density)
        return (
            state["energy_Ha"]
            - energy
            - (state["pressure_GPa"] + pressure) * change / (2 * ATOMIC_PRESSURE_GPA)
        )

    least, most = source.density_g_cc[[0, -1]]
    scan = np.geomspace(min(max(least, initial_density), most), most, 40)
    signs = np.array([excess(density) > 0 for density in scan])
    crossings = signs[:-1] & ~signs[1:]
    low, high = scan[crossings.argmax(0)], scan[crossings.argmax(0) + 1]
    for _ in range(45):
        middle = (low + high) / 2
        low, high = np.where(excess(middle) > 0, (middle, high), (low, middle))
    return np.where(crossings.any(0) & (source(high, temperature)["pressure_GPa"] > pressure), high, np.nan)


def _number(value: float, name: str, least: float = -math.inf) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not (math.isfinite(number) and number >= least):
        kind = "positive, " if least > 0 else "non-negative, " if least == 0 else ""
        raise InputError(f"the initial {name} must be one {kind}finite number, not {value!r}")
    return number

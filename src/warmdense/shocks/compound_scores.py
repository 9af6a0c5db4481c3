"""The named materials against shocks and first-principles tables. Errors are percentages.

In order of speed or of density, the first, third, ... shots and isochores may calibrate a material. The
others are held out, and every score is given for those alone as well as for all.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Columns, Floats
from warmdense.eos.api import equation_of_state
from warmdense.eos.models import free_energy_of
from warmdense.materials import material
from warmdense.shocks.fpeos_comparison import HOT_K
from warmdense.shocks.hugoniot import hugoniot
from warmdense.shocks.isentrope import isentrope
from warmdense.units import EV_K

Rows = Iterator[dict[str, Any]]

SHOCKED = ("SiO2", "MgO", "LiF", "H2O", "CH", "D2", "H2", "N2", "O2", "C5H8O2", "NaCl", "CO2")
JUPITER, JUPITER_K, JUPITER_ENTROPY = "H0.924He0.076", 166.0, 7.08  # at 1 bar; in k an electron
_INITIAL_K = {"CO2": 196.0}
_MELTED_QUARTZ_KM_S = 14.0


def every_other(values: Floats) -> NDArray[np.bool_]:
    """Which rows are held out: the second, fourth, ... in order of value."""
    return np.argsort(np.argsort(values, kind="stable")) % 2 == 1


def shock_speeds(shocks: Columns) -> Rows:
    for formula in SHOCKED:
        own = (shocks["material"] == formula) & ~shocks["porous"]
        density, up, us = (shocks[name][own] for name in ("initial_density_g_cc", "up_km_s", "us_km_s"))
        errors, covered = np.empty(len(up)), np.empty(len(up), bool)
        start = _INITIAL_K[formula] / EV_K if formula in _INITIAL_K else None
        for each in np.unique(density):
            rows = density == each
            ours = hugoniot(formula, each, up_km_s=up[rows], initial_temperature_eV=start)
            errors[rows] = ours["us_km_s"] / us[rows] - 1
            covered[rows] = (ours["us_low_km_s"] <= us[rows]) & (us[rows] <= ours["us_high_km_s"])
        yield from _scored("shock speed", formula, errors, every_other(up), covered)


def quartz_temperatures(measured: Columns) -> Rows:
    fast = measured["us_km_s"] > _MELTED_QUARTZ_KM_S
    errors = (
        hugoniot("quartz", us_km_s=measured["us_km_s"][fast])["temperature_K"]
        / measured["temperature_K"][fast]
        - 1
    )
    yield from _scored("shock temperature", "SiO2", errors, every_other(measured["us_km_s"])[fast])


def fpeos_pressures(formula: str, table: Columns) -> Rows:
    ours, truth = (
        equation_of_state(formula, table["density_g_cc"], table["temperature_eV"]),
        table["pressure_GPa"],
    )
    errors, covered = (
        ours["pressure_GPa"] / truth - 1,
        (ours["pressure_low_GPa"] <= truth) & (truth <= ours["pressure_high_GPa"]),
    )
    held_out, hot = (
        np.unique(table["density_g_cc"], return_inverse=True)[1] % 2 == 1,
        table["temperature_K"] > HOT_K,
    )
    for side, rows in (("above", hot), ("below", ~hot)):
        yield from _scored(
            f"pressure {side} {HOT_K:g} K", formula, errors[rows], held_out[rows], covered[rows]
        )


def fpeos_hugoniot(formula: str, curve: Columns) -> Rows:
    ours = hugoniot(
        formula, curve["initial_density_g_cc"][0], temperature_K=curve["temperature_K"], extrapolate=True
    )
    yield from _scored(
        "Hugoniot's pressure at equal T", formula, ours["pressure_GPa"] / curve["pressure_GPa"] - 1
    )


def jupiter_adiabat(pressure_GPa: Floats) -> Floats:
    """The temperature in K at each pressure."""
    thin = np.geomspace(1e-4, 3e-4, 50)
    gas = free_energy_of(material(JUPITER)).evaluate(thin, np.full(50, JUPITER_K / EV_K))
    at_one_bar = np.interp(1e-4, gas["pressure_GPa"], thin)
    ours = isentrope(
        JUPITER, np.geomspace(at_one_bar, 6, 400), JUPITER_K / EV_K, initial_density_g_cc=at_one_bar
    )
    return np.exp(
        np.interp(np.log(pressure_GPa), np.log(ours["pressure_GPa"]), np.log(ours["temperature_K"]))
    )


def jupiter(table: Columns) -> Rows:
    """Where each isochore of Militzer and Hubbard's table crosses the adiabat, from 10 GPa to 4 TPa."""
    crossings = []
    for density in np.unique(table["rho_g_cc"]):
        entropy, t, p = (
            table[name][table["rho_g_cc"] == density] for name in ("S_kB_electron", "T_K", "P_GPa")
        )
        on_adiabat = np.exp(np.interp(JUPITER_ENTROPY, entropy, np.log(t)))
        crossings.append((np.interp(on_adiabat, t, p), on_adiabat))
    pressure, temperature = np.transpose([each for each in crossings if 10 <= each[0] <= 4000])
    yield from _scored("adiabat's temperature", JUPITER, jupiter_adiabat(pressure) / temperature - 1)


def deuterium_maximum() -> dict[str, float]:
    """The first maximum of compression, from 0.167 g/cc and 20 K."""
    curve = hugoniot("D2", 0.167, pressure_GPa=np.geomspace(5, 500, 400), initial_temperature_eV="20K")
    first = np.argmax(np.diff(curve["compression"]) < 0)
    return {
        name: round(float(curve[name][first]), 2) for name in ("compression", "pressure_GPa", "temperature_K")
    }


def _scored(
    quantity: str,
    formula: str,
    errors: Floats,
    held_out: NDArray[np.bool_] | None = None,
    covered: NDArray[np.bool_] | None = None,
) -> Rows:
    for part, rows in (("all", np.ones(len(errors), bool)), ("held out", held_out)):
        if rows is not None:
            sizes = 100 * np.abs(errors[rows])
            yield {
                "quantity": quantity,
                "material": formula,
                "rows": part,
                "points": len(sizes),
                **{f.__name__: round(float(f(sizes)), 2) for f in (np.median, np.mean, np.max)},
                "coverage": np.nan if covered is None else round(100 * covered[rows].mean(), 1),
            }

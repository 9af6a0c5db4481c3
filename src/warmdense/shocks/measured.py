"""The elements against measurements, none of which went into their free energies. Errors are percentages."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from warmdense.arrays import Columns, Floats, rows_to_columns
from warmdense.eos.free_energy import FreeEnergy
from warmdense.eos.training.calibration import LEAST_UP_KM_S
from warmdense.shocks.hugoniot import hugoniot
from warmdense.units import EV_K, HARTREE_EV

Models = Mapping[str, FreeEnergy]

_ROOM_K = 298.0
_ATMOSPHERE_GPA = 1.01325e-4


def shock_errors(models: Models, shocks: Columns, weights_without: Callable[[str], Floats]) -> Columns:
    """Each shot's error in shock speed, and whether an interval calibrated without its element covers it."""
    kept = np.isin(shocks["material"], list(models)) & (shocks["up_km_s"] > LEAST_UP_KM_S)
    shots = {name: values[kept] for name, values in shocks.items()}
    error, covered = np.empty(kept.sum()), np.empty(kept.sum(), bool)
    for symbol in np.unique(shots["material"]):
        model = replace(models[symbol], interval_weights=weights_without(symbol))
        for density in np.unique(shots["initial_density_g_cc"][shots["material"] == symbol]):
            rows = (shots["material"] == symbol) & (shots["initial_density_g_cc"] == density)
            ours, measured = (
                hugoniot(model, density, up_km_s=shots["up_km_s"][rows], extrapolate=True),
                shots["us_km_s"][rows],
            )
            error[rows] = 100 * (ours["us_km_s"] / measured - 1)
            covered[rows] = (ours["us_low_km_s"] <= measured) & (measured <= ours["us_high_km_s"])
    solid = np.array(
        [models[symbol].solid.temperature_K == _ROOM_K and symbol != "Hg" for symbol in shots["material"]]
    )
    return shots | {"error": error, "covered": covered, "solid": solid}


def shock_table(shots: Columns) -> Columns:
    symbols, full = shots["material"], ~shots["porous"]
    groups = {"all solids": shots["solid"] & full, "all porous": ~full, "all shots": symbols != ""}
    groups |= {symbol: (symbols == symbol) & full for symbol in np.unique(symbols[full])}
    groups |= {f"porous {symbol}": (symbols == symbol) & ~full for symbol in np.unique(symbols[~full])}
    rows = [
        _row(name, shots["error"][rows]) | {"coverage": round(100 * shots["covered"][rows].mean(), 1)}
        for name, rows in groups.items()
    ]
    solids = set(symbols[shots["solid"]])
    each = np.array([row["median_error"] for row in rows if row["group"] in solids])
    return rows_to_columns([_row("the solids' own medians", each) | {"coverage": np.nan}, *rows])


def isotherm_table(models: Models, isotherms: Columns) -> Columns:
    """The error of the density at each measured pressure above 0."""
    errors = {}
    for symbol in np.intersect1d(isotherms["material"], list(models)):
        rows, model = (isotherms["material"] == symbol) & (isotherms["pressure_GPa"] > 0), models[symbol]
        density = model.solid.density_g_cc * np.geomspace(0.7, 6, 4000)
        pressure = model.evaluate(density, np.full(len(density), _ROOM_K / EV_K), remarks=False)[
            "pressure_GPa"
        ]
        errors[symbol] = 100 * (
            np.interp(isotherms["pressure_GPa"][rows], pressure, density) / isotherms["density_g_cc"][rows]
            - 1
        )
    return _table("all points", errors)


def boiling_point_K(model: FreeEnergy) -> float:
    """At one atmosphere, or NaN if the critical pressure is lower."""
    temperature = model.dome.critical_t * HARTREE_EV * np.linspace(0.05, 0.999, 400)
    pressure = model.evaluate(np.full(400, np.exp(model.dome.liquid[1])), temperature, remarks=False)[
        "pressure_GPa"
    ]
    return float(
        EV_K * np.interp(np.log(_ATMOSPHERE_GPA), np.log(pressure + 1e-300), temperature, right=np.nan)
    )


def boiling_table(models: Models, measured_K: Mapping[str, float]) -> Columns:
    metals = [
        symbol
        for symbol in measured_K
        if symbol in models and models[symbol].solid.bonding in ("metal", "lanthanide")
    ]
    return _table(
        "all metals", {s: np.array([100 * (boiling_point_K(models[s]) / measured_K[s] - 1)]) for s in metals}
    )


def _table(title: str, errors: Mapping[str, Floats]) -> Columns:
    return rows_to_columns(
        [_row(title, np.concatenate(list(errors.values()))), *(_row(*each) for each in errors.items())]
    )


def _row(group: str, errors: Floats) -> dict[str, Any]:
    figures = np.median(np.abs(errors)), np.quantile(np.abs(errors), 0.9), np.median(errors)
    names = "median_error", "ninth_decile", "median_bias"
    return {"group": str(group), "points": len(errors), **dict(zip(names, np.round(figures, 2), strict=True))}

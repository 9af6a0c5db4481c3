"""Scoring mixtures, tables and Hugoniots against FPEOS. Nothing is trained or chosen on these comparisons."""

from typing import Any

import numpy as np

from warmdense.arrays import Columns
from warmdense.datasets.fpeos import FpeosTable
from warmdense.eos.api import equation_of_state
from warmdense.learning.metrics import ape
from warmdense.shocks.hugoniot import hugoniot
from warmdense.tables.api import table

# Below this, chemistry matters.
HOT_K = 2e5


def score_compound(reference: FpeosTable, **model: Any) -> list[dict[str, Any]]:
    """Errors in percent above and below HOT_K: of the mixing rule, and of a table that spans the states."""
    states = reference.columns["density_g_cc"], reference.columns["temperature_eV"]
    direct = equation_of_state(reference.material, *states, **model)
    axes = (np.geomspace(values.min(), values.max(), 60) for values in states)
    tabulated = table(reference.material, *axes, **model)(*states)["pressure_GPa"]
    truth, hot = reference.columns["pressure_GPa"], reference.columns["temperature_K"] > HOT_K
    covered = (direct["pressure_low_GPa"] <= truth) & (truth <= direct["pressure_high_GPa"])
    return [
        {
            "material": reference.material,
            "region": f"{side} {HOT_K:g} K",
            "states": int(rows.sum()),
            "MAPE_eos": round(float(ape(truth, direct["pressure_GPa"])[rows].mean()), 2),
            "MAPE_table": round(float(ape(truth, tabulated)[rows].mean()), 2),
            "table_from_eos": round(float(ape(direct["pressure_GPa"], tabulated)[rows].mean()), 2),
            "interval_coverage": round(100 * float(covered[rows].mean()), 1),
        }
        for side, rows in (("above", hot), ("below", ~hot))
    ]


def score_hugoniot(material: str, reference: Columns, **model: Any) -> tuple[Columns, dict[str, Any]]:
    """The curve from the reference's initial density, and its errors: of the compression at equal pressure,
    and of the pressure at equal temperature."""
    curve = hugoniot(material, reference["initial_density_g_cc"][0], **model)
    ours, theirs = curve["compression"], reference["compression"]
    matched = np.interp(
        np.log(reference["pressure_GPa"]), np.log(curve["pressure_GPa"]), ours, left=np.nan, right=np.nan
    )
    errors, hot = ape(theirs, matched), reference["temperature_K"] > HOT_K
    marking: dict[str, Any] = model | {"extrapolate": True}
    heated = hugoniot(
        material, curve["initial_density_g_cc"][0], temperature_K=reference["temperature_K"], **marking
    )
    pressures = ape(reference["pressure_GPa"], heated["pressure_GPa"])
    return curve, {
        "material": material,
        "largest_compression": round(float(ours.max()), 4),
        "fpeos_largest_compression": round(float(theirs.max()), 4),
        "error_percent": round(100 * float(ours.max() / theirs.max() - 1), 2),
        "compression_MAPE_hot": round(float(np.nanmean(errors[hot])), 2),
        "compression_MAPE_cold": round(float(np.nanmean(errors[~hot])), 2),
        "pressure_MAPE_at_temperature": round(float(pressures.mean()), 2),
        "pressure_worst_at_temperature": round(float(pressures.max()), 2),
    }

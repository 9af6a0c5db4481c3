"""The scores against first-principles tables. Errors and coverages are percentages."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from warmdense.arrays import Columns, Floats, rows_to_columns
from warmdense.eos.correction import KNOWN
from warmdense.eos.free_energy import FreeEnergy
from warmdense.eos.training.calibration import Misses, half_width, predictions
from warmdense.learning.metrics import ape, fraction_within

ENERGY_FLOOR_HA = (
    0.05  # an energy's error is measured against 1.5 P V and this, as the energy passes through 0
)
_BANDS_EV = (0, 1, 10, 100, 1000, np.inf)
_TITLES = {"fresh": "fresh folds", "elements": "element left out"}


def with_widths(reference: Columns, held_out: Mapping[str, Columns], misses: Misses) -> dict[str, Columns]:
    """Each split's predictions and `width_GPa`. No element's own errors help to calibrate its intervals."""
    widths = {split: np.empty(len(reference["element"])) for split in held_out}
    for symbol in np.unique(reference["element"]):
        rows, weights = reference["element"] == symbol, misses.weights(without=symbol)
        for split, predicted in held_out.items():
            widths[split][rows] = half_width(predicted, weights)[rows]
    return {split: {**predicted, "width_GPa": widths[split]} for split, predicted in held_out.items()}


def validation_table(reference: Columns, predicted: Mapping[str, Columns]) -> Columns:
    """On the paper's states. A left-out element is one of B to Si, unless the row names it."""
    symbols, in_paper, rows = reference["element"], reference["paper_fold"] > 0, []
    for split, columns in predicted.items():
        scored = in_paper & ~np.isin(symbols, ("H", "He") if split == "elements" else ())
        regions = {name: scored & within for name, within in _by_temperature(reference).items()}
        if split == "elements":
            regions["all but N"] = scored & (symbols != "N")
        regions |= {symbol: in_paper & (symbols == symbol) for symbol in KNOWN}
        rows += _rows(_TITLES[split], regions, reference, columns)
    return rows_to_columns(rows)


def held_back_table(reference: Columns, model: FreeEnergy) -> Columns:
    """A finished element against a table that had no part in making it."""
    predicted = predictions(model, reference["density_g_cc"], reference["temperature_eV"])
    predicted["width_GPa"] = half_width(predicted, model.interval_weights)
    return rows_to_columns(_rows(str(model.material), _by_temperature(reference), reference, predicted))


def _by_temperature(reference: Columns) -> Columns:
    temperature = reference["temperature_eV"]
    regions = {"all": temperature > 0, "up to 10 eV": temperature <= 10, "above 10 eV": temperature > 10}
    for low, high in pairwise(_BANDS_EV):
        regions[f"{low} to {high} eV"] = (low < temperature) & (temperature <= high)
    return regions


def _rows(test: str, regions: Columns, reference: Columns, predicted: Columns) -> list[dict[str, Any]]:
    truth, ours = reference["pressure_GPa"], predicted["pressure_GPa"]
    energy_unit = 1.5 * truth / predicted["work_GPa"] + ENERGY_FLOOR_HA
    energy_error = 100 * np.abs(predicted["energy_Ha"] - reference["energy_Ha"]) / energy_unit

    def mean(values: Floats) -> float:
        return np.nan if np.isnan(values).all() else round(float(np.nanmean(values)), 3)

    return [
        {
            "test": test,
            "region": region,
            "states": int(rows.sum()),
            "MAPE": mean(ape(truth, ours)[rows]),
            "median_APE": round(float(np.median(ape(truth, ours)[rows])), 3),
            "within_5": round(fraction_within(truth[rows], ours[rows], 5), 1),
            "raw_atom_MAPE": mean(ape(truth, reference["atom_pressure_GPa"])[rows]),
            "coverage": mean(100.0 * (np.abs(ours - truth) <= predicted["width_GPa"])[rows]),
            "median_half_width": round(100 * float(np.median((predicted["width_GPa"] / truth)[rows])), 2),
            "energy_error": mean(energy_error[rows]),
        }
        for region, rows in regions.items()
        if rows.any()
    ]

"""The tables of the model card. Errors and coverages are percentages."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Columns, Floats
from warmdense.eos import intervals
from warmdense.eos.atom_model import AtomModel
from warmdense.eos.fast_model import FastModel
from warmdense.eos.grid import ELEMENTS
from warmdense.eos.reference import energy_unit, errors_and_signs, pressure_times_volume
from warmdense.learning.metrics import ape, fraction_within

_BANDS_EV = (0, 1, 10, 100, 1000, np.inf)
_TITLES = {"paper": "the paper's folds", "fresh": "fresh folds", "elements": "element left out"}


def with_widths(reference: Columns, held_out: Mapping[str, Columns]) -> dict[str, Columns]:
    """Each split's predictions and intervals. No element's own errors help to calibrate its intervals."""
    errors, left_out_signs = errors_and_signs(reference, held_out["elements"])
    signs = np.array([errors_and_signs(reference, each)[1] for each in held_out.values()])
    widths = np.empty(signs.shape[:-1])
    for symbol in np.unique(reference["element"]):
        rows = reference["element"] == symbol
        weights = intervals.calibrate(left_out_signs[:, ~rows], errors[:, ~rows])
        widths[..., rows] = intervals.half_width(signs[:, :, rows], weights)
    return {
        split: {**each, "log_pv_width": width[0], "energy_width": width[1]}
        for (split, each), width in zip(held_out.items(), widths, strict=True)
    }


def validation_table(reference: Columns, predictions: Mapping[str, Columns]) -> Columns:
    """On the paper's states. A left-out element is one of B to Si, unless the row names it."""
    symbols, in_paper = reference["element"], reference["paper_fold"] > 0
    rows = []
    for split, predicted in predictions.items():
        scored = in_paper & ~np.isin(symbols, ("H", "He") if split == "elements" else ())
        regions = {name: scored & within for name, within in _by_temperature(reference).items()}
        if split == "elements":
            regions["all but N"] = scored & (symbols != "N")
            regions |= {symbol: in_paper & (symbols == symbol) for symbol in ELEMENTS}
        rows += _rows(_TITLES[split], regions, reference, predicted)
    return _columns(rows)


def held_back_table(name: str, reference: Columns, model: AtomModel, fast: FastModel) -> Columns:
    """The finished models on a table that had no part in making them."""
    spline = fast.predict_at(reference)
    predicted = {**model.predict(reference)._asdict(), "fast_log_pv": spline[0], "fast_energy": spline[1]}
    return _columns(_rows(name, _by_temperature(reference), reference, predicted))


def _by_temperature(reference: Columns) -> dict[str, NDArray[np.bool_]]:
    temperature = reference["temperature_eV"]
    regions = {"all": temperature > 0, "up to 10 eV": temperature <= 10, "above 10 eV": temperature > 10}
    for low, high in pairwise(_BANDS_EV):
        regions[f"{low} to {high} eV"] = (low < temperature) & (temperature <= high)
    return regions


def _rows(
    test: str, regions: Mapping[str, NDArray[np.bool_]], reference: Columns, predicted: Columns
) -> list[dict[str, Any]]:
    def part(columns: Columns, rows: NDArray[np.bool_]) -> Columns:
        return {name: values[rows] for name, values in columns.items()}

    return [
        {"test": test, "region": region, **_scores(part(reference, rows), part(predicted, rows))}
        for region, rows in regions.items()
        if rows.any()
    ]


def _scores(reference: Columns, predicted: Columns) -> dict[str, float]:
    pv, energy = pressure_times_volume(reference), reference["true_energy_Ha"]

    def mean(values: Floats) -> float:
        return np.nan if np.isnan(values).all() else float(np.nanmean(values))

    energy_error = np.abs(predicted["energy"] - energy)
    scores = {
        "states": len(pv),
        "MAPE": mean(ape(pv, np.exp(predicted["log_pv"]))),
        "within_5": fraction_within(pv, np.exp(predicted["log_pv"]), 5),
        "fast_MAPE": mean(ape(pv, np.exp(predicted["fast_log_pv"]))),
        "raw_atom_MAPE": mean(
            ape(reference["true_pressure_GPa"], reference["P_fd_GPa"] + reference["P_ion_GPa"])
        ),
        "coverage": 100 * mean(np.abs(predicted["log_pv"] - np.log(pv)) <= predicted["log_pv_width"]),
        "median_half_width": 100 * float(np.median(predicted["log_pv_width"])),
        "energy_error": 100 * mean(energy_error / energy_unit(reference)),
        "fast_energy_error": 100 * mean(np.abs(predicted["fast_energy"] - energy) / energy_unit(reference)),
        "energy_coverage": 100 * mean(np.heaviside(predicted["energy_width"] - energy_error, 1)),
    }
    return {name: round(value, 3) for name, value in scores.items()}


def _columns(rows: list[dict[str, Any]]) -> Columns:
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}

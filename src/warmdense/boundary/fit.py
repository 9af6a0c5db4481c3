"""From the cases and their Yukawa runs to labels, scores and the boundary."""

from collections.abc import Sequence

import numpy as np

from warmdense.arrays import Columns, rows_to_columns
from warmdense.boundary.features import features
from warmdense.boundary.learners import BASIC, log_odds
from warmdense.boundary.rule import Boundary
from warmdense.boundary.validation import BERYLLIUM, compare, examples_of

LABELLED_AT = (0.05, 0.1, 0.15)


def fit_boundary(
    cases: Columns,
    runs: Columns,
    tolerance: float,
    also_scored: Sequence[float],
    new_elements: bool,
    seed: int,
) -> tuple[Boundary, Columns, Columns]:
    """The best boundary at `tolerance`, every learner's scores, and the cases with their labels."""
    found = features(runs)
    ratio = cases["reference_peak_height"] / runs["peak_height"]
    results = {
        each: compare(examples_of(found, ratio, each), cases["set"] == "paper", new_elements, seed)
        for each in sorted({tolerance, *also_scored})
    }
    boundary, _, hits = results[tolerance]
    accurate = np.abs(ratio - 1) <= tolerance
    labelled = {
        **{name: values for name, values in cases.items() if values.ndim == 1},
        **{name: runs[name] for name in ("z", "zbar", "gamma", "kappa", "phase", "hnc_peak_height")},
        "yukawa_peak_height": runs["peak_height"],
        "yukawa_peak_height_error": runs["peak_height_error"],
        "stored_run": runs["stored_run"],
        "peak_ratio": ratio,
        **{name: found[name] for name in ("xi", "zeta", "zeta_atom")},
        **{
            f"accurate_{100 * each:g}": np.abs(ratio - 1) <= each for each in sorted({*LABELLED_AT, *results})
        },
        "predicted_out_of_sample": hits == accurate,
    }
    return boundary, rows_to_columns([row for _, rows, _ in results.values() for row in rows]), labelled


def trends(labelled: Columns, tolerance: float) -> dict[str, tuple[float, float]]:
    """The slope and intercept of the log odds of being accurate in each basic feature alone, for figure 2."""
    labelled = {name: column[labelled["z"] != BERYLLIUM] for name, column in labelled.items()}
    values = np.log10(labelled["temperature_eV"]), np.log10(labelled["density_g_cc"]), labelled["z"]
    accurate = np.abs(labelled["peak_ratio"] - 1) <= tolerance
    if accurate.all() or not accurate.any():
        return {}
    fits = (log_odds(each[:, None], accurate.astype(float)) for each in values)
    return {name: (float(slope[0]), float(level)) for name, (slope, level) in zip(BASIC, fits, strict=True)}

"""The tables of the study's pair stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from tqdm import tqdm

from warmdense.arrays import Columns, Floats
from warmdense.pair.baselines import baselines
from warmdense.pair.cases import Case
from warmdense.pair.dirichlet import fit_polynomial
from warmdense.pair.fit import PairFit
from warmdense.pair.properties import error_percent, find_well
from warmdense.pair.published import EQUATIONS, PREFERRED, TABLE_1
from warmdense.pair.references import REFERENCES

Row = dict[str, Any]

# Where CoolProp's equations of state give a second virial coefficient to set beside these.
_VIRIAL_RANGES_K = {"He": (20, 1000), "Ne": (25, 700), "Ar": (90, 1000), "Kr": (120, 750), "Xe": (180, 750)}


def compare(
    cases: Sequence[Case], fits: Sequence[PairFit], generations: int, seed: int
) -> dict[str, Columns]:
    """Each table by its name. `curves` holds the points and the models' curves for the figures."""
    tables: dict[str, list[Row]] = {"baselines": [], "front": [], "curves": []}
    for case, fit in zip(tqdm(cases, desc="baselines", disable=None), fits, strict=True):
        case = replace(case, v=case.v - fit.zero_K)
        well = REFERENCES[case.gas].well if case.gas else fit.well
        r = np.geomspace(case.r.min(), case.r.max(), 300)
        tables["curves"] += _curve(case, "points", case.r, case.v)
        for name, parameters, energy, formula in baselines(case, well, generations, seed):
            error = error_percent(energy(case.r), case.v, well.depth_K)
            tables["baselines"].append(
                {
                    "case": case.name,
                    "model": name,
                    "parameters": parameters,
                    "error_percent": error,
                    "formula": formula,
                }
            )
            if name.startswith(("Eq.", "SAAP, refit")):
                tables["curves"] += _curve(case, name, r, energy(r))
        tables["front"] += [_front_row(case, member, well.depth_K) for member in fit.front]
    tables |= {"equations": [*_equations()], "table1": [*_table_1()], "table2": [*_table_2(cases)]}
    return {
        name: {key: np.array([row[key] for row in rows]) for key in rows[0]}
        for name, rows in tables.items()
        if rows
    }


def _curve(case: Case, model: str, r: Floats, v: Floats) -> list[Row]:
    return [{"case": case.name, "model": model, "r_angstrom": x, "V_K": y} for x, y in zip(r, v, strict=True)]


def _front_row(case: Case, fit: PairFit, depth: float) -> Row:
    row = {
        "case": case.name,
        **fit.summary(),
        "error_percent": error_percent(fit.energy(case.r), case.v, depth),
    }
    between = c6 = virial = np.nan
    if case.gas:
        reference = REFERENCES[case.gas]
        middles = (case.r[1:] + case.r[:-1]) / 2
        between = error_percent(fit.energy(middles), reference.energy(middles), depth)
        c6 = 100 * (fit.c6_K_angstrom6 / reference.c6 - 1)
        temperature = np.geomspace(*_VIRIAL_RANGES_K[case.gas], 30)
        virial = np.abs(fit.second_virial(temperature) - reference.second_virial(temperature)).max()
    deviations = {
        "between_points_percent": between,
        "c6_deviation_percent": c6,
        "B_deviation_cm3_mol": virial,
    }
    return {**row, **deviations, "formula": fit.formula.replace("\n", "; ")}


def _equations() -> Iterator[Row]:
    for number, (gas, energy, printed) in EQUATIONS.items():
        well = find_well(energy, 2.0, 10.0)._asdict()
        as_printed = {f"printed_{name}": getattr(printed, name, np.nan) for name in well}
        yield {"equation": number, "gas": gas, **well, **as_printed}


def _table_1() -> Iterator[Row]:
    found = fit_polynomial(np.arange(1, 10), TABLE_1, 5, range(1, 13), degree=6)
    for r, given in enumerate([*TABLE_1, np.nan, np.nan, np.nan], 1):
        yield {"r": r, "given": float(given), "found": float(found(r)), "formula": str(found)}


def _table_2(cases: Sequence[Case]) -> Iterator[Row]:
    """The relative error |V_fit / V - 1| of each gas's equation. A point near sigma dominates the largest."""
    for case in cases:
        if case.gas:
            number = PREFERRED[case.gas]
            relative = 100 * np.abs(EQUATIONS[number].energy(case.r) / case.v - 1)
            yield {
                "case": case.name,
                "equation": number,
                "mean_percent": relative.mean(),
                "median_percent": np.median(relative),
                "largest_percent": relative.max(),
            }

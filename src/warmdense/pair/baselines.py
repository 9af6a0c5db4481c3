"""What a fit is compared with: the established potentials, and the paper's formulas and two searches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from warmdense.arrays import Floats
from warmdense.pair.cases import Case
from warmdense.pair.classical import SAAP, ClassicalPotential, matched
from warmdense.pair.dirichlet import fit_fraction, fit_polynomial
from warmdense.pair.properties import Energy, Well, error_scale
from warmdense.pair.published import EQUATIONS
from warmdense.pair.regressor import ContinuedFractionRegressor

_REFIT_STARTS = 4
_MEMETIC_DEPTH = 2


class Baseline(NamedTuple):
    """`parameters` counts the numbers fitted to these points, integer bases among them."""

    name: str
    parameters: int
    energy: Energy
    formula: str = ""


def baselines(case: Case, well: Well, generations: int, seed: int) -> Iterator[Baseline]:
    for number, equation in EQUATIONS.items():
        if equation.gas == case.gas:
            yield Baseline(f"Eq. {number}", 0, equation.energy)
    if case.gas in SAAP:
        yield _classical("SAAP, published", 0, SAAP[case.gas])
    for name, model in matched(well).items():
        yield _classical(f"{name}, matched to the well", 0, model)
        if len(model.coefficients) < len(case.r):
            refit = model.refit(case.r, case.v, well.depth_K, _REFIT_STARTS, seed)
            yield _classical(f"{name}, refit", len(model.coefficients), refit)
    if len(case.r) > 6:
        yield from _papers_searches(case.r, case.v, error_scale(case.v, well.depth_K), generations, seed)


def _classical(name: str, parameters: int, model: ClassicalPotential) -> Baseline:
    arguments = ", ".join(f"{value:.10g}" for value in model.coefficients)
    formula = (
        f"{model.epsilon_K:.10g} * {model.formula.__name__}(r / {model.sigma_angstrom:.10g}, {arguments})"
    )
    return Baseline(name, parameters, model.energy, formula)


def _papers_searches(r: Floats, v: Floats, scale: Floats, generations: int, seed: int) -> Iterator[Baseline]:
    for number, power in ((13, 0), (16, 6)):
        polynomial = fit_polynomial(r, v, power=power, scale=scale)
        yield Baseline(f"Dirichlet polynomial, Eq. {number}", 6, polynomial, str(polynomial))
    for depth in (1, 2):
        fraction = fit_fraction(r, v, depth, scale=scale)
        yield Baseline(f"Dirichlet fraction, depth {depth}", 2 * depth + 2, fraction, str(fraction))

    # The memetic search gets the variable n^-r of the last fraction, and r^-2 for the dispersion series.
    base = next((term.base for term in fraction.numerator if term.base > 1), 2)

    def features(at: Floats) -> Floats:
        return np.column_stack([float(base) ** -at, at**-2])

    regressor = ContinuedFractionRegressor(_MEMETIC_DEPTH, generations=generations, random_state=seed)
    regressor.fit(features(r), v * r**6, sample_weight=(scale * r**6) ** -2)
    yield Baseline(
        f"Memetic fraction, depth {_MEMETIC_DEPTH}",
        1 + regressor.intercept_.size + int(np.count_nonzero(regressor.coef_)),
        lambda at: regressor.predict(features(at)) / at**6,
        f"r**-6 * ({regressor.formula()}), x0 = {base}**-r, x1 = r**-2",
    )

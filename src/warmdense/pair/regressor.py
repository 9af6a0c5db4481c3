"""Continued-fraction regression (Moscato & Haque, Eqs. 8 to 10) as a scikit-learn estimator."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.pair.memetic import MemeticSearch
from warmdense.pair.simplex import evaluate


class ContinuedFractionRegressor(RegressorMixin, BaseEstimator):
    """f(x) = g0 + h0 / (g1 + h1 / (g2 + ...)), with every g and h linear in x, by the memetic search.

    This is the paper's general method, and nothing keeps its fractions free of poles: for a potential to run
    in molecular dynamics, use `fit_pair`. The defaults are the authors'.

    After `fit`, `coef_` and `intercept_` have a row for each of g0, h0, g1, h1, ..., in the units of X and y.
    """

    def __init__(
        self,
        depth: int = 4,
        *,
        generations: int = 200,
        penalty: float = 0.1,
        mutation_rate: float = 0.1,
        local_runs: int = 4,
        local_iterations: int = 250,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.depth = depth
        self.generations = generations
        self.penalty = penalty
        self.mutation_rate = mutation_rate
        self.local_runs = local_runs
        self.local_iterations = local_iterations
        self.random_state = random_state

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> "ContinuedFractionRegressor":
        self._check_settings()
        inputs, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        weight = np.ones(len(target)) if sample_weight is None else np.asarray(sample_weight, dtype=float)
        if weight.shape != target.shape or not (np.all(weight >= 0) and 0 < weight.sum() < np.inf):
            raise InputError("sample_weight needs one finite weight a row, none negative and not all zero")
        # The search draws coefficients of order one, so it works on standardised columns.
        columns, weight = np.column_stack([inputs, target])[weight > 0], weight[weight > 0]
        mean = np.average(columns, axis=0, weights=weight)
        spread = np.sqrt(np.average((columns - mean) ** 2, axis=0, weights=weight))
        spread[spread <= 1e-14 * np.abs(mean)] = np.inf  # a constant column drops out
        standard = (columns - mean) / spread
        model = MemeticSearch(
            _with_ones(standard[:, :-1]),
            standard[:, -1].copy(),
            weight / weight.mean(),
            self.depth,
            self.penalty,
            self.mutation_rate,
            self.local_runs,
            self.local_iterations,
            np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1)),
        ).run(self.generations)
        model[:2] *= spread[-1] if spread[-1] < np.inf else 0
        model[0, -1] += mean[-1]
        self.coef_ = model[:, :-1] / spread[:-1]
        self.intercept_ = model[:, -1] - self.coef_ @ mean[:-1]
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        inputs = validate_data(self, X, dtype=float, reset=False)
        work = np.empty((2, len(inputs)))
        evaluate(
            np.ascontiguousarray(np.column_stack([self.coef_, self.intercept_])), _with_ones(inputs), work
        )
        return work[0]

    def formula(self) -> str:
        """The fraction as text, in the names of the columns of X, or x0, x1, ..."""
        check_is_fitted(self)
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(self.n_features_in_)])
        terms = [
            " + ".join([repr(constant), *(f"{a!r}*{name}" for a, name in zip(row, names, strict=True) if a)])
            for row, constant in zip(self.coef_.tolist(), self.intercept_.tolist(), strict=True)
        ]
        text = terms.pop()
        while terms:
            text = f"{terms[-2]} + ({terms[-1]}) / ({text})"
            del terms[-2:]
        return text.replace("+ -", "- ")

    def _check_settings(self) -> None:
        for name, least in (("depth", 0), ("generations", 1), ("local_runs", 1), ("local_iterations", 1)):
            if not (isinstance(value := getattr(self, name), Integral) and int(value) >= least):
                raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
        if not (self.penalty >= 0 and 0 <= self.mutation_rate <= 1):
            raise InputError("penalty must not be negative, and mutation_rate must be from 0 to 1")


def _with_ones(inputs: Floats) -> Floats:
    return np.ascontiguousarray(np.vstack([inputs.T, np.ones(len(inputs))]))

"""Every way of drawing a boundary that is compared. Each takes examples and returns a formula."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

import numpy as np
from sklearn.linear_model import LogisticRegression

from warmdense.arrays import Floats
from warmdense.boundary.elimination import regress, select
from warmdense.boundary.examples import Examples
from warmdense.boundary.formula import Formula, evaluate, term

BASIC = ("logT", "logrho", "Z")
PAPER = (term("logT"), term("rho"), term("rho", -1), term("Z"), term("Z", -1))
PHYSICAL = (term("zeta"), term("logGamma"), term("logTheta"), term("kappa"))

# Their thresholds were drawn by Murillo et al. on these curves, so their scores are not out of sample.
PUBLISHED = {
    "paper's xi": Formula((term("xi"),), (1.0,), 2.0),
    "paper's zeta": Formula((term("zeta"),), (1.0,), 0.35),
}


def majority(examples: Examples) -> Formula:
    return Formula((), (), -1.0 if examples.accurate.mean() > 0.5 else 1.0)


def threshold(examples: Examples, name: str) -> Formula:
    """Accurate above the cut, midway between two values, that misses fewest; of several, the middle one."""
    values = np.unique(examples.features[name])
    if len(values) < 2:
        return majority(examples)
    cuts = (values[1:] + values[:-1]) / 2
    misses = ((examples.features[name] > cuts[:, None]) != examples.accurate).sum(axis=1)
    best = cuts[misses == misses.min()]
    return Formula.of([term(name)], np.ones(1), -best[len(best) // 2])


def log_odds(matrix: Floats, accurate: Floats) -> tuple[Floats, float]:
    """The weights and the intercept of a logistic regression on standardised columns."""
    mean, spread = matrix.mean(axis=0), np.maximum(matrix.std(axis=0), 1e-6)
    model = LogisticRegression().fit((matrix - mean) / spread, accurate)
    weights = model.coef_[0] / spread
    return weights, model.intercept_[0] - weights @ mean


def logistic(examples: Examples, names: Sequence[str]) -> Formula:
    terms = [term(name) for name in names]
    return Formula.of(terms, *log_odds(evaluate(terms, examples.features), examples.accurate.astype(float)))


# Simplest first, which is how a tie is decided.
LEARNERS: dict[str, Callable[[Examples], Formula]] = {
    "majority class": majority,
    **{f"threshold on {name}": partial(threshold, name=name) for name in ("xi", "zeta", "zeta_atom")},
    **{
        f"logistic in {', '.join(names)}": partial(logistic, names=names)
        for size in (1, 2, 3)
        for names in combinations(BASIC, size)
    },
    "SVM with RFE": partial(select, base=PAPER),
    "SVM with RFU": partial(select, base=PAPER, updates=2),
    "SVM with RFE, physical features": partial(select, base=PHYSICAL),
    "error regression with RFE, physical features": partial(select, base=PHYSICAL, machine=regress),
}


def learn(name: str, examples: Examples) -> Formula:
    """Where all examples have one label there is no boundary to draw."""
    return majority(examples) if examples.one_sided else LEARNERS[name](examples)

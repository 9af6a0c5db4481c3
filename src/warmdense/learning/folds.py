"""Cross-validation folds with equal shares of each pressure stratum (Callow et al., steps 1 and 2)."""

import numpy as np

from warmdense.arrays import Floats, Ints
from warmdense.errors import InputError

STRATA = 10


def stratified_folds(pressure: Floats, folds: int, random: np.random.Generator) -> Ints:
    """Each row's fold, from 1. The rows are shuffled within each tenth of the pressures and dealt in turn."""
    count = len(pressure)
    stratum = np.argsort(np.argsort(pressure, kind="stable")) * STRATA // count
    return np.argsort(np.lexsort((random.random(count), stratum))) % folds + 1


def require_rows(count: int, outer: int, inner: int) -> None:
    """Refuse a table that cannot give each outer fold, and each inner fold, a row of each stratum."""
    needed = max(STRATA * outer, -(-STRATA * inner * outer // (outer - 1)))
    if count < needed:
        raise InputError(
            f"the table has {count} rows, and {outer} outer and {inner} inner folds on {STRATA} pressure "
            f"strata need at least {needed}"
        )

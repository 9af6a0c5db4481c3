"""The standard error of the mean of a time series."""

import math

import numpy as np

from warmdense.arrays import Floats


def independent_error(series: Floats) -> float:
    """If no value remembers the last. Otherwise too small, but far less noisy than `correlated_error`."""
    return float(series.std(ddof=1)) / math.sqrt(len(series))


def correlated_error(series: Floats) -> float:
    """If memory fades geometrically, the variance is larger by (1 + rho) / (1 - rho), where rho is the
    correlation of neighbours. Blocks that are long enough to do without this are too few in a short run."""
    change = series - series.mean()
    rho = change[1:] @ change[:-1] / max(change @ change, np.finfo(float).tiny)
    return math.sqrt(change.var() * (1 + rho) / (1 - rho) / (len(series) - 2))

import numpy as np
import pytest
from scipy.signal import lfilter

from warmdense.ions.averages import correlated_error, independent_error


@pytest.mark.parametrize("memory", [0, 0.3])
def test_the_error_is_the_scatter_of_the_mean(memory):
    series = lfilter([1], [1, -memory], np.random.default_rng(0).normal(size=(4000, 140)))[:, 20:]
    scatter = series.mean(axis=1).std()
    correlated, bare = (
        np.sqrt(np.mean([error(each) ** 2 for each in series]))
        for error in (correlated_error, independent_error)
    )
    assert correlated == pytest.approx(scatter, rel=0.03)
    assert bare == pytest.approx(scatter * np.sqrt((1 - memory) / (1 + memory)), rel=0.03)

import numpy as np
import pytest

from warmdense.learning.metrics import scores


def test_definitions():
    found = scores(np.array([100.0, 100.0, 0.1, 10.0]), np.array([104.0, 1000.0, 0.09, -10.0]))
    logs = np.log10([1.04, 10, 1 / 0.9, 1])
    assert found["MAPE"] == pytest.approx((4 + 900 + 10 + 200) / 4)
    assert found["MALE"] == pytest.approx(100 * logs.mean())
    assert found["adMALE"] == pytest.approx(100 * np.mean(logs * [2, 2, -1, 1]))
    assert (found["f20"], found["f5"]) == (50, 25)

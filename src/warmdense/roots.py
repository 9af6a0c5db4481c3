"""Many roots at once, by Chandrupatla's bracketing method (Adv. Eng. Softw. 28, 145).

SciPy's elementwise `find_root` is the same method, but its import and its bookkeeping would each take longer
than a whole Hugoniot.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Floats
from warmdense.errors import ConvergenceError


def find_root(
    function: Callable[[Floats], Floats], low: ArrayLike, high: ArrayLike, tolerance: float = 1e-10
) -> Floats:
    """Where each element of `function` is 0, to `tolerance`; NaN if its two ends have one sign.

    >>> find_root(lambda x: x**2 - np.array([4, 9, 100]), np.zeros(3), 5).round(9)
    array([ 2.,  3., nan])
    """
    a, b = np.array(np.broadcast_arrays(low, high), float)
    f_a, f_b, narrowest = function(a), function(b), 4e-16 * (abs(a) + abs(b))
    bracketed = np.sign(f_a) * np.sign(f_b) <= 0
    step = 0.5 * bracketed
    for _ in range(200):
        x = a + step * (b - a)
        f_x = function(x)
        c, f_c, b, f_b = np.where((f_x > 0) == (f_a > 0), (a, f_a, b, f_b), (b, f_b, a, f_a))
        a, f_a = x, f_x
        with np.errstate(all="ignore"):
            least = narrowest / abs(b - a)
            going = bracketed & (least < 0.5) & (np.minimum(abs(f_a), abs(f_b)) > tolerance)
            if not going.any():
                return np.where(bracketed, np.where(abs(f_a) < abs(f_b), a, b), np.nan)
            xi, phi = (a - b) / (c - b), (f_a - f_b) / (f_c - f_b)
            quadratic = f_a / (f_c - f_b) * (f_c / (f_a - f_b) + (c - a) / (b - a) * f_b / (f_c - f_a))
            step = np.where((phi**2 < xi) & ((1 - phi) ** 2 < 1 - xi), quadratic, 0.5)
            step = np.where(going, np.minimum(np.maximum(step, least), 1 - least), 0.0)
    raise ConvergenceError("a root was not found")

"""The terms that a formula is built from.

    V = eps x^-6 (g0 + h0 / g1),    x = r / r_m,    u = exp(-sum p (x^k - 1))

g0, h0 and g1 - 1 are sums of terms c x^k u^j with integer k and j. A *form* is a choice of terms, and each
term brings one parameter. Every form is closed under a change of eps and r_m, so those two are units, not
parameters.

Terms free of u have k = 0 or k <= -2. So every form tends to -C6 / r^6, and none has an r^-7 term, which
the dispersion between two atoms lacks too.
"""

import numpy as np

G0, H0, G1, EXPONENT = range(4)
PART_NAMES = ("g0", "h0", "g1", "exponent")

_FALLING = [(k, 0) for k in range(-8, -1)]
_EXPONENTIAL = [(k, j) for j in (1, 2) for k in range(-6, 7)]

# One row a term: its part, the power k of x, and the power j of u. The rows are in the order of the parts.
TERMS = np.array(
    [(part, k, j) for part in (G0, H0) for k, j in [(0, 0), *_FALLING, *_EXPONENTIAL]]
    + [(G1, k, j) for k, j in _FALLING + _EXPONENTIAL]
    + [(EXPONENT, k, 0) for k in (1, 2, 3)]
)
PART, POWER, ORDER = TERMS.T

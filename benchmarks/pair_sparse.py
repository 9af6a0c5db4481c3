"""`fit_pair` with few points, and with an unknown zero of energy, on potentials that set none of its priors.

    python benchmarks/pair_sparse.py    (about 2 CPU minutes)

E is between the points, against the curve. The exit status is 1 if an E is over three times what the fit
expects, if a right zero is moved, or if one that is found is off by 1 % of the depth.
"""

import sys

import numpy as np

from warmdense.errors import InputError
from warmdense.pair.api import fit_pair
from warmdense.pair.properties import error_percent, find_well
from warmdense.pair.references import REFERENCES
from warmdense.pair.zero import find_zero

COUNTS = (7, 9, 12)


def krypton(r):
    return REFERENCES["Kr"].energy(r)


def hulburt_hirschfelder(r):
    y = 2.3 * (r - 2.6) / 1.6
    return 9000 * (np.expm1(-y) ** 2 + 0.08 * y**3 * np.exp(-2 * y) * (1 + 0.4 * y) - 1)


def hua(r):
    decay = np.exp(-1.5 * (r - 3.0))
    return 4000 * (((1 - decay) / (1 - 0.04 * decay)) ** 2 - 1)


def kihara(r):
    x = 2.9 / (r - 0.5)
    return 600 * (x**12 - x**6)


def damped_buckingham(r):
    return 1.2e8 * np.exp(-3.6 * r) - 9e5 / r**6 / (1 + np.exp(-12 * (r / 2.6 - 1)))


def zero_error(r, v, shift, depth):
    """In per cent of the depth; NaN for a refusal."""
    try:
        return 100 * (find_zero(r, v + shift, 1) - shift) / depth
    except InputError:
        return np.nan


def main():
    failed = False
    for truth in (krypton, hulburt_hirschfelder, hua, kihara, damped_buckingham):
        well = find_well(truth, 2.2, 9)
        between, *sparse, scan = (well.sigma_angstrom * np.geomspace(0.8, 2.5, n) for n in (500, *COUNTS, 20))
        for r in sparse:
            fit = fit_pair(r, truth(r))
            error = error_percent(fit.energy(between), truth(between), well.depth_K)
            expected = fit.between_points_percent
            print(
                f"{truth.__name__}, {len(r)} points: E {error:.2g} %, expected {expected:.2g} %", flush=True
            )
            failed |= error > 3 * expected or fit.zero_K != 0
        right, found = (zero_error(scan, truth(scan), shift, well.depth_K) for shift in (0, -truth(scan[-1])))
        print(f"{truth.__name__}: zero off by {right:.2g} % if right, {found:.2g} % if at the last point")
        failed |= right != 0 or abs(found) > 1
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

"""`fit_pair` on the potentials of pair_unseen.py, with few points, and with an unknown zero of energy.

    python benchmarks/pair_sparse.py    (about 2 CPU minutes)

E is between the points, against the curve. `hfd` helped to set the priors; no setting was chosen on the
others. The exit status is 1 if a right zero is moved, or if one that is found is off by 1 % of the depth.
"""

import sys

import numpy as np
from pair_unseen import POTENTIALS

from warmdense.errors import InputError
from warmdense.pair.api import fit_pair
from warmdense.pair.properties import error_percent, find_well
from warmdense.pair.zero import find_zero

COUNTS = (7, 9, 12)


def zero_error(r, v, shift, depth):
    """In per cent of the depth; NaN for a refusal."""
    try:
        return 100 * (find_zero(r, v + shift, 1) - shift) / depth
    except InputError:
        return np.nan


def main():
    failed = False
    print(
        "potential", *(f"E_{count}_points" for count in COUNTS), "right_zero", "zero_at_last_point", sep=","
    )
    for shape, (length, energy) in POTENTIALS.items():

        def truth(r, shape=shape, length=length, energy=energy):
            return energy * shape(r / length)

        well = find_well(truth, 0.4 * length, 3 * length)
        between, *sparse, scan = (well.sigma_angstrom * np.geomspace(0.7, 3.2, n) for n in (500, *COUNTS, 20))
        fits = [fit_pair(r, truth(r)) for r in sparse]
        errors = [error_percent(fit.energy(between), truth(between), well.depth_K) for fit in fits]
        right, found = (zero_error(scan, truth(scan), shift, well.depth_K) for shift in (0, -truth(scan[-1])))
        print(shape.__name__, *(f"{value:.2g}" for value in (*errors, right, found)), sep=",", flush=True)
        failed |= right != 0 or abs(found) > 1 or any(fit.zero_K for fit in fits)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

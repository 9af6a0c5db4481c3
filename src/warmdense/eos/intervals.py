"""The 90 % interval of the pressure: a sum in quadrature of signs that the model may be wrong.

Four signs are shares of P V, and three are multiples of T. Their weights come from the errors of left-out
elements and of measured shocks. The energy's interval is a multiple of that of P V.
"""

import numpy as np

from warmdense.arrays import Floats
from warmdense.eos.handover import bonded
from warmdense.eos.solids import Solid
from warmdense.eos.splines import T, X
from warmdense.materials import Material

SIGNS = ("any state", "cold curve", "chemistry", "handover", "coupled ions", "bonded ions", "open shells")
RELATIVE = 4  # the first signs


def signs(material: Material, solid: Solid, ionisation: Floats) -> Floats:
    """Each sign at the knots that have coefficients. `ionisation` is a `FreeEnergy`'s."""
    w, free = bonded(material, X[1:-1, None], T[1:-1]), 1 / (1 + np.exp(-ionisation))
    touching = 1 / (1 + np.exp(solid.x - 3 - X[1:-1, None]))
    chemistry = w**4 * (solid.has_chemistry) / (1 + np.exp(X[1:-1, None] - solid.x - 2))
    shells = material.mean_z * free * (1 - free)
    return np.array(
        [
            np.ones_like(w),
            w,
            chemistry,
            np.sqrt(w * (1 - w)),
            touching * np.sqrt(w),
            chemistry * touching,
            shells,
        ]
    )


def variances(material: Material, solid: Solid, ionisation: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The flattened splines that multiply (P V)^2 and T^2."""
    squares = (weights[:-1, None, None] * signs(material, solid, ionisation)) ** 2
    return squares[:RELATIVE].sum(axis=0).ravel(), squares[RELATIVE:].sum(axis=0).ravel()

"""From points to the front of error against number of parameters."""

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import ConvergenceError
from warmdense.pair.choice import risk, straying
from warmdense.pair.fit import Front, PairFit
from warmdense.pair.guide import Guide
from warmdense.pair.points import SPARE_POINTS
from warmdense.pair.potential import Potential
from warmdense.pair.properties import error_percent, error_scale
from warmdense.pair.safety import fault
from warmdense.pair.search import ReducedPoints, sampled, search

_GUIDED_POINTS = 20  # more leave a formula no room to stray between them
_LEFT_OUT_POINTS = 200
_NO_FIT_PERCENT = 25.0  # two or three parameters may miss a sound curve by more


def find_front(
    r: Floats, v: Floats, zero: float, parameters: int, rounds: int, seed: int, progress: bool = False
) -> PairFit:
    """The formula that checked points support, with the best safe formula of each size as its front.

    `zero` has been taken from `v`, and is only recorded.
    """
    epsilon, r_m = -float(v.min()), float(r[np.argmin(v)])
    reduced = np.array([r / r_m, v / epsilon, error_scale(v / epsilon, 1.0)])
    points, largest = ReducedPoints(*reduced), min(parameters, len(r) - SPARE_POINTS)
    guide = Guide.through(r, v) if len(r) <= _GUIDED_POINTS else None
    front: Front = []
    # Of many points the search sees a sample. The forms that it finds are fitted and ranked on all.
    for candidates in search(ReducedPoints(*sampled(reduced)), largest, rounds, seed, progress).values():
        points.fit(candidates != 0, candidates)
        with np.errstate(all="ignore"):
            risks = [
                risk(Potential.of(epsilon, r_m, coefficients), r, v, guide) for coefficients in candidates
            ]
        for coefficients in candidates[np.argsort(risks, kind="stable")]:
            points.fit(coefficients[None] != 0, coefficients[None], tight=True)
            potential = Potential.of(epsilon, r_m, coefficients)
            if fault(potential) is None:
                error = error_percent(potential.energy(r), v, epsilon)
                if not front or error < front[-1].error_percent:
                    left_out = _leave_one_out(reduced, coefficients)
                    between = straying(potential, guide) if guide else None
                    span = (float(r[0]), float(r[-1]))
                    front.append(
                        PairFit(epsilon, r_m, potential.terms, error, left_out, span, zero, between, front)
                    )
                break
    if not front:
        raise ConvergenceError("no formula with one well and an attractive r^-6 tail fits these points")
    best = min(front, key=lambda fit: risk(fit, r, v, guide))
    if parameters >= 4 and best.error_percent > _NO_FIT_PERCENT:
        raise ConvergenceError(
            f"no formula with one well fits these points (E = {best.error_percent:.0f} %): "
            "look for a barrier, a second well or a mistyped energy, or add points"
        )
    return best


def _leave_one_out(reduced: Floats, coefficients: Floats) -> float:
    """E of each point's prediction by the form refitted without it."""
    errors = []
    for point in sampled(np.arange(reduced.shape[1]), _LEFT_OUT_POINTS):
        refitted = coefficients[None].copy()
        ReducedPoints(*np.delete(reduced, point, axis=1)).fit(refitted != 0, refitted, tight=True)
        x, v, scale = reduced[:, point]
        errors.append((Potential.of(1.0, 1.0, refitted[0]).energy(x) - v) / scale)
    return 100 * float(np.sqrt(np.mean(np.square(errors))))

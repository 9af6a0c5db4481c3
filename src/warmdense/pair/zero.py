"""The zero of energy: what the points tend to at infinite distance.

Programs print total energies, and scans are often zeroed at their last point. Neither looks odd, and both
give a wrong well. So a short search fits formulas plus a constant. The best formulas' constants give the
zero, and their disagreement its uncertainty.
"""

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.pair.choice import risk
from warmdense.pair.points import significant
from warmdense.pair.potential import Potential
from warmdense.pair.properties import error_scale
from warmdense.pair.search import ShiftedPoints, sampled, search

# The most parameters beside the constant, and the rounds: a first look, and a closer one if that doubts 0.
_LOOKS = ((5, 150), (6, 1000))
_HIGHEST, _ENOUGH = 10, 12  # the wall above so many depths says nothing of the zero, if so many points remain
_JUDGED, _VOTERS = 60, 20  # formulas of each size that are ranked, and the best of all that have a say
# The formulas share their faults. So the tail past the last point is taken to be known only to one part in
# the number of points, or in this many.
_TAIL_PARTS = 20
_NEAR = 0.1  # of the depth: noise may put the last energy this far from a zero that is right
_LOOSEST = 0.005  # of the depth: a zero that is less certain is not used


def find_zero(r: Floats, v: Floats, seed: int) -> float:
    """In kelvin: 0 if the points allow it, else what they tend to. Refuses where both or neither will do."""
    zero = float(v[-1])
    possible = _could_vanish(r, v) or 0 < abs(v[-1]) < _NEAR * (v[-1] - v.min())
    for largest, rounds in _LOOKS:
        zero, doubt = _limit(r, v, zero, largest, rounds, seed)
        doubt += abs(v[-1] - zero) / min(len(r), _TAIL_PARTS)
        if possible and abs(zero) <= 3 * doubt:
            return 0.0
    found = f"{zero:.10g} K, give or take {doubt:.2g}"
    if _could_vanish(r, v):
        raise InputError(
            f"the zero of energy is in doubt: either the energies tend to {found}, or they tend to 0 with a "
            "tail unlike r^-6. Give the energy of the separate atoms with --zero (zero_K in Python)"
        )
    if not doubt <= _LOOSEST * (zero - v.min()):
        raise InputError(
            f"the zero of energy is not 0, and the points do not fix it: they tend to {found}. Give the "
            "energy of the separate atoms with --zero (zero_K in Python), or add points at longer distances"
        )
    return zero


def _limit(r: Floats, v: Floats, guess: float, largest: int, rounds: int, seed: int) -> tuple[float, float]:
    """The energy at infinite distance and its uncertainty. `guess` only weights the points."""
    v = significant(v - guess, 9)
    epsilon, r_m = -float(v.min()), float(r[np.argmin(v)])
    low = v < _HIGHEST * epsilon
    r, v = sampled(np.array([r, v])[:, low | (low.sum() < _ENOUGH)])
    scale = error_scale(v, epsilon)
    points = ShiftedPoints(r / r_m, v / epsilon, scale / epsilon)
    found = search(points, int(np.clip(len(r) - 3, 2, largest)), rounds, seed)
    votes = []
    for coefficients in (row for candidates in found.values() for row in candidates[:_JUDGED]):
        potential = Potential.of(epsilon, r_m, coefficients)
        with np.errstate(all="ignore"):
            misfit = v - potential.energy(r)
            constant = np.average(misfit, weights=scale**-2)
            squares = ((misfit - constant) / scale) ** 2
            # Noise of one size in kelvin weighs most in the tail, on which the constant rests.
            variance = max(squares.mean(), squares[2 * len(r) // 3 :].mean())
            noise = np.sqrt(variance * len(r) / (len(r) - potential.parameters - 1))
            error = epsilon * noise * points.leverage(coefficients)
            votes.append((risk(potential, r, v - constant), constant, error))
    if not votes:
        return guess, np.inf
    _, constants, errors = np.transpose(votes)[:, np.argsort([vote[0] for vote in votes])[:_VOTERS]]
    below, middle, above = np.quantile(constants, [0.16, 0.5, 0.84])
    return guess + float(middle), float(np.hypot((above - below) / 2, np.median(errors)))


def _could_vanish(r: Floats, v: Floats) -> bool:
    """Whether the tail is negative and dies away as fast as the slowest attraction, Coulomb's, or nearly."""
    middle = (int(np.argmin(v)) + len(v) - 1) // 2
    return bool(v[middle] * np.sqrt(r[middle] / r[-1]) < v[-1] < 0)

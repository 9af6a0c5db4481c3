"""Whether a formula is safe in molecular dynamics at every r > 0.

The limits r -> 0 and r -> infinity follow from the leading terms. Between them the formula and its exact
force are sampled over sixteen decades of x, in steps of 0.1 % from x = 0.01 to 100.
"""

import numpy as np

from warmdense.arrays import Floats
from warmdense.pair.potential import Potential

_X = np.r_[
    np.geomspace(1e-8, 1e-2, 1500)[:-1], np.geomspace(1e-2, 1e2, 9200), np.geomspace(1e2, 1e8, 300)[1:]
]

# g1 must keep this share of the size of its terms, which leaves no room for a zero between two samples.
_POLE_MARGIN = 0.01
_TAIL_FROM_X, _TAIL_TOLERANCE = 20.0, 0.02


def fault(potential: Potential) -> str | None:
    """What makes the potential unsafe, or None."""
    exponent = sorted(potential.part("exponent"), key=lambda term: term.x_power)
    decays = exponent[-1].coefficient > 0 if exponent else not any(term.u_power for term in potential.terms)
    if not (decays and potential.c6_K_angstrom6 > 0):
        return "has no attractive r^-6 tail"
    r = _X * potential.r_m_angstrom
    with np.errstate(all="ignore"):
        g1_terms = [value for value, _ in potential.summands(_X)[2]]
        g0, h0, g1 = _near_zero(potential)
        energy, force = potential.energy(r), potential.force(r)
        numerator = np.convolve(g0, g1) + np.convolve(h0, _ONE)
    if not (np.all(1 + sum(g1_terms) > _POLE_MARGIN * (1 + sum(map(abs, g1_terms)))) and _leading(g1)[0] > 0):
        return "has a pole"
    if not (np.isfinite(energy).all() and np.isfinite(force).all()):
        return "overflows"
    coefficient, power = _leading(numerator)
    if not (coefficient > 0 and power - _leading(g1)[1] - 6 < 0 and energy[0] > 0 and force[0] > 0):
        return "has a wall that does not rise without end"
    if np.count_nonzero(np.diff(force > 0)) != 1:
        return "does not have exactly one well"
    tail = (energy * r**6)[r >= _TAIL_FROM_X * potential.r_m_angstrom]
    if np.abs(tail / potential.c6_K_angstrom6 + 1).max() > _TAIL_TOLERANCE:
        return "has no attractive r^-6 tail"
    return None


# A polynomial in x and 1 / x is an array of coefficients with x^0 in the middle.
_REACH = 8
_ONE = np.eye(2 * _REACH + 1)[_REACH]


def _near_zero(potential: Potential) -> list[Floats]:
    """g0, h0 and g1 with u at its value for x = 0."""
    u = np.exp(sum(term.coefficient for term in potential.part("exponent")))
    polynomials = {"g0": 0 * _ONE, "h0": 0 * _ONE, "g1": _ONE.copy()}
    for name, polynomial in polynomials.items():
        for term in potential.part(name):
            polynomial[_REACH + term.x_power] += term.coefficient * u**term.u_power
    return list(polynomials.values())


def _leading(polynomial: Floats) -> tuple[float, int]:
    """The coefficient and the power of the term that wins as x -> 0."""
    first = int(np.argmax(polynomial != 0))
    return polynomial[first], first - len(polynomial) // 2

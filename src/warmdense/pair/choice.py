"""Which of many close fits to trust between the points.

Of 100,000 forms some always fit a dozen points, or their noise, by luck: a term bends the curve to meet one
point and spoils it beside that point. So a formula's risk adds priors to its log likelihood: a cost for each
parameter, for roughness and, where the points are few, for straying from a smooth curve through them. All are
of fixed size, and so fade as the points grow in number.
"""

import numpy as np

from warmdense.arrays import Floats
from warmdense.pair.guide import Guide
from warmdense.pair.potential import Potential
from warmdense.pair.properties import error_percent
from warmdense.pair.terms import TERMS

# Points are kept to nine digits, so a smaller E is rounding.
_EXACT_PERCENT = 1e-4
# Foster and George's risk inflation criterion: a term picked from many must beat the best that noise can do.
_PER_PARAMETER = 2 * np.log(len(TERMS))
# Set on sparse samples of known potentials, whose own roughness is near the floor.
_ROUGHNESS_WEIGHT, _ROUGHNESS_FLOOR = 16.0, 1e6
_STRAYING_WEIGHT = 50.0


def risk(potential: Potential, r: Floats, v: Floats, guide: Guide | None = None) -> float:
    """Lower is better. The points are in order of distance."""
    error = max(error_percent(potential.energy(r), v, potential.epsilon_K), _EXACT_PERCENT)
    roughness = _roughness(potential, r / potential.r_m_angstrom, v / potential.epsilon_K)
    return float(
        2 * len(r) * np.log(error)
        + _PER_PARAMETER * potential.parameters
        + _ROUGHNESS_WEIGHT * np.log(roughness + _ROUGHNESS_FLOOR)
        + (_STRAYING_WEIGHT * np.log(straying(potential, guide)) if guide else 0)
    )


def straying(potential: Potential, guide: Guide) -> float:
    """The E to expect between the points: that against the guide, and the guide's own."""
    apart = error_percent(potential.energy(guide.r), guide.v, potential.epsilon_K)
    return float(np.hypot(apart, max(guide.error_percent, _EXACT_PERCENT)))


def _roughness(potential: Potential, x: Floats, v: Floats) -> float:
    """The mean square of the fifth derivative of ln(V / eps + 4 x^-p) by ln x, over the points' range.

    The added power outweighs the attraction twice over, which turns wall, well and tail into one slope.
    """
    tail = (x > 1) & (v < 0)
    p = np.min(np.log(-2 / v[tail]) / np.log(x[tail]), initial=6.0)
    log_x, step = np.linspace(np.log(x[0]), np.log(x[-1]), 60, retstep=True)
    energy = potential.energy(potential.r_m_angstrom * np.exp(log_x)) / potential.epsilon_K
    lifted = np.log(np.maximum(energy + 4 * np.exp(-p * log_x), 1e-300))
    return float(np.mean((np.diff(lifted, 5) / step**5) ** 2))

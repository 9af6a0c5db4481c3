"""The peak of a g(r) from elsewhere.

The largest of many noisy values lies above the true peak: by 5 % for a flat peak with 3 % of noise, which is
half of the boundary's tolerance. A smoothing spline whose stiffness is cross-validated has no such bias.
"""

import numpy as np

from warmdense.datasets.rdf_curves import Curve

_FEWEST, _MOST = 20, 1000  # points: fewer cannot tell noise from shape, and more are averaged in groups
_SPIKE = 1.02


def peak_height(curve: Curve) -> float:
    """The largest value, unless it stands over 2 % above the smoothed curve's. Then it is noise."""
    from scipy.interpolate import make_smoothing_spline

    distinct, group = np.unique(curve.r, return_inverse=True)
    if len(distinct) < _FEWEST:
        return curve.peak_height
    group = group * min(len(distinct), _MOST) // len(distinct)
    r, g = (np.bincount(group, values) / np.bincount(group) for values in (curve.r, curve.g))
    steps = (r - r[0]) / np.ptp(r) * len(r)  # so that the unit of r does not matter
    smooth = make_smoothing_spline(steps, g)(steps).max()
    return float(smooth) if curve.peak_height > _SPIKE * smooth else curve.peak_height

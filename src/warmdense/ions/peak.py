"""The height of the first peak of a noisy g(r).

The largest bin is biased upwards by noise, and wide bins downwards by curvature. A polynomial fitted over
a window nearly as wide as the peak's rising flank is neither.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial
from scipy.ndimage import gaussian_filter1d

from warmdense.arrays import Floats

_DEGREE = 5
_OF_FLANK, _WIDEST = 0.8, 0.7
FURTHEST = 2.8  # ion-sphere radii: no first peak lies beyond


@dataclass(frozen=True)
class PeakWindow:
    """Where the peak is. If `fixed`, g is read at the centre and no maximum is sought."""

    centre: float
    half_width: float
    fixed: bool

    @classmethod
    def of(cls, r: Floats, g: Floats, position: float | None = None) -> "PeakWindow":
        """The window around the maximum of g, or around `position` for a peak too flat to be located."""
        smooth = gaussian_filter1d(g, 0.04 / (r[1] - r[0]), mode="nearest")
        centre = r[np.argmax(smooth[r < FURTHEST])] if position is None else position
        flank = centre - r[np.argmax(smooth > np.interp(centre, r, smooth) / 2)]
        return cls(float(centre), float(min(_OF_FLANK * flank, _WIDEST)), position is not None)

    def peak(self, r: Floats, g: Floats) -> tuple[float, float]:
        """The height and the position."""
        x = (r - self.centre) / self.half_width
        inside = np.abs(x) < 1
        fit = Polynomial.fit(x[inside], g[inside], _DEGREE, w=np.sqrt(1 - x[inside] ** 2))
        trials = np.zeros(1) if self.fixed else np.linspace(-0.4, 0.4, 401)
        best = trials[np.argmax(fit(trials))]
        return float(fit(best)), float(self.centre + best * self.half_width)

"""The velocity autocorrelation, and self-diffusion by Green and Kubo: D = (T / M) times its integral."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from warmdense.arrays import Floats

_GROUPS = 32
_DECAY_TIMES = 5  # the integral runs at least this many times its own value
_MIN_LAGS = 150  # some twenty plasma periods, to take in the slow tail


@dataclass(frozen=True)
class Transport:
    """In the units of `yukawa`. D is NaN if the ions' velocities outlast a third of the record."""

    time: Floats
    autocorrelation: Floats
    diffusion: float
    diffusion_error: float

    @property
    def record_needed(self) -> float:
        """How long a record would give D, if the autocorrelation goes on falling exponentially."""
        left = self.autocorrelation[-1]
        return 4 * _DECAY_TIMES * self.time[-1] / -math.log(left) if 0 < left < 1 else math.inf


def transport(velocities: NDArray[np.float32], interval: float) -> Transport:
    """From velocities of shape (time, ion, axis)."""
    frames = len(velocities)
    lags, padded = frames // 3, fft.next_fast_len(2 * frames, real=True)
    groups = np.array_split(velocities, _GROUPS, axis=1)
    power = [
        (np.abs(fft.rfft(group, padded, axis=0)) ** 2).mean(axis=(1, 2), dtype=float) for group in groups
    ]
    correlations = fft.irfft(power, padded)[:, :lags] / (frames - np.arange(lags))
    square = correlations[:, 0].mean()
    mean = correlations.mean(axis=0) / square
    time = interval * np.arange(lags, dtype=np.float64)
    settled = (time >= _DECAY_TIMES * interval * (np.cumsum(mean) - 0.5)) & (np.arange(lags) >= _MIN_LAGS)
    if not settled.any():
        return Transport(time, mean, math.nan, math.nan)

    # The integral's upper end fades out from there on, as a caged ion still rings.
    start = int(np.argmax(settled))
    end = min(2 * start, lags)
    weights = np.interp(np.arange(end), [start, end], [interval / square, 0])
    weights[0] /= 2
    by_ions = correlations[:, :end] @ weights
    # Ions share the fluid's flows, so their scatter can understate the error. That between stretches of time
    # does not, but at weak coupling there are too few of those. The larger is taken.
    origins = frames - end
    kernel = fft.rfft(weights.astype(np.float32), padded).conj()[:, None, None]
    ahead = (
        fft.irfft(fft.rfft(group, padded, axis=0) * kernel, padded, axis=0)[:origins] for group in groups
    )
    series = np.mean(
        [(g[:origins] * a).mean(axis=(1, 2)) for g, a in zip(groups, ahead, strict=True)], axis=0
    )
    by_time = np.array([part.mean() for part in np.array_split(series, max(2, origins // end))])
    error = max(parts.std(ddof=1) / math.sqrt(len(parts)) for parts in (by_ions, by_time))
    return Transport(time[:end], mean[:end], float(by_ions.mean()), float(error))

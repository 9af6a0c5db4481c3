"""What a run at constant energy records, and g(r) from it with a jackknife error."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats
from warmdense.ions.averages import correlated_error, independent_error
from warmdense.ions.dynamics import MIN_CUTOFF, System
from warmdense.ions.peak import PeakWindow
from warmdense.ions.transport import Transport, transport

STEPS_PER_SAMPLE, SAMPLES_PER_CHUNK = 5, 25
STEPS_PER_CHUNK = STEPS_PER_SAMPLE * SAMPLES_PER_CHUNK
STRETCH = 12  # chunks: a run grows by whole stretches
_SAMPLES_PER_MEAN, _MEANS_PER_CHUNK = 5, 5
_BLOCKS = 120  # at least; they lengthen with the run, to take in slower memory
_WIDTH = 0.005
_SHOWN_BINS = 4  # merged into one in the curve that is returned
_FURTHEST = 8.0
_FOLLOWED_IONS, FOLLOWED_SAMPLES = 1024, 3000  # bound the memory of the velocity record


class Peak(NamedTuple):
    """`bare_error` leaves out the correlation between the record's means."""

    height: float
    position: float
    error: float
    bare_error: float


class Record:
    """Means over a few samples each. `compressibility` is S(k -> 0), for the correction of order 1 / N."""

    def __init__(self, system: System, compressibility: float) -> None:
        self.system = system
        self._furthest = min(_FURTHEST, system.box / 2)
        edges = _WIDTH * np.arange(int(self._furthest / _WIDTH) + 1)
        self._r = (edges[1:] + edges[:-1]) / 2
        # An ion's surroundings in a closed box are short of S(0) ions (Lebowitz and Percus 1961).
        # A sphere of radius r holds r^3 ions on average.
        self._ideal = (system.ions - compressibility) / 2 * np.diff(edges**3)
        self._near = int(MIN_CUTOFF / _WIDTH)
        self._far = np.zeros(len(self._r))
        self._moments: list[NDArray[np.float32]] = []  # <g>, <g T>, <T> and <T^2>, end to end
        self._energy = system.kinetic + system.potential
        self._scale = system.kinetic + abs(system.potential)
        self.energy_drift = 0.0
        self.mean_square_displacement = math.nan
        self._velocities: list[NDArray[np.float32]] = []

    @property
    def chunks(self) -> int:
        return len(self._moments) // _MEANS_PER_CHUNK

    @property
    def temperatures(self) -> Floats:
        """In order of time."""
        return np.array([moments[-2] for moments in self._moments], dtype=float)

    def extend(self, chunks: int) -> None:
        """Run on. The mean square displacement is that over the last stretch."""
        system, origins = self.system, self.system.positions.copy()
        for left in range(chunks, 0, -1):
            if left == STRETCH:
                origins = system.positions.copy()
            g, t = np.empty((SAMPLES_PER_CHUNK, self._near)), np.empty(SAMPLES_PER_CHUNK)
            for sample in range(SAMPLES_PER_CHUNK):
                system.advance(STEPS_PER_SAMPLE)
                g[sample] = system.count_pairs(_WIDTH, MIN_CUTOFF) / self._ideal[: self._near]
                t[sample] = system.temperature
                drift = abs(system.kinetic + system.potential - self._energy) / self._scale
                self.energy_drift = float(np.maximum(self.energy_drift, drift))  # keeps a NaN
                if len(self._velocities) < FOLLOWED_SAMPLES:
                    self._velocities.append(system.velocities[:_FOLLOWED_IONS].astype(np.float32))
            moments = np.column_stack([g, t[:, None] * g, t, t * t])
            self._moments.extend(_means(moments, _SAMPLES_PER_MEAN).astype(np.float32))
            self._far += system.count_pairs(_WIDTH, self._furthest) / self._ideal
        self.mean_square_displacement = float(((system.positions - origins) ** 2).sum(axis=1).mean())

    def curve(self) -> tuple[Floats, Floats]:
        """r and g(r). The far part is sampled once a chunk, and so is noisier."""
        g = self._far / self.chunks
        g[: self._near] = np.maximum(self._at_target(np.mean(self._moments, axis=0, dtype=float)), 0)
        kept = len(g) - len(g) % _SHOWN_BINS
        return self._r[:kept].reshape(-1, _SHOWN_BINS).mean(1), g[:kept].reshape(-1, _SHOWN_BINS).mean(1)

    def peak(self, position: float | None) -> Peak:
        """See `PeakWindow.of` for `position`. The errors are those of the jackknife's pseudo-values."""
        r, moments = self._r[: self._near], np.array(self._moments)
        mean = moments.mean(axis=0, dtype=float)
        window = PeakWindow.of(r, self._at_target(mean), position)
        height, position = window.peak(r, self._at_target(mean))
        others = ((len(moments) * mean - each) / (len(moments) - 1) for each in moments)
        shifts = [height - window.peak(r, self._at_target(rest))[0] for rest in others]
        series = (len(moments) - 1) * np.array(shifts)
        blocks = _means(series, max(len(series) // _BLOCKS, 1))
        return Peak(height, position, correlated_error(blocks), independent_error(series))

    def transport(self) -> Transport:
        return transport(np.array(self._velocities), STEPS_PER_SAMPLE * self.system.scheme.step)

    def _at_target(self, moments: Floats) -> Floats:
        """g at T = 1. A run at constant energy misses it by some tenths of a percent, which would bias the
        peak by more than its error. The run's own fluctuations give the slope (Lebowitz, Percus and Verlet
        1967): dg/dT = -(f / 2) cov(g, T) / (T^2 - (f / 2) var(T)), with f degrees of freedom."""
        g, g_t, (t, t_squared) = moments[: self._near], moments[self._near : -2], moments[-2:]
        half = self.system.freedoms / 2
        slope = -half * (g_t - g * t) / (t * t - half * (t_squared - t * t))
        return g + slope * (1 - t)


def _means(values: Floats, size: int) -> Floats:
    """Of each whole block of so many rows."""
    count = len(values) // size
    return values[: count * size].reshape(count, size, *values.shape[1:]).mean(axis=1)

"""What a run at constant energy records, and g(r) from it with a jackknife error."""

import math

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats
from warmdense.ions import yukawa
from warmdense.ions.dynamics import MIN_CUTOFF, System
from warmdense.ions.peak import PeakWindow
from warmdense.ions.transport import Transport, transport

BLOCKS = 24
STEPS_PER_SAMPLE, SAMPLES_PER_CHUNK = 5, 25
STEPS_PER_CHUNK = STEPS_PER_SAMPLE * SAMPLES_PER_CHUNK
_WIDTH = 0.005
_SHOWN_BINS = 4  # merged into one in the curve that is returned
_FURTHEST = 8.0
_FOLLOWED_IONS, FOLLOWED_SAMPLES = 1024, 3000  # bound the memory of the velocity record


class Record:
    """Sums over each chunk of samples. `compressibility` is S(k -> 0), for the correction of order 1 / N."""

    def __init__(self, system: System, compressibility: float) -> None:
        self.system = system
        self._furthest = min(_FURTHEST, system.box / 2)
        edges = _WIDTH * np.arange(int(self._furthest / _WIDTH) + 1)
        self._r = (edges[1:] + edges[:-1]) / 2
        # An ion's surroundings in a closed box are short of S(0) ions (Lebowitz and Percus 1961).
        self._ideal = (system.ions - compressibility) / 2 * yukawa.DENSITY * 4 * np.pi / 3 * np.diff(edges**3)
        self._near = int(MIN_CUTOFF / _WIDTH)
        self._far = np.zeros(len(self._r))
        self._moments: list[Floats] = []  # <g>, <g T>, <T> and <T^2>, end to end
        self._energy = system.kinetic + system.potential
        self._scale = system.kinetic + abs(system.potential)
        self.energy_drift = 0.0
        self.mean_square_displacement = math.nan
        self._velocities: list[NDArray[np.float32]] = []

    @property
    def chunks(self) -> int:
        return len(self._moments)

    @property
    def temperatures(self) -> Floats:
        """The mean of each chunk."""
        return np.array([moments[-2] for moments in self._moments])

    def extend(self, chunks: int) -> None:
        """Run on. The mean square displacement is that over the last twelve chunks."""
        system, origins = self.system, self.system.positions.copy()
        for left in range(chunks, 0, -1):
            if left == BLOCKS // 2:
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
            self._moments.append(np.concatenate([g.sum(axis=0), t @ g, [t.sum(), t @ t]]) / len(t))
            self._far += system.count_pairs(_WIDTH, self._furthest) / self._ideal
        self.mean_square_displacement = float(((system.positions - origins) ** 2).sum(axis=1).mean())

    def curve(self) -> tuple[Floats, Floats]:
        """r and g(r). The far part is sampled once a chunk, and so is noisier."""
        g = self._far / self.chunks
        g[: self._near] = np.maximum(self._at_target(np.mean(self._moments, axis=0)), 0)
        kept = len(g) - len(g) % _SHOWN_BINS
        return self._r[:kept].reshape(-1, _SHOWN_BINS).mean(1), g[:kept].reshape(-1, _SHOWN_BINS).mean(1)

    def peak(self, position: float | None) -> tuple[float, float, float]:
        """The height, its standard error and the position; see `PeakWindow.of` for `position`."""
        r = self._r[: self._near]
        blocks = np.reshape(self._moments, (BLOCKS, self.chunks // BLOCKS, -1)).mean(axis=1)
        g = self._at_target(blocks.mean(axis=0))
        window = PeakWindow.of(r, g, position)
        others = (blocks.sum(axis=0) - blocks) / (BLOCKS - 1)
        heights = [window.peak(r, self._at_target(moments))[0] for moments in others]
        height, position = window.peak(r, g)
        return height, float(np.std(heights) * math.sqrt(BLOCKS - 1)), position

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

"""Yukawa ions in a periodic cube, moved by velocity Verlet. Units are those of `yukawa`."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from warmdense.arrays import Floats, Ints
from warmdense.ions import pairs, yukawa
from warmdense.ions.mesh import Mesh
from warmdense.ions.neighbours import find_neighbours, reach

CORE = 0.5
SKIN = 0.6
MIN_CUTOFF, MESH_CUTOFF, MAX_CUTOFF = 3.5, 4.0, 5.5
_ENERGY_AT_CUTOFF = 1e-3  # of T
_FACTOR_AT_CUTOFF = 3e-3  # of the bare Coulomb energy, which decides at weak coupling
_STEP = 0.22  # radians of the fastest motion


@dataclass(frozen=True)
class Scheme:
    """The cut-off, Ewald's alpha (0 for no mesh) and the time step."""

    cutoff: float
    alpha: float
    step: float

    @classmethod
    def of(cls, gamma: float, kappa: float) -> "Scheme":
        """Cut the potential where it is negligible; if that is too far, put its long range on a mesh."""

        def excess(r: float, alpha: float = 0.0) -> float:
            allowed = min(_ENERGY_AT_CUTOFF * r / gamma, _FACTOR_AT_CUTOFF)
            return float(yukawa.short_range_factor(np.array(r), kappa, alpha)) - allowed

        step = _STEP / fastest_frequency(gamma, kappa)
        if excess(MAX_CUTOFF) > 0:
            return cls(MESH_CUTOFF, brentq(lambda alpha: excess(MESH_CUTOFF, alpha), 0.05, 3), step)
        return cls(
            MIN_CUTOFF if excess(MIN_CUTOFF) < 0 else brentq(excess, MIN_CUTOFF, MAX_CUTOFF), 0.0, step
        )


def fastest_frequency(gamma: float, kappa: float) -> float:
    """The rate at which the force on an ion changes: by vibration in its cage, and by collisions.

    The first is near the plasma frequency of the unscreened fluid that is as far from freezing. The second
    is a few thermal speeds over the distance in which the potential falls.
    """
    vibration = 3 * yukawa.OCP_MELTING_GAMMA * gamma / yukawa.melting_gamma(kappa) * (1 + kappa**2 / 8)
    return math.sqrt(vibration + (3 * (kappa + 3)) ** 2)


def box_length(ions: int) -> float:
    return (ions / yukawa.DENSITY) ** (1 / 3)


def disordered(ions: int, random: np.random.Generator) -> Floats:
    """Shaken sites of a simple cubic lattice, which has no stiffness against shear and so melts at once."""
    side = math.ceil(ions ** (1 / 3))
    sites = np.indices((side,) * 3).reshape(3, -1).T[np.sort(random.permutation(side**3)[:ions])]
    return (sites + random.uniform(-0.15, 0.15, sites.shape)) * (box_length(ions) / side)


def crystal(ions: int) -> Floats:
    """The body-centred cubic lattice with about this many ions."""
    side = round((ions / 2) ** (1 / 3))
    corners = np.indices((side,) * 3).reshape(3, -1).T
    return np.concatenate([corners, corners + 0.5]) * (box_length(2 * side**3) / side)


class System:
    """Positions (never wrapped into the box), velocities and forces."""

    def __init__(self, gamma: float, kappa: float, scheme: Scheme, positions: Floats) -> None:
        self.gamma, self.scheme = gamma, scheme
        self.ions = len(positions)
        self.box = box_length(self.ions)
        self.positions = np.array(positions, dtype=float, order="C")
        self.velocities, self.forces = np.zeros((2, self.ions, 3))
        self._polynomial = pairs.polynomial(kappa, scheme.alpha, scheme.cutoff)
        self._mesh = Mesh(self.box, gamma, kappa, scheme.alpha) if scheme.alpha else None
        self._list_neighbours()
        self._find_forces()

    @property
    def kinetic(self) -> float:
        return float(np.vdot(self.velocities, self.velocities)) / 2

    @property
    def freedoms(self) -> int:
        return 3 * (self.ions - 1)

    @property
    def temperature(self) -> float:
        """From the velocities at half steps. Unlike those at whole steps, they give the temperature of the
        positions with no error of order step^2."""
        extra = self.scheme.step**2 / 4 * float(np.vdot(self.forces, self.forces))
        return (2 * self.kinetic + extra) / self.freedoms

    def advance(self, steps: int) -> None:
        """Newton's equations, with no thermostat."""
        step = self.scheme.step
        for _ in range(steps):
            self.velocities += step / 2 * self.forces
            close = self._close[: self._watched]
            pairs.drift(self.positions, self.velocities, close, self.box, self.gamma, CORE, step)
            if reach(self.positions, self._listed_at) > SKIN:
                self._list_neighbours()
            self._find_forces()
            self.velocities += step / 2 * self.forces

    def thermostat(self, memory: float, random: np.random.Generator) -> None:
        """Langevin's thermostat: keep the share `memory` of each velocity, and draw the rest at T = 1."""
        self.velocities *= memory
        self.velocities += math.sqrt(1 - memory**2) * random.standard_normal(self.velocities.shape)
        self.velocities -= self.velocities.mean(axis=0)

    def count_pairs(self, width: float, radius: float) -> Ints:
        """The pairs in each shell out to `radius`. Beyond the cut-off this costs a list of its own."""
        listed = radius <= self.scheme.cutoff
        neighbours = self._neighbours if listed else find_neighbours(self.positions, self.box, radius)
        return pairs.count_pairs(self.positions, *neighbours, self.box, width, int(radius / width))

    def _list_neighbours(self) -> None:
        self._neighbours = find_neighbours(self.positions, self.box, self.scheme.cutoff + SKIN)
        self._listed_at = self.positions.copy()
        self._close = np.empty((len(self._neighbours.partners), 2), np.uint32)

    def _find_forces(self) -> None:
        self.forces.fill(0)
        watch = CORE + 8 * self.scheme.step  # no pair closes in faster than 8 thermal speeds
        self.potential, self._watched = pairs.pair_forces(
            self.positions,
            *self._neighbours,
            self.box,
            self.gamma,
            self._polynomial,
            self.scheme.cutoff,
            CORE,
            watch,
            self.forces,
            self._close,
        )
        if self._mesh:
            self.potential += self._mesh.add_forces(self.positions, self.forces)

"""The long-range part of a weakly screened potential, by smooth particle-mesh Ewald (Essmann et al. 1995)."""

import math

import numpy as np
from numba import njit
from scipy import fft

from warmdense.arrays import Floats
from warmdense.ions.neighbours import Indices
from warmdense.ions.yukawa import long_range_transform

_SPACING = 0.5  # in units of 1 / alpha


class Mesh:
    """Ions are spread on a grid by cubic B-splines, and the force is the exact gradient of the grid's energy.

    The constant terms (k = 0, and an ion with its own cloud) move nothing and are not corrected for.
    """

    def __init__(self, box: float, gamma: float, kappa: float, alpha: float) -> None:
        self.size = size = fft.next_fast_len(max(4, math.ceil(box * alpha / _SPACING)), real=True)
        self.scale = size / box
        angle = 2 * np.pi * fft.fftfreq(size)
        axes = np.ix_(angle, angle, angle[: size // 2 + 1])
        k_squared = np.asarray(sum((self.scale * axis) ** 2 for axis in axes))
        k_squared[0, 0, 0] = np.inf
        spline = math.prod((2 + np.cos(axis)) / 3 for axis in axes)
        self.influence = long_range_transform(k_squared, gamma, kappa, alpha) * self.scale**3 / spline**2

    def add_forces(self, positions: Floats, forces: Floats) -> float:
        """Add the long-range forces, and return the energy."""
        charge = np.zeros((self.size,) * 3)
        nodes = np.empty((len(positions), 3, 4), np.uint32)
        weights, slopes = np.empty((2, len(positions), 3, 4))
        _spread(positions, self.scale, nodes, weights, slopes, charge)
        potential = fft.irfftn(fft.rfftn(charge) * self.influence, charge.shape)
        return _interpolate(potential, nodes, weights, slopes, forces)


@njit(cache=True, fastmath=True, error_model="numpy")
def _spread(
    positions: Floats, scale: float, nodes: Indices, weights: Floats, slopes: Floats, charge: Floats
) -> None:
    size = len(charge)
    for i in range(len(positions)):
        for axis in range(3):
            u = positions[i, axis] * scale
            floor = np.floor(u)
            t = u - floor
            s = 1 - t
            first = int(floor - size * np.floor((floor + 0.5) / size))
            for n in range(4):
                nodes[i, axis, n] = first + n - (size if first + n >= size else 0)
            weights[i, axis, 0], weights[i, axis, 3] = s**3 / 6, t**3 / 6
            weights[i, axis, 1], weights[i, axis, 2] = (
                2 / 3 - t * t * (1 - t / 2),
                2 / 3 - s * s * (1 - s / 2),
            )
            slopes[i, axis, 0], slopes[i, axis, 3] = -scale * s * s / 2, scale * t * t / 2
            slopes[i, axis, 1], slopes[i, axis, 2] = scale * t * (1.5 * t - 2), scale * s * (2 - 1.5 * s)
    for i in range(len(positions)):
        z0, z1, z2, z3 = nodes[i, 2, 0], nodes[i, 2, 1], nodes[i, 2, 2], nodes[i, 2, 3]
        w0, w1, w2, w3 = weights[i, 2, 0], weights[i, 2, 1], weights[i, 2, 2], weights[i, 2, 3]
        for a in range(4):
            for b in range(4):
                x, y, share = nodes[i, 0, a], nodes[i, 1, b], weights[i, 0, a] * weights[i, 1, b]
                charge[x, y, z0] += share * w0
                charge[x, y, z1] += share * w1
                charge[x, y, z2] += share * w2
                charge[x, y, z3] += share * w3


@njit(cache=True, fastmath=True, error_model="numpy")
def _interpolate(potential: Floats, nodes: Indices, weights: Floats, slopes: Floats, forces: Floats) -> float:
    energy = net_x = net_y = net_z = 0.0
    for i in range(len(forces)):
        fx = fy = fz = 0.0
        for a in range(4):
            for b in range(4):
                value = slope = 0.0
                for c in range(4):
                    node = potential[nodes[i, 0, a], nodes[i, 1, b], nodes[i, 2, c]]
                    value += node * weights[i, 2, c]
                    slope += node * slopes[i, 2, c]
                energy += weights[i, 0, a] * weights[i, 1, b] * value / 2
                fx -= slopes[i, 0, a] * weights[i, 1, b] * value
                fy -= weights[i, 0, a] * slopes[i, 1, b] * value
                fz -= weights[i, 0, a] * weights[i, 1, b] * slope
        forces[i, 0] += fx
        forces[i, 1] += fy
        forces[i, 2] += fz
        net_x, net_y, net_z = net_x + fx, net_y + fy, net_z + fz
    # The grid exerts a small net force. Taking it off does no work on a system at rest.
    for i in range(len(forces)):
        forces[i, 0] -= net_x / len(forces)
        forces[i, 1] -= net_y / len(forces)
        forces[i, 2] -= net_z / len(forces)
    return energy

"""The radial basis: a Gauss-Lobatto discrete variable representation of u = rX on (0, R].

The potential is diagonal in it and the Coulomb cusp costs nothing, so convergence is spectral. The nodes are
mapped by r = R (exp(bt) - 1) / (exp(b) - 1), so that a small atom in a large sphere needs few of them.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.polynomial.legendre import legval, legvander

from warmdense.arrays import Floats


@dataclass(frozen=True)
class Basis:
    """An orbital is a unit vector of u(r_i) sqrt(w_i), so its square is the charge at each node."""

    radius: float
    size: int
    stretch: float

    @cached_property
    def _mapped(self) -> tuple[Floats, Floats]:
        return stretched(_lobatto(self.size)[0], self.radius, self.stretch)

    @cached_property
    def r(self) -> Floats:
        return self._mapped[0][1:]

    @cached_property
    def weights(self) -> Floats:
        """Quadrature weights in r."""
        return (_lobatto(self.size)[1] * self._mapped[1])[1:]

    @cached_property
    def volumes(self) -> Floats:
        """The volume that each node stands for."""
        return 4 * np.pi * self.r**2 * self.weights

    @cached_property
    def _stiffness(self) -> Floats:
        _, weights, derivative, _ = _lobatto(self.size)
        return (derivative.T * (weights / self._mapped[1]) @ derivative)[1:, 1:]

    @cached_property
    def kinetic(self) -> Floats:
        """-1/2 d2/dr2, with the surface term that makes X'(R) = 0 the natural boundary condition."""
        matrix = self._stiffness / 2
        matrix[-1, -1] -= 0.5 / self.radius
        return matrix / np.sqrt(np.outer(self.weights, self.weights))

    @cached_property
    def coulomb(self) -> Floats:
        """The matrix that turns the nodes' charges into their Hartree potential."""
        return np.linalg.inv(self._stiffness) / np.outer(self.r, self.r)

    def derivative(self, values: Floats) -> Floats:
        """d/dr of a smooth function that is known on the nodes, along the last axis."""
        return values @ _lobatto(self.size)[3].T / self._mapped[1][1:]

    def interpolation(self, r: Floats) -> Floats:
        """The matrix that takes a smooth function from the nodes to these radii."""
        t = np.log1p(r / self.radius * np.expm1(self.stretch)) / self.stretch
        at_nodes, at_r = (legvander(2 * x - 1, self.size - 1) for x in (_lobatto(self.size)[0][1:], t))
        return np.linalg.solve(at_nodes.T, at_r.T).T


def stretched(t: Floats, radius: float, stretch: float | Floats) -> tuple[Floats, Floats]:
    """The map r(t) from [0, 1] to [0, R], and dr/dt."""
    scale = radius / np.expm1(stretch)
    return scale * np.expm1(stretch * t), scale * stretch * np.exp(stretch * t)


@lru_cache(maxsize=128)
def _lobatto(size: int) -> tuple[Floats, Floats, Floats, Floats]:
    """The size + 1 nodes and weights on [0, 1], and the differentiation matrices with and without node 0."""
    k = np.arange(1, size - 1)
    inner = np.linalg.eigvalsh(np.diag(np.sqrt(k * (k + 2) / ((2 * k + 1) * (2 * k + 3))), -1))
    x = np.concatenate([[-1.0], inner, [1.0]])
    legendre = legval(x, np.eye(size + 1)[size])
    t = (x + 1) / 2
    weights = 1 / (size * (size + 1) * legendre**2)
    return t, weights, _differentiation(t, 1 / legendre), _differentiation(t[1:], (t / legendre)[1:])


def _differentiation(nodes: Floats, barycentric: Floats) -> Floats:
    identity = np.eye(len(nodes))
    matrix = barycentric / barycentric[:, None] / (nodes[:, None] - nodes + identity) - identity
    return matrix - np.diag(matrix.sum(axis=1))

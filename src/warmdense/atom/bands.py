"""Band edges and the orbitals between them (Eqs. 1, 3 and 4 of Callow et al.).

One diagonalisation for each l gives the lower edges e_j, where X'(R) = 0. Every other solution follows from
it, as in R-matrix theory: with a_j the last component of eigenvector j, the orbital at energy e has the
coefficients a_j / (e_j - e), and X(R) = 0 where the sum of a_j^2 / (e_j - e) vanishes. A core band can be
narrower than the round-off of its energy, so energies inside a band are kept as offsets from an edge.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from warmdense.arrays import Floats, Ints
from warmdense.atom.basis import Basis

# A state whose density decays by more than exp(-26) on its way out does not feel the edge. The little that
# the basis leaves there is noise, which a deep level's energy would magnify in the pressure.
_SEALED = 26.0


@dataclass(frozen=True)
class Channels:
    """The angular momenta that are solved, how many electrons a band of each holds, and its first node."""

    l: Floats
    capacity: Floats
    first_node: Ints


@dataclass(frozen=True)
class Bands:
    """All bands that start below a ceiling, channel by channel."""

    basis: Basis
    channels: Channels
    channel: Ints
    index: Ints
    lower: Floats
    width: Floats
    _gap_above: Floats
    _energies: Floats
    _vectors: Floats

    @property
    def l(self) -> Floats:  # noqa: E743
        return self.channels.l[self.channel]

    @property
    def capacity(self) -> Floats:
        return self.channels.capacity[self.channel]

    def spans(self, boundary: str) -> tuple[Floats, Floats]:
        """Lower edges and widths. Dirichlet's and Neumann's conditions keep one edge, as a level."""
        if boundary == "bands":
            return self.lower, self.width
        return self.lower + (boundary == "dirichlet") * self.width, np.zeros_like(self.width)

    def orbitals(self, positions: Floats) -> tuple[Floats, Floats, Floats]:
        """The orbitals at these positions in each band (0 is its lower edge, 1 its upper), X(R) and X'(R)."""
        vectors, value, source = _orbitals(
            self._energies,
            self._vectors,
            self.channels.first_node,
            self.channel,
            self.index,
            self.width,
            self._gap_above,
            positions,
        )
        radius, root = self.basis.radius, np.sqrt(self.basis.weights[-1])
        return vectors, value / (root * radius), source * (2 * root / radius)


def solve_bands(basis: Basis, channels: Channels, potential: Floats, ceiling: float) -> Bands:
    energies, vectors = _diagonalise(basis.kinetic, basis.r, potential, channels.l, channels.first_node)
    channel, index = np.nonzero(energies[:, 1:] < np.inf)
    below = energies[channel, index] < ceiling
    channel, index = channel[below], index[below]
    width, gap_above = _upper_edges(
        energies, vectors, channels.first_node, channel, index, basis.r, basis.weights, potential, channels.l
    )
    return Bands(
        basis, channels, channel, index, energies[channel, index], width, gap_above, energies, vectors
    )


@njit(cache=True)
def _diagonalise(
    kinetic: Floats, r: Floats, potential: Floats, l: Floats, first: Ints
) -> tuple[Floats, Floats]:
    """Energies [channel, j], padded with infinity, and eigenvectors [channel, j, node], padded with zero."""
    size = len(r)
    energies = np.full((len(l), size), np.inf)
    vectors = np.zeros((len(l), size, size))
    for c in range(len(l)):
        start = first[c]
        hamiltonian = kinetic[start:, start:].copy()
        for i in range(start, size):
            hamiltonian[i - start, i - start] += potential[i] + l[c] * (l[c] + 1) / (2 * r[i] ** 2)
        values, columns = np.linalg.eigh(hamiltonian)
        for j in range(size - start):
            energies[c, j] = values[j]
            for i in range(start, size):
                vectors[c, j, i] = columns[i - start, j]
            if abs(vectors[c, j, -1]) < 1e-60:
                vectors[c, j, -1] = 1e-60
    return energies, vectors


@njit(cache=True)
def _upper_edges(
    energies: Floats,
    vectors: Floats,
    first: Ints,
    channel: Ints,
    index: Ints,
    r: Floats,
    weights: Floats,
    potential: Floats,
    l: Floats,
) -> tuple[Floats, Floats]:
    """Each band's width, and the gap between it and the next band. A sealed state has no width."""
    width, gap_above = np.zeros(len(channel)), np.zeros(len(channel))
    squares = np.empty(len(r))
    for b in range(len(channel)):
        c, j = channel[b], index[b]
        count = len(r) - first[c]
        if j == 0:
            for k in range(count):
                squares[k] = vectors[c, k, -1] ** 2
        decay = 0.0
        for i in range(len(r) - 1, -1, -1):
            barrier = potential[i] + l[c] * (l[c] + 1) / (2 * r[i] ** 2) - energies[c, j]
            if barrier <= 0:
                break
            decay += 2 * np.sqrt(2 * barrier) * weights[i]
        if decay < _SEALED or energies[c, j] > potential[-1]:
            width[b], gap_above[b] = _secular_root(energies[c, :count], squares[:count], j)
    return width, gap_above


@njit(cache=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def _secular_root(poles: Floats, residues: Floats, j: int) -> tuple[float, float]:
    """The distances from poles j and j + 1 to the zero between them, each to full relative precision.

    Each step keeps those two poles, matches the value and slope of the sums on either side, and solves the
    quadratic (the "middle way" of R.-C. Li's secular solver).
    """
    span = poles[j + 1] - poles[j]
    left = right = span / 2
    for _ in range(100):
        constant = weight_left = weight_right = 0.0
        for k in range(j + 1):
            beyond = poles[j] - poles[k]
            term = residues[k] / (beyond + left) ** 2
            weight_left += term
            constant -= term * beyond
        for k in range(j + 1, len(poles)):
            beyond = poles[k] - poles[j + 1]
            term = residues[k] / (beyond + right) ** 2
            weight_right += term
            constant += term * beyond
        weight_left *= left**2
        weight_right *= right**2
        new_left = _between(constant, weight_left, weight_right, span)
        new_right = _between(-constant, weight_right, weight_left, span)
        done = abs(new_left - left) < 1e-7 * new_left and abs(new_right - right) < 1e-7 * new_right
        left, right = new_left, new_right
        if done:
            break
    return left, right


@njit(cache=True, error_model="numpy")
def _between(constant: float, near: float, far: float, span: float) -> float:
    """The root in (0, span) of constant - near / x + far / (span - x), without cancellation."""
    linear = constant * span + near + far
    root = np.sqrt((constant * span - near + far) ** 2 + 4 * near * far)
    return 2 * near * span / (linear + root) if linear > 0 else (linear - root) / (2 * constant)


@njit(cache=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def _orbitals(
    energies: Floats,
    vectors: Floats,
    first: Ints,
    channel: Ints,
    index: Ints,
    width: Floats,
    gap_above: Floats,
    positions: Floats,
) -> tuple[Floats, Floats, Floats]:
    """Unit vectors [band, position, node], their last components, and the source (H - e) u at the edge."""
    size, per_band = vectors.shape[2], len(positions)
    orbitals = np.empty((len(channel) * per_band, size))
    coefficients = np.zeros((len(channel) * per_band, size))
    value, source = np.zeros((len(channel), per_band)), np.zeros((len(channel), per_band))
    edge = np.empty(size)
    for b in range(len(channel)):
        c, j = channel[b], index[b]
        count, poles = size - first[c], energies[c]
        if j == 0:
            for k in range(count):
                edge[k] = vectors[c, k, -1]
        for q in range(per_band):
            row = coefficients[b * per_band + q]
            left, right = positions[q] * width[b], (1 - positions[q]) * width[b] + gap_above[b]
            if left == 0:
                row[j] = 1.0
                value[b, q] = edge[j] if width[b] > 0 else 0.0
                continue
            for k in range(j + 1):
                row[k] = edge[k] / (poles[k] - poles[j] - left)
            for k in range(j + 1, count):
                row[k] = edge[k] / (poles[k] - poles[j + 1] + right)
            norm = last = 0.0
            for k in range(count):
                norm += row[k] ** 2
                last += row[k] * edge[k]
            scale = 1 / np.sqrt(norm)
            for k in range(count):
                row[k] *= scale
            value[b, q], source[b, q] = last * scale if positions[q] < 1 else 0.0, scale
        if b + 1 == len(channel) or channel[b + 1] != c:
            start, stop = (b - j) * per_band, (b + 1) * per_band
            np.dot(coefficients[start:stop], vectors[c], orbitals[start:stop])
    return orbitals.reshape(len(channel), per_band, size), value, source

"""Verlet neighbour lists in a periodic cube, built from cells so that the cost is linear in the ions."""

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from warmdense.arrays import Floats, Ints
from warmdense.materials import sphere_volume

Indices = NDArray[np.uint32]  # unsigned, so that Numba emits no test for negative indices


class Neighbours(NamedTuple):
    """Each pair once: ion `owners[n]` with each of `partners[starts[n] : starts[n + 1]]`."""

    owners: Indices
    starts: Indices
    partners: Indices


def find_neighbours(positions: Floats, box: float, radius: float) -> Neighbours:
    """All pairs closer than `radius`, which is at most half the box. Positions need not be wrapped."""
    count = len(positions)
    cells = int(2 * box / radius)
    wrapped = positions - box * np.floor(positions / box)
    index = np.clip((wrapped * (cells / box)).astype(np.int64), 0, cells - 1)
    cell = (index[:, 0] * cells + index[:, 1]) * cells + index[:, 2]
    owners = np.argsort(cell.astype(np.min_scalar_type(cells**3)), kind="stable").astype(np.uint32)
    first = np.concatenate(([0], np.cumsum(np.bincount(cell, minlength=cells**3))))
    x, y, z = np.ascontiguousarray(wrapped.take(owners, axis=0).T)
    starts = np.zeros(count + 1, np.uint32)
    room = int(count * (3 + 0.7 * count * sphere_volume(radius / box)))
    while not _search(x, y, z, owners, first, cells, box, radius, starts, found := np.empty(room, np.uint32)):
        room *= 2
    return Neighbours(owners, starts, found[: starts[-1]])


@njit(cache=True, fastmath=True, error_model="numpy")
def _search(
    x: Floats,
    y: Floats,
    z: Floats,
    owners: Indices,
    first: Ints,
    cells: int,
    box: float,
    radius: float,
    starts: Indices,
    found: Indices,
) -> bool:
    """Fill `starts` and `found`; false if `found` is too short.

    Cells are half a radius wide and sorted with z fastest, so five cells in a column are one run in memory.
    Thirteen columns make the half shell.
    """
    runs = np.empty((39, 2), np.uint64)
    shifts = np.empty((39, 3))
    total = np.uint64(0)
    for cell in range(cells**3):
        cx, cy, cz = cell // cells**2, cell // cells % cells, cell % cells
        used = 0
        for column in range(12, 25):
            nx, ny = cx + column // 5 - 2, cy + column % 5 - 2
            wrap_x, wrap_y = int(nx >= cells), int(ny >= cells) - int(ny < 0)
            base = ((nx - wrap_x * cells) * cells + ny - wrap_y * cells) * cells
            bottom = cz if column == 12 else cz - 2
            for wrap_z in range(-1, 2):
                low, high = max(bottom - wrap_z * cells, 0), min(cz + 3 - wrap_z * cells, cells)
                if low < high:
                    runs[used, 0], runs[used, 1] = first[base + low], first[base + high]
                    shifts[used, 0], shifts[used, 1] = wrap_x * box, wrap_y * box
                    shifts[used, 2] = wrap_z * box
                    used += 1
        for i in range(first[cell], first[cell + 1]):
            if total + len(x) > len(found):
                return False
            runs[0, 0] = i + 1  # in its own cell an ion takes only the later ones
            for run in range(used):
                xi, yi, zi = x[i] - shifts[run, 0], y[i] - shifts[run, 1], z[i] - shifts[run, 2]
                for j in range(runs[run, 0], runs[run, 1]):
                    found[total] = owners[j]  # kept only if the count moves on: no branch to mispredict
                    total += np.uint64((x[j] - xi) ** 2 + (y[j] - yi) ** 2 + (z[j] - zi) ** 2 < radius**2)
            starts[i + 1] = total
    return True


@njit(cache=True, fastmath=True, error_model="numpy")
def reach(positions: Floats, origins: Floats) -> float:
    """The most that any pair can have closed in since `origins`: the two largest displacements."""
    largest = second = 0.0
    for i in range(len(positions)):
        moved = 0.0
        for axis in range(3):
            moved += (positions[i, axis] - origins[i, axis]) ** 2
        if moved > second:
            largest, second = max(largest, moved), min(largest, moved)
    return math.sqrt(largest) + math.sqrt(second)

"""The search for forms: best first, at every number of parameters side by side.

Each round takes the best unvisited form of each size and fits its neighbours. The work is counted in rounds
and not by a clock, so that a seed always gives the same result.
"""

import heapq
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from warmdense.arrays import Floats
from warmdense.pair.moves import Forms, jacobian, random_forms, shifts, trades, well_formed
from warmdense.pair.projection import fit_forms
from warmdense.pair.terms import G0, POWER, TERMS

_MOST_POINTS = 96
_STARTS = 6000
_TRADES = 32
_TRIES = 2  # a form's first start may lead to a poor local minimum
_UNSAFE_PENALTY = 9.0  # an unsafe form is never returned, but may lead to a safe one
_KEPT = 300
_EFFORT = {False: (25, 1e-3), True: (200, 1e-9)}  # the steps and tolerance of a loose fit, and a tight one

# The values of x at which the search screens a curve's shape. `safety.py` has the last word.
_PROBE = np.r_[1e-7, 1e-5, 1e-3, 0.01, 0.03, np.linspace(0.06, 1, 17), np.geomspace(1.3, 12, 8), 50, 1e4]
_PROBE_TABLES = (_PROBE ** POWER[:, None], _PROBE**-6)

# A rank (lower is better), and a form and its coefficients packed as bytes: a search holds some 300,000.
_Entry = tuple[float, bytes, bytes]


class ReducedPoints:
    """Points as x = r / r_m and v = V / eps, each with the scale that its error is divided by."""

    def __init__(self, x: Floats, v: Floats, scale: Floats) -> None:
        self.tables = (x ** POWER[:, None], x**-6 / scale, v / scale)
        self.free = np.zeros((0, len(x)))  # orthonormal changes of the weighted energies that cost nothing

    def fit(self, forms: Forms, starts: Floats, tight: bool = False) -> tuple[Floats, NDArray[np.bool_]]:
        """Refine `starts` in place. Returns the sums of squares, and which curves have a safe shape."""
        return fit_forms(TERMS, forms, starts, *self.tables, *_PROBE_TABLES, *_EFFORT[tight])


class ShiftedPoints(ReducedPoints):
    """Points whose zero is unknown. Each form is fitted with a constant, which is x^6 in g0."""

    def __init__(self, x: Floats, v: Floats, scale: Floats) -> None:
        super().__init__(x, v, scale)
        self._constant = 1 / scale
        self.free = self._constant[None] / np.linalg.norm(self._constant)
        self._terms = np.vstack([(G0, 6, 0), TERMS])
        self._tables = (np.vstack([x**6, self.tables[0]]), *self.tables[1:])
        # The shape is judged without the constant.
        self._probe = (np.vstack([np.zeros_like(_PROBE), _PROBE_TABLES[0]]), _PROBE_TABLES[1])

    def fit(self, forms: Forms, starts: Floats, tight: bool = False) -> tuple[Floats, NDArray[np.bool_]]:
        forms, longer = np.insert(forms, 0, True, axis=1), np.insert(starts, 0, 0.0, axis=1)
        result = fit_forms(self._terms, forms, longer, *self._tables, *self._probe, *_EFFORT[tight])
        starts[:] = longer[:, 1:]
        return result

    def leverage(self, coefficients: Floats) -> float:
        """The constant's standard error for a unit error in each weighted energy."""
        columns = jacobian(coefficients, *self.tables[:2])[coefficients != 0].T
        return 1 / float(
            np.linalg.norm(self._constant - columns @ np.linalg.lstsq(columns, self._constant)[0])
        )


def sampled(values: NDArray[Any], most: int = _MOST_POINTS) -> NDArray[Any]:
    """At most so many along the last axis, evenly spread."""
    count = values.shape[-1]
    return values[..., np.linspace(0, count - 1, min(count, most)).round().astype(int)]


def search(
    points: ReducedPoints, largest: int, rounds: int, seed: int, progress: bool = False
) -> dict[int, Floats]:
    """For each size up to `largest`, the best forms of a safe shape, as rows of coefficients."""
    # Forms one size too large are searched as well: dropping a term from one often lands in a new valley.
    archive = _Archive(points, largest + 1)
    archive.consider(*random_forms(_STARTS, np.random.default_rng(seed)))
    with np.errstate(all="ignore"):
        for _ in trange(
            rounds, desc="forms", unit=" rounds", leave=False, disable=None if progress else True
        ):
            batch = []
            for queue in filter(None, archive.unvisited.values()):
                form, coefficients = _unpack(heapq.heappop(queue))
                batch.append(shifts(form, coefficients))
                with suppress(np.linalg.LinAlgError):  # a form with a redundant term has no Gauss-Newton step
                    batch.append(trades(form, coefficients, *points.tables, points.free, _TRADES))
            if batch:
                archive.consider(*map(np.concatenate, zip(*batch, strict=True)))
    return {
        size: np.array([_unpack(entry)[1] for entry in heapq.nsmallest(_KEPT, entries.values())])
        for size, entries in archive.safe.items()
        if entries and size <= largest
    }


class _Archive:
    def __init__(self, points: ReducedPoints, largest: int) -> None:
        self.points, self.largest = points, largest
        self.unvisited: dict[int, list[_Entry]] = {size: [] for size in range(2, largest + 1)}
        self.safe: dict[int, dict[bytes, _Entry]] = {size: {} for size in self.unvisited}
        self.tries: dict[bytes, int] = {}
        self.ranks: dict[bytes, float] = {}

    def consider(self, forms: Forms, starts: Floats) -> None:
        """Fit the forms that have not had their tries, and file those that are new or clearly better."""
        sizes, packed = forms.sum(axis=1), np.packbits(forms, axis=1)
        keys = packed.view(f"V{packed.shape[1]}").ravel().tolist()
        allowed = np.flatnonzero(well_formed(forms) & (sizes >= 2) & (sizes <= self.largest)).tolist()
        rows = [row for row in allowed if self.tries.get(keys[row], 0) < _TRIES]
        forms, starts = forms[rows], starts[rows]
        squares, shaped = self.points.fit(forms, starts)
        ranks = np.where(shaped, squares, _UNSAFE_PENALTY * squares).tolist()
        values, end = starts[forms].tobytes(), 0
        for row, size, rank, safe in zip(rows, sizes[rows].tolist(), ranks, shaped.tolist(), strict=True):
            key, end = keys[row], end + 8 * size
            self.tries[key] = self.tries.get(key, 0) + 1
            if rank < 0.9 * self.ranks.get(key, np.inf):
                self.ranks[key] = rank
                entry = (rank, key, values[end - 8 * size : end])
                heapq.heappush(self.unvisited[size], entry)
                if safe:
                    self.safe[size][key] = entry


def _unpack(entry: _Entry) -> tuple[Forms, Floats]:
    form = np.unpackbits(np.frombuffer(entry[1], np.uint8), count=len(TERMS)).view(bool)
    coefficients = np.zeros(len(TERMS))
    coefficients[form] = np.frombuffer(entry[2])
    return form, coefficients

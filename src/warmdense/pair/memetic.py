"""The memetic search for a continued fraction of Moscato, Sun & Haque, doi:10.1016/j.eswa.2021.115018.

Thirteen agents form a ternary tree. Each has a *pocket*, its best model, and a *current* model that it works
on. A model is an array with the rows g0, h0, g1, ..., a column for each variable and a last one for the
constant. A variable is switched off in a term where its coefficient is zero.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats
from warmdense.pair.simplex import mean_square, nelder_mead

_AGENTS, _LEADERS = 13, 4
_PATIENCE = 5
_SAMPLE_ABOVE_ROWS, _SAMPLE_SHARE = 200, 0.2
_SET_OPERATIONS = (np.logical_or, np.logical_and, np.logical_xor)


class Scored(NamedTuple):
    score: float
    model: Floats


@dataclass
class MemeticSearch:
    """`features` has a row for each variable and a last row of ones."""

    features: Floats
    y: Floats
    weight: Floats
    depth: int
    penalty: float
    mutation_rate: float
    local_runs: int
    local_iterations: int
    random: np.random.Generator

    def run(self, generations: int) -> Floats:
        pockets, currents = ([self._random_model() for _ in range(_AGENTS)] for _ in range(2))
        _restore_order(pockets, currents)
        best, idle = pockets[0], 0
        for _ in range(generations):
            for agent in np.flatnonzero(self.random.random(_AGENTS) < self.mutation_rate):
                currents[agent] = self._improve(self._mutate(currents[agent], pockets[agent]))
            _restore_order(pockets, currents)  # or recombination would overwrite a good mutant
            for leader in range(_LEADERS):
                s1, s2, s3 = _supporters(leader)
                for first, second in ((leader, s1), (s3, leader), (s1, s2), (s2, s3)):
                    currents[first] = self._recombine(pockets[first].model, pockets[second].model)
            currents = [self._improve(current) for current in currents]
            _restore_order(pockets, currents)
            best, idle = (pockets[0], 0) if pockets[0].score < best.score else (best, idle + 1)
            if idle == _PATIENCE:
                pockets[0], idle = self._random_model(), 0
                _restore_order(pockets, currents)
        return best.model

    def _scored(self, model: Floats) -> Scored:
        """MSE (1 + penalty x the number of variables in use)."""
        error = mean_square(model, self.features, self.y, self.weight, np.empty((2, len(self.y))))
        return Scored(error * (1 + self.penalty * np.count_nonzero(_in_use(model))), model)

    def _random_model(self) -> Scored:
        model = self.random.uniform(-3, 3, (2 * self.depth + 1, len(self.features)))
        model[:, :-1] *= self.random.random(len(self.features) - 1) < 0.5
        return self._scored(model)

    def _mutate(self, current: Scored, pocket: Scored) -> Scored:
        """Flip a variable: in every term if the model is near its pocket or far worse, else in one."""
        model, variable = current.model.copy(), self.random.integers(len(self.features) - 1)
        column = model[:, variable]
        if 1.2 * pocket.score <= current.score <= 2 * pocket.score:
            column = column[self.random.integers(len(model)) :][:1]
        column[:] = 0 if column.any() else self.random.uniform(-3, 3, len(column))
        return self._scored(model)

    def _recombine(self, a: Floats, b: Floats) -> Scored:
        blend = a + self.random.uniform(-1 / 3, 4 / 3, a.shape) * (b - a)
        child = np.where((a != 0) & (b != 0), blend, a + b)
        child[:, :-1] *= _SET_OPERATIONS[self.random.integers(3)](_in_use(a), _in_use(b))
        return self._scored(child)

    def _improve(self, start: Scored) -> Scored:
        """Nelder-Mead on the non-zero coefficients. Among many rows, each run sees a random fifth."""
        best, free = start, np.flatnonzero(start.model)
        for _ in range(self.local_runs):
            data = (self.features, self.y, self.weight)
            if len(self.y) > _SAMPLE_ABOVE_ROWS:
                rows = self.random.choice(len(self.y), int(_SAMPLE_SHARE * len(self.y)), replace=False)
                data = (self.features.take(rows, axis=1), self.y[rows], self.weight[rows])
            model = best.model.copy()
            steps = self.random.normal(size=len(free)) * 10 ** self.random.uniform(-1.5, 0.3)
            nelder_mead(model, free, steps, *data, self.local_iterations)
            best = min(best, self._scored(model), key=lambda scored: scored.score)
        return best


def _in_use(model: Floats) -> NDArray[np.bool_]:
    return np.count_nonzero(model[:, :-1], axis=0) > 0


def _supporters(leader: int) -> range:
    return range(3 * leader + 1, 3 * leader + 4)


def _restore_order(pockets: list[Scored], currents: list[Scored]) -> None:
    """Each pocket is at least as good as its current model, and better pockets move up to the root."""
    for agent in range(_AGENTS):
        if currents[agent].score < pockets[agent].score:
            pockets[agent], currents[agent] = currents[agent], pockets[agent]
    for leader in (3, 2, 1, 0, 1, 2, 3):
        top = min(leader, *_supporters(leader), key=lambda agent: pockets[agent].score)
        pockets[leader], pockets[top] = pockets[top], pockets[leader]

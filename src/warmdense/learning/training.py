"""Training one ReLU network: Glorot-uniform weights, shuffled mini-batches, mean absolute error, Adam."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from warmdense.arrays import Floats
from warmdense.learning import kernel
from warmdense.learning.network import Layers

_ALIGNMENT = 16  # float32 numbers in a cache line


class Trainer:
    """A network with `hidden` units a layer and its optimiser, laid out in the kernel's flat array."""

    def __init__(
        self,
        inputs: Floats,
        targets: Floats,
        hidden: Sequence[int],
        batch: int,
        learning_rate: float,
        random: np.random.Generator,
    ) -> None:
        self._batch, self._rate = min(batch, len(targets)), float(learning_rate)
        self._targets = targets.astype(np.float32)
        self._size = 0
        units = [inputs.shape[1], *hidden]
        widths = [_round_up(count, kernel.LANES) for count in units]
        rows = _round_up(self._batch, kernel.TILE_ROWS)

        layout = self._layout = np.zeros((len(units), 6), dtype=np.int64)
        layout[:, kernel.UNITS], layout[:, kernel.WIDTH] = units, widths
        layout[:, kernel.STRIDE] = layout[:, kernel.WIDTH] + kernel.LANES
        for layer, below in zip(layout[1:], units, strict=False):
            height = _round_up(below + 1, kernel.TILE_ROWS)
            layer[kernel.WEIGHTS] = self._reserve(height * layer[kernel.WIDTH])
        output = self._reserve(kernel.LANES + widths[-1]) + kernel.LANES
        gradient = self._reserve(3 * self._size)
        for layer in layout:
            layer[kernel.VALUES] = self._reserve((rows + 1) * layer[kernel.STRIDE]) + kernel.LANES
            layer[kernel.ERRORS] = self._reserve(rows * layer[kernel.WIDTH])
        self._places = (output, gradient, self._reserve(rows), self._reserve(max(widths) ** 2))
        self._samples = self._reserve(len(targets) * widths[0])

        memory = np.zeros(self._size + _ALIGNMENT, dtype=np.float32)
        self._memory = memory[-(memory.ctypes.data // 4) % _ALIGNMENT :]
        self._matrix(self._samples, len(targets), widths[0])[:, : units[0]] = inputs
        for layer in layout:
            self._matrix(layer[kernel.VALUES] - 1, rows, layer[kernel.STRIDE])[:, 0] = 1
        for weights, _ in self._views():
            limit = np.sqrt(6 / sum(weights.shape))
            weights[:] = random.uniform(-limit, limit, weights.shape)
        self.order = random.permutation(len(targets))
        self._counters = np.array([0, random.integers(2**63)], dtype=np.uint64)

    def run(self, epochs: int) -> Layers:
        """Train for `epochs` more, the first of them through the samples in `order`; return the network."""
        kernel.run_epochs(
            self._memory,
            self._layout,
            self._places,
            self._samples,
            self._targets,
            self.order,
            self._counters,
            epochs,
            self._batch,
            self._rate,
        )
        return [(weights.astype(float), bias.astype(float)) for weights, bias in self._views()]

    def _views(self) -> list[tuple[np.ndarray, np.ndarray]]:
        blocks = []
        for below, layer in pairwise(self._layout):
            padded = self._matrix(layer[kernel.WEIGHTS], below[kernel.UNITS] + 1, layer[kernel.WIDTH])
            blocks.append(padded[:, : layer[kernel.UNITS]])
        blocks.append(self._matrix(self._places[0] - 1, self._layout[-1, kernel.UNITS] + 1, 1))
        return [(block[1:], block[0]) for block in blocks]

    def _reserve(self, count: int) -> int:
        start = self._size
        self._size += _round_up(int(count), _ALIGNMENT)
        return start

    def _matrix(self, start: int, rows: int, stride: int) -> np.ndarray:
        return self._memory[start : start + rows * stride].reshape(rows, stride)


def _round_up(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple

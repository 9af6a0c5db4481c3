"""Training as Callow et al. do: ReLU units, Glorot's weights, shuffled batches, mean absolute error, Adam.

Compiling a shape costs about as much as training it, so every size is padded to one of a few. Padding changes
nothing that is learned. A padded unit or feature has zero weights on both sides, so it gets no gradient and
stays at zero; a padded place in a batch holds a blank row, which the loss does not count.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from warmdense.arrays import Floats
from warmdense.errors import ConvergenceError
from warmdense.learning.network import Layers, glorot_layers
from warmdense.learning.training import Perceptron, Trainer, Tree, as_layers, as_variables

_ADAM = optax.adam(1.0, eps=1e-7)  # Keras's defaults, which the paper keeps; the trainer applies the rate

# Features, units and batches are padded to multiples of these. A short run is mostly compiling, so it takes
# the coarse ones, at which all the paper's networks of one depth have one shape.
_FINE, _COARSE = (8, 16, 8), (16, 80, 64)
_SHORT_RUN = 50_000  # steps, of all the networks together

_ROWS_AT_A_TIME = 500_000  # shuffled ahead of the trainer, which bounds the memory for any table


@dataclass(frozen=True)
class Schedule:
    """The size of a network and of its training.

    At a constant learning rate the weights never settle. They are averaged over the last
    `averaged_fraction` of the epochs; the paper takes the last epoch's.
    """

    hidden: Sequence[int]
    epochs: int
    batch: int
    learning_rate: float
    averaged_fraction: float = 0.0


def fit_layers(
    tables: Sequence[tuple[Floats, Floats]], recipe: Schedule, random: np.random.Generator
) -> list[Layers]:
    """A network for each table of (inputs, targets). The tables are of about one length, as folds are."""
    length, features = max(inputs.shape for inputs, _ in tables)
    batch = min(recipe.batch, length)
    steps = len(tables) * recipe.epochs * length / batch
    per_feature, per_unit, per_batch = _COARSE if steps < _SHORT_RUN else _FINE
    widths = [features, *recipe.hidden, 1]
    padded = [_round_up(features, per_feature), *(_round_up(units, per_unit) for units in recipe.hidden), 1]
    height = max(256, 2 ** length.bit_length())  # of each table, with at least one blank row

    starts = [as_variables(_resized(glorot_layers(widths, random), padded)) for _ in tables]
    columns = [
        (_fitted(x, (height, padded[0])), _fitted(y, (height,)), np.arange(height) < len(y))
        for x, y in tables
    ]
    data = tuple(np.concatenate(column, dtype=np.float32) for column in zip(*columns, strict=True))
    trainer = Trainer(_mean_absolute_error, _ADAM, starts, data, recipe.learning_rate)
    batches = partial(shuffled_batches, length, batch, _round_up(batch, per_batch), random)
    first_rows = height * np.arange(len(tables), dtype=np.int32)[:, None, None]

    def after(epochs: int) -> Tree:
        stride = max(1, _ROWS_AT_A_TIME // length)
        for done in range(0, epochs, stride):
            trainer.run(first_rows + batches(min(stride, epochs - done)))
        return trainer.parameters

    tail = max(1, round(recipe.averaged_fraction * recipe.epochs))
    history = [after(recipe.epochs - tail + 1), *(after(1) for _ in range(tail - 1))]
    stack = as_layers(jax.tree.map(lambda *each: np.mean(each, axis=0), *history))
    if not all(np.isfinite(weights).all() for weights, _ in stack):
        raise ConvergenceError(f"training diverged at the learning rate {recipe.learning_rate:.3g}")
    return [_resized([(w[n], b[n]) for w, b in stack], widths) for n in range(len(tables))]


def shuffled_batches(
    length: int, batch: int, places: int, random: np.random.Generator, epochs: int
) -> NDArray[np.int32]:
    """Row numbers (steps x places). Each epoch visits every row once, and its last batch may be short.

    The places beyond a batch hold `length`, the first blank row.
    """
    order = np.full((epochs, _round_up(length, batch)), length)
    order[:, :length] = random.permuted(np.tile(np.arange(length), (epochs, 1)), axis=1)
    rows = np.full((order.size // batch, places), length, np.int32)
    rows[:, :batch] = order.reshape(-1, batch)
    return rows


def _mean_absolute_error(variables: Tree, batch: Tree) -> jax.Array:
    inputs, targets, counted = batch
    network = Perceptron([len(bias) for _, bias in as_layers(variables)], "relu")
    predicted: Tree = network.apply(variables, inputs)
    return jnp.sum(counted * jnp.abs(predicted[:, 0] - targets)) / jnp.maximum(counted.sum(), 1)


def _resized(layers: Layers, widths: Sequence[int]) -> Layers:
    sizes = zip(layers, widths[:-1], widths[1:], strict=True)
    return [(_fitted(w, (inputs, units)), _fitted(b, (units,))) for (w, b), inputs, units in sizes]


def _fitted(values: Floats, shape: tuple[int, ...]) -> Floats:
    """`values` cut, or padded with zeros, to `shape`."""
    common = tuple(slice(min(sizes)) for sizes in zip(values.shape, shape, strict=True))
    fitted = np.zeros(shape)
    fitted[common] = values[common]
    return fitted


def _round_up(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple

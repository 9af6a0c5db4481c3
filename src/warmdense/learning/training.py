"""The one Flax network, and the one trainer: any loss, any Optax optimiser, a stack of networks at once.

Two tanh networks learn sin(x) and its slope, each from its own half of the rows:

>>> import optax
>>> from warmdense.learning.network import forward, glorot_layers
>>> network = Perceptron((16, 1), "tanh")
>>> def loss(variables, batch):  # of one network
...     x, y, slope = batch
...     value, derivative = jax.jvp(lambda x: network.apply(variables, x), (x,), (jnp.ones_like(x),))
...     return jnp.mean((value - y) ** 2 + (derivative - slope) ** 2)
>>> random = np.random.default_rng(0)
>>> x = np.linspace(-2, 2, 100)[:, None]
>>> start = [as_variables(glorot_layers((1, 16, 1), random)) for _ in range(2)]
>>> trainer = Trainer(loss, optax.adam(0.01), start, data=(x, np.sin(x), np.cos(x)))
>>> trainer.run(np.stack([random.choice(np.arange(half, 100, 2), (2000, 16)) for half in (0, 1)]))
>>> predicted = forward(as_layers(trainer.parameters), x, "tanh")
>>> predicted.shape, bool(abs(predicted - np.sin(x)).max() < 0.05)
((2, 100, 1), True)
"""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax

from warmdense.learning.network import Activation, Layers

# Arrays nested in tuples, lists and dicts, as JAX takes them.
Tree = Any
Loss = Callable[[Tree, Tree], jax.Array]

_STEPS_A_CALL = 2048  # the compiled loop always gets this many batches, so that one program runs any number

# These matrices are too small to share among threads, and a result must not depend on the number of cores.
_XLA_OPTIONS = {"xla_cpu_multi_thread_eigen": False, "xla_cpu_prefer_vector_width": 512}


class Perceptron(nn.Module):
    """Dense layers of these `widths`, the last of them linear. `network.forward` is the same in NumPy."""

    widths: Sequence[int]
    activation: Activation

    @nn.compact
    def __call__(self, values: jax.Array) -> jax.Array:
        for units in self.widths[:-1]:
            values = getattr(nn, self.activation)(nn.Dense(units)(values))
        return nn.Dense(self.widths[-1])(values)


def as_variables(layers: Layers) -> Tree:
    """What `Perceptron.apply` takes."""
    return {"params": {f"Dense_{n}": {"kernel": w, "bias": b} for n, (w, b) in enumerate(layers)}}


def as_layers(variables: Tree) -> Layers:
    """What `network.forward` takes, from the variables of a `Perceptron` or of a stack of them."""
    dense = variables["params"]
    return [(dense[f"Dense_{n}"]["kernel"], dense[f"Dense_{n}"]["bias"]) for n in range(len(dense))]


class Trainer:
    """Networks of one shape, such as an ensemble's members or a table's folds, trained side by side.

    `loss(parameters, batch)` is one network's loss. `starts` has each network's parameters, as any tree.
    `data` is a tree of arrays whose first axis is the rows, and a batch is that tree cut to some of them.
    Each network has an optimiser state of its own, and the arithmetic is in single precision.

    Compiling takes a second or more. It is done again only for new shapes or for another `loss` or
    `optimiser` object, and not for another `rate`, which multiplies the optimiser's updates.
    """

    def __init__(
        self,
        loss: Loss,
        optimiser: optax.GradientTransformation,
        starts: Sequence[Tree],
        data: Tree,
        rate: float = 1.0,
    ) -> None:
        self._loss, self._optimiser, self._rate, self._data = loss, optimiser, rate, jax.device_put(data)
        parameters = jax.tree.map(lambda *each: np.array(each, np.float32), *starts)
        self._state = parameters, _first_moments(optimiser, parameters)

    def run(self, rows: Tree) -> None:
        """Go on for some steps, on the batches whose row numbers are `rows` (networks x steps x batch).

        A row that a network is never given is held out from it, and to weight rows, draw them unevenly.
        If the data are several tables, such as `(labelled, unlabelled)`, give an array for each in the same
        nesting. Their batches may differ in size.
        """
        steps = jax.tree.leaves(rows)[0].shape[1]
        for first in range(0, steps, _STEPS_A_CALL):
            block = jax.tree.map(partial(_block, first), rows)
            arrays = self._data, self._state, block
            advance = _compiled(self._loss, self._optimiser, tuple(map(np.shape, jax.tree.leaves(arrays))))
            self._state = advance(self._rate, *arrays, min(_STEPS_A_CALL, steps - first))

    @property
    def parameters(self) -> Tree:
        """The parameters so far, in NumPy's double precision, each with a leading axis of networks."""
        return jax.tree.map(lambda values: np.asarray(values, float), self._state[0])


def dedicate_process(compiled: str | Path | None = None) -> None:
    """Set JAX up for a process that only trains, such as a workflow job. Call it before JAX does any work.

    XLA gets one thread, as passing these small steps between threads adds half to their CPU time. Compiled
    loops are kept in the folder `compiled`, for other jobs to use. Neither changes a result.
    """
    os.environ["PJRT_NPROC"] = "1"
    if compiled:
        jax.config.update("jax_compilation_cache_dir", str(compiled))
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)


def _block(first: int, rows: np.ndarray) -> np.ndarray:
    """The batches of one call, step by step, and zeros after the last."""
    wanted = rows[:, first : first + _STEPS_A_CALL].swapaxes(0, 1)
    block = np.zeros((_STEPS_A_CALL, *wanted.shape[1:]), np.int32)
    block[: len(wanted)] = wanted
    return block


@partial(jax.jit, static_argnums=0)
def _first_moments(optimiser: optax.GradientTransformation, parameters: Tree) -> Tree:
    return jax.vmap(optimiser.init)(parameters)


@lru_cache(maxsize=48)
def _compiled(loss: Loss, optimiser: optax.GradientTransformation, shapes: Tree) -> Callable[..., Tree]:
    """A loop for each set of `shapes`. One `jit` would keep them all, at 7 MB each, for a whole search."""
    return jax.jit(partial(_advance, loss, optimiser), compiler_options=_XLA_OPTIONS)


def _advance(
    loss: Loss,
    optimiser: optax.GradientTransformation,
    rate: float,
    data: Tree,
    state: Tree,
    block: Tree,
    steps: int,
) -> Tree:
    def take(rows: jax.Array, table: Tree) -> Tree:
        return jax.tree.map(lambda column: jnp.take(column, rows, axis=0, mode="clip"), table)

    def step(parameters: Tree, moments: Tree, rows: Tree) -> Tree:
        gradient = jax.grad(loss)(parameters, jax.tree.map(take, rows, data))
        updates, moments = optimiser.update(gradient, moments, parameters)
        return optax.apply_updates(parameters, optax.tree.scale(rate, updates)), moments

    def step_all(n: jax.Array, state: Tree) -> Tree:
        parameters, moments = state
        return jax.vmap(step)(parameters, moments, jax.tree.map(lambda rows: rows[n], block))

    return jax.lax.fori_loop(0, steps, step_all, state)

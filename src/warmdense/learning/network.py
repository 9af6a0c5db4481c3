"""A perceptron as plain arrays: its starting weights, its forward pass and its place in a netCDF file.

This is all that predicting needs, and it imports NumPy alone. `training.py` has the same network in Flax.

>>> layers = [(np.array([[1.0, -1.0]]), np.zeros(2)), (np.ones((2, 1)), np.zeros(1))]
>>> forward(layers, np.array([[-3.0], [2.0]]), "relu").tolist()  # |x|
[[3.0], [2.0]]
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import count, pairwise, takewhile
from typing import Any, Literal

import numpy as np

from warmdense.arrays import Floats

# The weights (inputs x units) and the bias of each layer. In a stack, each has a leading axis of networks.
Layers = list[tuple[Floats, Floats]]

Activation = Literal["relu", "tanh", "silu"]

_ACTIVATIONS: dict[Activation, Callable[[Floats], Floats]] = {
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
    "silu": lambda x: x * (1 + np.tanh(x / 2)) / 2,  # x / (1 + exp(-x)), which cannot overflow in this form
}


def glorot_layers(widths: Sequence[int], random: np.random.Generator) -> Layers:
    """Glorot's uniform weights and zero biases, as Keras starts. `widths` runs from inputs to outputs."""
    return [
        (np.sqrt(6 / (inputs + units)) * random.uniform(-1, 1, (inputs, units)), np.zeros(units))
        for inputs, units in pairwise(widths)
    ]


def forward(layers: Layers, inputs: Floats, activation: Activation) -> Floats:
    """Outputs (rows x outputs) from inputs (rows x features); from a stack, (networks x rows x outputs).

    The last layer is linear. With tanh or silu the inputs may be complex, for a complex-step derivative.
    """
    values = inputs
    for depth, (weights, bias) in enumerate(layers):
        values = (_ACTIVATIONS[activation](values) if depth else values) @ weights + bias[..., None, :]
    return values


def stored_layers(layers: Layers, name: str) -> dict[str, tuple[tuple[str, ...], Floats]]:
    """A network, or a stack, as variables of an `xarray.Dataset`. Their names start with `name`."""
    variables = {}
    for n, (weights, bias) in enumerate(layers):
        stack = (f"{name}_network",) * (weights.ndim - 2)
        inputs, units = f"{name}_units_{n}", f"{name}_units_{n + 1}"
        variables[f"{name}_weights_{n}"] = (*stack, inputs, units), weights
        variables[f"{name}_bias_{n}"] = (*stack, units), bias
    return variables


def loaded_layers(dataset: Mapping[Any, Any], name: str) -> Layers:
    """The layers that `stored_layers` put in a dataset under `name`."""
    depths = [0, *takewhile(lambda n: f"{name}_weights_{n}" in dataset, count(1))]
    return [(dataset[f"{name}_weights_{n}"].values, dataset[f"{name}_bias_{n}"].values) for n in depths]

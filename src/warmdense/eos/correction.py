"""The ensemble that corrects an average atom's pressure and energy, evaluated with NumPy.

Every output of a network is multiplied by `fade`, so a hot plasma keeps the average atom's values.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats, Ints
from warmdense.eos.features import Inputs

# For each layer, the weights (member, in, out) and the biases (member, out).
Layers = list[tuple[Floats, Floats]]

_ROWS_AT_A_TIME = 2048


class Estimate(NamedTuple):
    """The members' mean and standard deviation."""

    log_pv: Floats
    energy: Floats
    log_pv_spread: Floats
    energy_spread: Floats


def apply_outputs(xp: Any, inputs: Inputs, for_pressure: Any, for_energy: Any) -> tuple[Any, Any]:
    """ln(P V) and E from the two networks' outputs; `xp` is numpy or jax.numpy.

    A cold pressure is a small difference of large terms, so it is corrected as a sum, then bent to stay
    positive.
    """
    total = inputs.pressure + 0.6 * xp.sum(inputs.terms * for_pressure[..., 1:], axis=-1)
    bend = 0.2 * inputs.cold + 1e-3 * inputs.fade
    log_positive = xp.log(bend) + xp.arcsinh(total / (2 * bend))
    return (
        inputs.log_kinetic + log_positive + 0.5 * inputs.fade * for_pressure[..., 0],
        inputs.energy + inputs.energy_scale * for_energy[..., 0],
    )


def identity(z: Ints, known: Ints) -> NDArray[np.bool_]:
    """A flag for each element with training data. Any other element has none, as in a part of training."""
    return z[:, None] == known


@dataclass(frozen=True)
class Ensemble:
    known: Ints
    scaling: Floats  # each feature's mean, standard deviation, least and greatest value
    pressure: Layers
    energy: Layers

    def estimate(self, z: Ints, inputs: Inputs) -> Estimate:
        mean, deviation, least, greatest = self.scaling
        scaled = (np.clip(inputs.features, least, greatest) - mean) / deviation
        x = np.hstack([scaled, identity(z, self.known)])
        results = np.empty((4, len(z)))
        for start in range(0, len(z), _ROWS_AT_A_TIME):
            rows = slice(start, start + _ROWS_AT_A_TIME)
            outputs = forward(self.pressure, x[rows]), forward(self.energy, x[rows])
            members = np.array(apply_outputs(np, Inputs(*(part[rows] for part in inputs)), *outputs))
            results[:, rows] = *members.mean(axis=1), *members.std(axis=1)
        return Estimate(*results)


def forward(layers: Layers, x: Floats) -> Floats:
    """Perceptrons with SiLU, x / (1 + exp(-x)), between their layers."""
    for depth, (weights, biases) in enumerate(layers):
        x = (x * (1 + np.tanh(x / 2)) / 2 if depth else x) @ weights + biases[:, None]
    return x

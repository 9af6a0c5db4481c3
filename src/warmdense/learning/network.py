"""A trained network and its scalers. Predicting is a few matrix products, and needs NumPy alone."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from warmdense.arrays import Floats

# The weights (inputs x units) and the bias of each layer.
Layers = list[tuple[Floats, Floats]]


@dataclass(frozen=True)
class Scaler:
    """Logarithmic, then standard scaling (Callow et al., Eq. 44) of each column of positive numbers."""

    mean: Floats
    deviation: Floats

    @classmethod
    def fit(cls, values: Floats) -> "Scaler":
        logs = np.log10(values)
        deviation = logs.std(axis=0)
        return cls(logs.mean(axis=0), np.where(deviation > 1e-9, deviation, 1.0))  # a column may be constant

    def scale(self, values: Floats) -> Floats:
        return (np.log10(values) - self.mean) / self.deviation

    def unscale(self, scaled: Floats) -> Floats:
        return 10 ** (scaled * self.deviation + self.mean)


@dataclass(frozen=True)
class Network:
    """A ReLU network from the named features to the pressure."""

    features: tuple[str, ...]
    inputs: Scaler
    output: Scaler
    layers: Layers

    def pressure_GPa(self, features: Mapping[str, Floats]) -> Floats:
        values = self.inputs.scale(np.column_stack([features[name] for name in self.features]))
        for weights, bias in self.layers[:-1]:
            values = np.maximum(values @ weights + bias, 0)
        weights, bias = self.layers[-1]
        return self.output.unscale(values @ weights + bias)[:, 0]

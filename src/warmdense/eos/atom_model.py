"""The model that corrects an average atom: the ensemble and its intervals' weights."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.eos import intervals
from warmdense.eos.correction import Ensemble, Layers
from warmdense.eos.features import describe
from warmdense.eos.weights import load_arrays, save_arrays

_KIND = "eos atom model"
_NETWORKS = ("pressure", "energy")


class Prediction(NamedTuple):
    """Per atom, in atomic units. A width is half of the 90 % interval."""

    log_pv: Floats
    energy: Floats
    log_pv_width: Floats
    energy_width: Floats
    ionisation: Floats


@dataclass(frozen=True)
class AtomModel:
    ensemble: Ensemble
    interval_weights: Floats

    def predict(self, atoms: Columns) -> Prediction:
        """From flat columns of `average_atom`."""
        z, inputs = describe(atoms)
        estimate = self.ensemble.estimate(z, inputs)
        widths = intervals.half_width(intervals.signs(inputs, estimate), self.interval_weights)
        return Prediction(estimate.log_pv, estimate.energy, widths[0], widths[1], atoms["mean_ionisation"])

    def save(self, path: str | Path) -> None:
        ensemble = self.ensemble
        arrays = {"known": ensemble.known, "scaling": ensemble.scaling, "intervals": self.interval_weights}
        for name in _NETWORKS:
            for depth, (weights, biases) in enumerate(getattr(ensemble, name)):
                arrays[f"{name}_{depth}"] = np.concatenate([weights, biases[:, None]], axis=1)
        save_arrays(arrays, path, _KIND)

    @classmethod
    def load(cls, path: str | Path) -> "AtomModel":
        arrays = load_arrays(path, _KIND)

        def layers(name: str) -> Layers:
            return [(layer[:, :-1], layer[:, -1]) for key, layer in arrays.items() if key.startswith(name)]

        ensemble = Ensemble(arrays["known"].astype(int), arrays["scaling"], *map(layers, _NETWORKS))
        return cls(ensemble, arrays["intervals"])

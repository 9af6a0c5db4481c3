"""The model that corrects an average atom: two ensembles, and the weights of their intervals."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.eos import intervals
from warmdense.eos.correction import Ensemble, Estimate, Layers
from warmdense.eos.features import Inputs, describe
from warmdense.eos.weights import load_arrays, save_arrays

_KIND = "eos atom model"
_ENSEMBLES = ("known_elements", "new_elements")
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
    """Long training serves the elements that have data, and short training carries best to the others."""

    known_elements: Ensemble
    new_elements: Ensemble
    interval_weights: Floats

    def predict(self, atoms: Columns) -> Prediction:
        """From flat columns of `average_atom`."""
        z, inputs = describe(atoms)
        known = np.isin(z, self.known_elements.known)
        values = np.empty((len(Estimate._fields), len(z)))
        for ensemble, rows in ((self.known_elements, known), (self.new_elements, ~known)):
            values[:, rows] = ensemble.estimate(z[rows], Inputs(*(part[rows] for part in inputs)))
        estimate = Estimate(*values)
        widths = intervals.half_width(intervals.signs(inputs, estimate), self.interval_weights)
        return Prediction(estimate.log_pv, estimate.energy, widths[0], widths[1], atoms["mean_ionisation"])

    def save(self, path: str | Path) -> None:
        arrays = {"interval_weights": self.interval_weights}
        for name in _ENSEMBLES:
            ensemble = getattr(self, name)
            arrays |= {f"{name}.known": ensemble.known, f"{name}.scaling": ensemble.scaling}
            for network in _NETWORKS:
                for depth, (weights, biases) in enumerate(getattr(ensemble, network)):
                    arrays[f"{name}.{network}.{depth}"] = np.concatenate([weights, biases[:, None]], axis=1)
        save_arrays(arrays, path, _KIND)

    @classmethod
    def load(cls, path: str | Path) -> "AtomModel":
        arrays = load_arrays(path, _KIND)

        def layers(prefix: str) -> Layers:
            return [(layer[:, :-1], layer[:, -1]) for key, layer in arrays.items() if key.startswith(prefix)]

        def ensemble(name: str) -> Ensemble:
            networks = (layers(f"{name}.{network}") for network in _NETWORKS)
            return Ensemble(arrays[f"{name}.known"].astype(int), arrays[f"{name}.scaling"], *networks)

        known, new = map(ensemble, _ENSEMBLES)
        return cls(known, new, arrays["interval_weights"])

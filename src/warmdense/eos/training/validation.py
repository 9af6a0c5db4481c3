"""Training with states or whole elements held out, and predicting those through the finished free energy."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Columns, Ints
from warmdense.elements import periodic_table
from warmdense.eos.correction import Correction, reach
from warmdense.eos.solids import solid_elements
from warmdense.eos.training.building import Ingredients
from warmdense.eos.training.calibration import predictions
from warmdense.eos.training.fit import Design, Rows, labelled_rows, train, unlabelled_rows
from warmdense.learning.folds import stratified_folds


@dataclass(frozen=True)
class Lesson:
    """The reference states, with the designs of the `shared` and the `particular` networks."""

    reference: Columns
    shared: Design
    particular: Design
    seed: int

    @classmethod
    def of(cls, reference: Columns, settings: Mapping[str, Any]) -> "Lesson":
        return cls(
            reference, Design(**settings["shared"]), Design(**settings["particular"]), settings["seed"]
        )

    def folds(self, split: str) -> Ints:
        """Each row's fold in the split "fresh" or "elements"."""
        if split == "fresh":
            return stratified_folds(self.reference["pressure_GPa"], 5, np.random.default_rng(self.seed))
        return np.unique(self.reference["element"], return_inverse=True)[1] + 1

    def held_out(self, split: str) -> Columns:
        """`calibration.predictions` for each row, from training without its fold."""
        folds, found = self.folds(split), Columns()
        for fold in np.unique(folds):
            correction = self.train(folds != fold, new_element=split == "elements")
            for symbol in np.unique(self.reference["element"][folds == fold]):
                rows = (folds == fold) & (self.reference["element"] == symbol)
                model = self._ingredients[symbol].corrected(correction)
                states = self.reference["density_g_cc"][rows], self.reference["temperature_eV"][rows]
                for name, values in predictions(model, *states).items():
                    found.setdefault(name, np.empty(len(folds)))[rows] = values
        return found

    def train(self, seen: NDArray[np.bool_] | bool = True, new_element: bool = False) -> Correction:
        seen = np.broadcast_to(seen, len(self.reference["element"]))
        return train(*self._rows, seen, self.shared, None if new_element else self.particular, self.seed)

    @cached_property
    def _ingredients(self) -> dict[str, Ingredients]:
        return {
            symbol: Ingredients(symbol) for symbol in solid_elements() if reach(periodic_table()[symbol].z)
        }

    @cached_property
    def _rows(self) -> tuple[Rows, Rows]:
        recipes = {symbol: each.baseline for symbol, each in self._ingredients.items()}
        return labelled_rows(recipes, self.reference), unlabelled_rows(recipes, self.seed)

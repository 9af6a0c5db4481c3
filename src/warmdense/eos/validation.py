"""Predictions for states that were held out of training, and the model that they calibrate."""

import numpy as np
from tqdm import tqdm

from warmdense.arrays import Columns, Ints
from warmdense.eos import intervals
from warmdense.eos.atom_model import AtomModel
from warmdense.eos.correction import Estimate
from warmdense.eos.fast_model import FastModel
from warmdense.eos.features import describe
from warmdense.eos.reference import errors_and_signs
from warmdense.eos.training import Design, train
from warmdense.eos.unlabelled import unlabelled
from warmdense.learning.folds import stratified_folds


def folds_of(reference: Columns, split: str, seed: int) -> Ints:
    """Each row's fold in the split "paper", "fresh" or "elements". Fold 0 is never held out."""
    if split == "paper":
        return reference["paper_fold"]
    if split == "fresh":
        return stratified_folds(reference["true_pressure_GPa"], 5, np.random.default_rng(seed))
    return describe(reference)[0]


def held_out(reference: Columns, grid_atoms: Columns, folds: Ints, design: Design, seed: int) -> Columns:
    """The fields of Estimate, then fast_log_pv and fast_energy, each from training without its row's fold."""
    z, inputs = describe(reference)
    grid = unlabelled(grid_atoms)
    values = np.full((len(Estimate._fields), len(z)), np.nan)
    fast = np.full((2, len(z)), np.nan)
    for fold in tqdm(np.unique(folds[folds > 0]), "folds", disable=None):
        rows = folds == fold
        ensemble = train(reference, ~rows, grid, design, seed + fold)
        values[:, rows] = np.array(ensemble.estimate(z, inputs))[:, rows]
        spline = FastModel.of(AtomModel(ensemble, ensemble, np.ones(intervals.SHAPE)), grid_atoms)
        fast[:, rows] = np.array(spline.predict_at(reference)[:2])[:, rows]
    return dict(zip([*Estimate._fields, "fast_log_pv", "fast_energy"], [*values, *fast], strict=True))


def final_model(
    reference: Columns, grid_atoms: Columns, left_out: Columns, known: Design, new: Design, seed: int
) -> AtomModel:
    """Trained on every row, with the intervals that cover the errors of `left_out` elements."""
    grid, every_row = unlabelled(grid_atoms), np.ones(len(reference["element"]), dtype=bool)
    errors, signs = errors_and_signs(reference, left_out)
    return AtomModel(
        train(reference, every_row, grid, known, seed),
        train(reference, every_row, grid, new, seed),
        intervals.calibrate(signs, errors),
    )

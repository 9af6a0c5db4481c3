from dataclasses import replace
from pathlib import Path

from warmdense.eos.correction import Correction
from warmdense.eos.elements import save_element
from warmdense.eos.training.building import Ingredients
from warmdense.eos.training.calibration import Misses
from warmdense.study.job import job

with job(snakemake):
    given, paths = snakemake.input, {Path(path).stem: path for path in snakemake.output}
    correction = Correction.load(given.correction)
    models = {symbol: Ingredients(symbol).corrected(correction) for symbol in paths}
    weights = Misses.read(given.reference, given.left_out, given.shocks, models).weights()
    for symbol, model in models.items():
        save_element(replace(model, interval_weights=weights, given_dome=model.dome), paths[symbol])

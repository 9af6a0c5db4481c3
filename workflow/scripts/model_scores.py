from pathlib import Path

from warmdense.datasets.measurements import read_boiling_points, read_isotherms, read_shocks
from warmdense.eos.elements import load_element
from warmdense.eos.training import scores
from warmdense.eos.training.calibration import Misses
from warmdense.files.columns import load_columns, save_columns
from warmdense.shocks import measured
from warmdense.study.job import job

with job(snakemake):
    given, out = snakemake.input, snakemake.output
    models = {Path(path).stem: load_element(path) for path in given.elements}
    reference = load_columns(given.reference, "reference")
    misses = Misses.read(given.reference, given.left_out, given.shocks, models)
    held_out = {Path(path).stem: load_columns(path, "held out") for path in given.held_out}
    predicted = scores.with_widths(reference, held_out, misses)
    shots = measured.shock_errors(models, read_shocks(given.shocks), misses.weights)
    tables = {
        out.scores: scores.validation_table(reference, predicted),
        out.beryllium: scores.held_back_table(load_columns(given.beryllium, "reference"), models["Be"]),
        out.shocks: measured.shock_table(shots),
        out.isotherms: measured.isotherm_table(models, read_isotherms(given.isotherms)),
        out.boiling: measured.boiling_table(models, read_boiling_points(given.boiling)),
    }
    for path, table in tables.items():
        save_columns(table, path, "scores")
    save_columns(shots, out.shots, "shots")

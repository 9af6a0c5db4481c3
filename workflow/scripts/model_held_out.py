from warmdense.eos.reference import load_columns
from warmdense.eos.training import Design
from warmdense.eos.validation import folds_of, held_out
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake) as settings:
    reference = load_columns(snakemake.input.reference, "reference")
    grid = load_columns(snakemake.input.grid, "atoms")
    folds = folds_of(reference, settings["split"], settings["seed"])
    predictions = held_out(reference, grid, folds, Design(**settings["design"]), settings["seed"])
    save_columns(predictions, snakemake.output.predictions, "predictions")

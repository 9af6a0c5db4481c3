from warmdense.eos.fast_model import FastModel
from warmdense.eos.reference import load_columns
from warmdense.eos.training import Design
from warmdense.eos.validation import final_model
from warmdense.study.job import job

with job(snakemake) as settings:
    reference = load_columns(snakemake.input.reference, "reference")
    grid = load_columns(snakemake.input.grid, "atoms")
    left_out = load_columns(snakemake.input.left_out, "predictions")
    known, new = Design(**settings["known_elements"]), Design(**settings["new_elements"])
    model = final_model(reference, grid, left_out, known, new, settings["seed"])
    model.save(snakemake.output.atom)
    FastModel.of(model, grid).save(snakemake.output.fast)

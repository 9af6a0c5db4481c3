from pathlib import Path

from warmdense.figures.model_card import model_errors
from warmdense.figures.style import save_figure
from warmdense.files.columns import load_columns
from warmdense.study.job import job

with job(snakemake):
    given = snakemake.input
    held_out = {Path(path).stem: load_columns(path, "held out") for path in given.held_out}
    reference, shots = load_columns(given.reference, "reference"), load_columns(given.shots, "shots")
    save_figure(model_errors(reference, held_out, shots), snakemake.output[0])

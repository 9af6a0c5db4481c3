from warmdense.atom.api import average_atom
from warmdense.files.columns import save_columns
from warmdense.study.batches import read_batch
from warmdense.study.job import job

with job(snakemake) as settings:
    states = zip(*read_batch(snakemake.input.states), strict=True)
    save_columns(average_atom(*states, **settings, errors="mark"), snakemake.output[0], "atoms")

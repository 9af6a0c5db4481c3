from warmdense.files.columns import save_columns
from warmdense.shocks.match import match
from warmdense.study.job import job

with job(snakemake) as settings:
    save_columns(match(**settings), snakemake.output[0], "match")

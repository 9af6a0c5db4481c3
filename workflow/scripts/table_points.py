from warmdense.eos.request import Request
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake) as settings:
    save_columns(Request.from_settings(settings).lattice.points(), snakemake.output[0], "points")

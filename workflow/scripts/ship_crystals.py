from warmdense.crystal.curves import ship
from warmdense.files.columns import load_columns
from warmdense.study.job import job

with job(snakemake):
    ship([load_columns(path, "ladder") for path in snakemake.input.ladders])

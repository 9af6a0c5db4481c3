from warmdense.files.columns import save_columns
from warmdense.shocks.hugoniot import hugoniot
from warmdense.study.job import job
from warmdense.tables.table import Table

with job(snakemake) as settings:
    save_columns(hugoniot(Table.load(snakemake.input.table), **settings), snakemake.output[0], "hugoniot")

from warmdense.eos.hugoniot import hugoniot
from warmdense.eos.table import Table
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake) as settings:
    save_columns(hugoniot(Table.load(snakemake.input.table), **settings), snakemake.output[0], "hugoniot")

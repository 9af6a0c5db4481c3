from warmdense.eos.table import Table
from warmdense.study.job import job

with job(snakemake) as settings:
    table = Table.load(snakemake.input.table)
    for path in snakemake.output:
        table.save(path, **settings)

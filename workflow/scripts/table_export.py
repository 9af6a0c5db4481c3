from warmdense.study.job import job
from warmdense.tables.table import Table

with job(snakemake) as settings:
    table = Table.load(snakemake.input.table)
    for path in snakemake.output:
        table.save(path, **settings)

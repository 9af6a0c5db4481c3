from warmdense.boundary.cases import read_cases
from warmdense.boundary.records import save_records
from warmdense.study.job import job

with job(snakemake):
    table, *curves = snakemake.input.cases
    save_records(read_cases(table, curves), snakemake.output[0], "rdf cases")

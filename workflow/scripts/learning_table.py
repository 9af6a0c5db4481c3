from warmdense.learning.tables import read_reference, save_table, with_folds
from warmdense.study.job import job

with job(snakemake) as settings:
    table = read_reference(snakemake.input.table, settings["only_in_paper"])
    if settings["folds"]:
        table = with_folds(table, **settings["folds"])
    save_table(table, snakemake.output.table)

from warmdense.learning.features import candidates
from warmdense.learning.tables import load_table, save_table
from warmdense.study.job import job

with job(snakemake):
    table, atoms = load_table(snakemake.input.table), load_table(snakemake.input.atoms, "atoms")
    save_table(table | candidates(atoms), snakemake.output.features)

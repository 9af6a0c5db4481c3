from warmdense.datasets.pressures import read_pressures
from warmdense.learning.callow.timing import time_atoms
from warmdense.learning.tables import save_table
from warmdense.study.job import job

with job(snakemake):
    table = read_pressures(snakemake.input.table, "in_paper")
    save_table(table | time_atoms(table), snakemake.output.timings)

from warmdense.datasets.pressures import read_pressures
from warmdense.learning.callow.interpolation import cross_validated_interpolation
from warmdense.learning.tables import save_table
from warmdense.study.job import job

with job(snakemake) as settings:
    table = cross_validated_interpolation(read_pressures(snakemake.input.table), 5, settings["seed"])
    save_table(table, snakemake.output.interpolated)

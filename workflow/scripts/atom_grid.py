from warmdense.elements import periodic_table
from warmdense.eos.training.atoms import solve_grid
from warmdense.files.arrays import save_arrays
from warmdense.study.job import job

with job(snakemake):
    save_arrays(solve_grid(periodic_table()[snakemake.wildcards.symbol]), snakemake.output[0], "atom grid")

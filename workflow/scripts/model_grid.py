from warmdense.eos.grid import grid_points
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake):
    save_columns(grid_points(), snakemake.output.points, "points")

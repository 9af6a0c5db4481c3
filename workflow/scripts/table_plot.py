from warmdense.figures.style import save_figure
from warmdense.figures.tables import draw_table
from warmdense.files.stored import load_netcdf
from warmdense.study.job import job

with job(snakemake):
    save_figure(draw_table(load_netcdf(snakemake.input.table, "table")), snakemake.output[0])

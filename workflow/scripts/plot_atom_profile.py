from warmdense.figures.atom import profile_figure
from warmdense.figures.style import save_figure
from warmdense.files.stored import load_netcdf
from warmdense.study.job import job

with job(snakemake):
    save_figure(profile_figure(load_netcdf(snakemake.input.profile, "atom profile")), snakemake.output[0])

from warmdense.atom.api import atom_profile
from warmdense.files.stored import save_netcdf
from warmdense.study.job import job

with job(snakemake) as settings:
    save_netcdf(atom_profile(**settings), snakemake.output[0], "atom profile")

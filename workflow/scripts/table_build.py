from warmdense.eos.request import Request
from warmdense.eos.sampling import sample_elements
from warmdense.eos.tabulate import assemble
from warmdense.files.stored import load_netcdf
from warmdense.study.job import job

with job(snakemake) as settings:
    request, model, atoms = Request.from_settings(settings), settings["model"], None
    if model == "atom":
        atoms = {name: column.values for name, column in load_netcdf(snakemake.input.atoms, "atoms").items()}
    assemble(request, sample_elements(request.lattice, model, atoms=atoms), model).save(snakemake.output[0])

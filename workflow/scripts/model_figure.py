from warmdense.figures.model_card import held_out_errors
from warmdense.figures.style import save_figure
from warmdense.files.stored import load_netcdf
from warmdense.study.job import job

with job(snakemake):
    errors = load_netcdf(snakemake.input.errors, "errors")
    save_figure(
        held_out_errors(**{name: errors[name].to_numpy() for name in errors}), snakemake.output.figure
    )

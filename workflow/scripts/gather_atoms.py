from warmdense.files.columns import save_columns
from warmdense.files.stored import load_netcdf
from warmdense.study.batches import gather, states_of
from warmdense.study.job import job

with job(snakemake) as settings:
    solved = [
        {name: column.values for name, column in load_netcdf(path, "atoms").items()}
        for path in snakemake.input.solved
    ]
    save_columns(
        gather(states_of(snakemake.input.points, settings["grid"]), solved), snakemake.output[0], "atoms"
    )

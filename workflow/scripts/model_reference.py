from warmdense.eos.training.reference import read_reference
from warmdense.files.columns import load_columns, save_columns
from warmdense.study.job import job

with job(snakemake):
    given = snakemake.input
    atoms = (load_columns(path, "atoms") for path in (given.schroedinger, given.dirac))
    save_columns(
        read_reference(given.pressures, *atoms, given.energies, given.folds), snakemake.output[0], "reference"
    )

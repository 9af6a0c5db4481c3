from warmdense.eos.reference import load_columns, read_reference
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake):
    given = snakemake.input
    reference = read_reference(
        load_columns(given.atoms, "atoms"), given.pressures, given.energies, given.folds
    )
    save_columns(reference, snakemake.output.reference, "reference")

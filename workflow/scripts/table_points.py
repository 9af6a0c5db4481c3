from warmdense.eos.fresh_atoms import FreshAtoms
from warmdense.files.columns import save_columns
from warmdense.study.job import job
from warmdense.tables.api import plan, spanning_states

with job(snakemake) as settings:
    fast, *axes = plan(**settings)
    save_columns(FreshAtoms(fast, *spanning_states(*axes)).states(), snakemake.output[0], "points")

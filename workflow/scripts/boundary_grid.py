from warmdense.boundary.records import load_records, save_records
from warmdense.boundary.rule import Boundary
from warmdense.boundary.verdict import rank_runs
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake):
    ranked = rank_runs(
        Boundary.load(snakemake.input.boundary), load_records(snakemake.input.runs, "yukawa runs")
    )
    save_columns(ranked, snakemake.output.table, "boundary grid")
    save_records(ranked, snakemake.output.grid, "boundary grid")

from warmdense.boundary.fit import fit_boundary
from warmdense.boundary.records import load_records, save_records
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake) as settings:
    cases = load_records(snakemake.input.cases, "rdf cases")
    boundary, scores, labelled = fit_boundary(
        cases, load_records(snakemake.input.runs, "yukawa runs"), **settings
    )
    boundary.save(snakemake.output.boundary)
    save_columns(scores, snakemake.output.scores_table, "boundary scores")
    save_records(scores, snakemake.output.scores, "boundary scores")
    save_columns(labelled, snakemake.output.labels_table, "boundary labels")
    save_records(labelled, snakemake.output.labels, "boundary labels")

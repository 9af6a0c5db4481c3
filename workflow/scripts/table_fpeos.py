from warmdense.arrays import rows_to_columns
from warmdense.datasets.fpeos import read_fpeos, read_hugoniot
from warmdense.files.columns import save_columns
from warmdense.shocks.fpeos_comparison import score_compound, score_hugoniot
from warmdense.study.job import job

with job(snakemake) as settings:
    model = {"model": settings["model"], "cores": snakemake.threads}
    rows = [row for path in snakemake.input.compounds for row in score_compound(read_fpeos(path), **model)]
    save_columns(rows_to_columns(rows), snakemake.output.compounds, "scores")
    rows = []
    for name, path, out in zip(
        settings["shocked"], snakemake.input.hugoniots, snakemake.output.curves, strict=True
    ):
        curve, row = score_hugoniot(name, read_hugoniot(path), **model)
        save_columns(curve, out, "hugoniot")
        rows.append(row)
    save_columns(rows_to_columns(rows), snakemake.output.hugoniots, "scores")

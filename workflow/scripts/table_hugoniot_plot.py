import pandas as pd

from warmdense.datasets.fpeos import read_hugoniot
from warmdense.figures.shocks import draw_hugoniot
from warmdense.figures.style import save_figure
from warmdense.figures.tables import draw_paths
from warmdense.study.job import job

with job(snakemake):
    names = snakemake.params.names
    curves = dict(zip(names, map(pd.read_csv, snakemake.input.curves), strict=True))
    references = dict(zip(names, map(read_hugoniot, snakemake.input.get("references", [])), strict=False))
    figure = draw_paths(curves, references) if references else draw_hugoniot(names[0], dict(curves[names[0]]))
    save_figure(figure, snakemake.output[0])

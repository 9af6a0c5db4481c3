from warmdense.figures.callow import paper_figure
from warmdense.figures.style import save_figure
from warmdense.learning.tables import load_table
from warmdense.study.job import job

with job(snakemake) as settings:
    data = {name: load_table(path) for name, path in snakemake.input.items() if name != "stamp"}
    for number, path in zip(settings["numbers"], snakemake.output, strict=True):
        save_figure(paper_figure(number, data, settings["titles"]), path)

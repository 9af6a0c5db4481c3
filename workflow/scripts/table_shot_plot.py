from warmdense.figures.shocks import draw_match
from warmdense.figures.style import save_figure
from warmdense.shocks.diagram import diagram
from warmdense.shocks.match import match
from warmdense.study.job import job

with job(snakemake) as settings:
    shots = match(**settings)
    curves = diagram(shots, settings["standard"], settings["sample"])
    save_figure(draw_match(shots, *curves), snakemake.output[0])

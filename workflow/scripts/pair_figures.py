import pandas as pd

from warmdense.figures.pair import front_figure, paper_figures
from warmdense.figures.style import save_figure
from warmdense.files.columns import load_columns
from warmdense.pair.published import PREFERRED
from warmdense.study.job import job

with job(snakemake) as settings:
    front, baselines = (
        pd.read_csv(snakemake.input[name], converters={"case": str}) for name in ("front", "baselines")
    )
    save_figure(front_figure(front, baselines), snakemake.output.front)
    if settings["sets"]:
        curves = load_columns(snakemake.input.curves, "pair_curves")
        source = "points" if "points" in settings["sets"] else "grid"
        for number, figure in paper_figures(curves, source, PREFERRED).items():
            save_figure(figure, snakemake.output[f"figure{number}"])

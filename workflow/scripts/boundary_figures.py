from warmdense.boundary.fit import trends
from warmdense.boundary.learners import PUBLISHED
from warmdense.boundary.records import load_records
from warmdense.boundary.rule import Boundary
from warmdense.figures import boundary as plots
from warmdense.figures.rdf import plot_examples
from warmdense.figures.style import save_figure
from warmdense.study.job import job

with job(snakemake):
    inputs = snakemake.input
    labels, scores = (
        load_records(inputs.labels, "boundary labels"),
        load_records(inputs.scores, "boundary scores"),
    )
    best = Boundary.load(inputs.boundary)
    kept = scores["tolerance"] == best.tolerance
    formulas = dict(zip(scores["learner"][kept], scores["accurate_if"][kept], strict=True))
    xi, zeta = PUBLISHED["paper's xi"], PUBLISHED["paper's zeta"]
    figures = {
        "figure1": plot_examples(
            load_records(inputs.examples, "yukawa runs"), load_records(inputs.cases, "rdf cases")
        ),
        "figure2": plots.plot_trends(labels, trends(labels, 0.05), 0.05),
        "figure3": plots.plot_workflow({name: formulas[name] for name in ("SVM with RFE", "SVM with RFU")}),
        "figure4": plots.plot_ratios(labels, {"xi": xi.threshold}),
        "figure5": plots.plot_planes({"paper's xi": xi, best.learner: best.formula}),
        "figure6": plots.plot_ratios(labels, {"zeta": zeta.threshold, "zeta_atom": None}),
        "scores": plots.plot_scores(scores),
        "grid": plots.plot_grid(load_records(inputs.grid, "boundary grid")),
    }
    for name, figure in figures.items():
        save_figure(figure, snakemake.output[name])

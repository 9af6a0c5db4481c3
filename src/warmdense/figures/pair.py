"""Figures 1 to 5 of Moscato & Haque, and the front of error against number of parameters."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from warmdense.arrays import Columns
from warmdense.figures.style import COLOURS, new_figure

_LINES = ("-", "--", "-.", ":")
_MARKERS = "*^osD"


def paper_figures(curves: Columns, source: str, equations: Mapping[str, int]) -> dict[int, Figure]:
    """By their numbers. `source` is the set of points to draw, and `equations` each gas's equation."""
    helium = f"He_{source}"
    return {
        1: _one_gas(curves, helium, ["Eq. 22"], (0.5, 2.6), None),
        2: _one_gas(curves, helium, ["Eq. 22", "Eq. 25", "SAAP, refit"], (2.5, 5.5), (-12, 6)),
        3: _all_gases(curves, source, equations, (2.4, 8.0), (-300, 100)),
        4: _one_gas(curves, helium, ["Eq. 22", "Eq. 24", "Eq. 25"], (0.5, 2.6), None),
        5: _all_gases(curves, source, equations, (1.5, 4.0), None),
    }


def front_figure(front: Columns, baselines: Columns) -> Figure:
    """A panel for each set of points."""
    cases = list(dict.fromkeys(front["case"].tolist()))
    columns = min(len(cases), 5)
    rows = -(-len(cases) // columns)
    figure, axes = new_figure(
        rows, columns, (2.6 + 2.2 * columns, 0.5 + 2.3 * rows), squeeze=False, sharey=True
    )
    rivals = ("Lennard-Jones, refit", "Dirichlet fraction, depth 1", "SAAP, refit", "SAAPx, refit")
    for panel, case in zip(axes.flat, cases, strict=False):
        own = front["case"] == case
        size = front["parameters"][own]
        panel.semilogy(size, front["error_percent"][own], "o-", label="warmdense")
        panel.semilogy(size, front["leave_one_out_percent"][own], ":", color=COLOURS[0], label="left out")
        for model, marker in zip(rivals, "s^Dv", strict=True):
            row = (baselines["case"] == case) & (baselines["model"] == model)
            panel.semilogy(baselines["parameters"][row], baselines["error_percent"][row], marker, label=model)
        panel.set(title=case, xlabel="parameters", xticks=range(2, max(size.max(), 7) + 1))
    for panel in axes.flat[len(cases) :]:
        panel.remove()
    figure.supylabel("E (%)", fontsize="medium")
    figure.legend(*axes.flat[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure


Span = tuple[float, float]


def _one_gas(curves: Columns, case: str, models: list[str], span: Span, limits: Span | None) -> Figure:
    figure, axes = new_figure()
    _draw(axes, curves, case, "points", span, limits, "ko", markersize=3, label=case.replace("_", " "))
    for model, line in zip(models, _LINES, strict=False):
        _draw(axes, curves, case, model, span, limits, line, label=model)
    axes.legend(frameon=False)
    return figure


def _all_gases(
    curves: Columns, source: str, equations: Mapping[str, int], span: Span, limits: Span | None
) -> Figure:
    figure, axes = new_figure(size=(5.5, 4.0))
    for (gas, number), colour, marker in zip(equations.items(), COLOURS, _MARKERS, strict=False):
        case, model = f"{gas}_{source}", f"Eq. {number}"
        _draw(axes, curves, case, "points", span, limits, marker, color=colour, markersize=3)
        _draw(axes, curves, case, model, span, limits, "-", color=colour, label=f"{gas}, {model}")
    axes.legend(frameon=False, fontsize="small")
    return figure


def _draw(
    axes: Any,
    curves: Columns,
    case: str,
    model: str,
    span: Span,
    limits: Span | None,
    line: str,
    **style: Any,
) -> None:
    """Without `limits` on V, its positive values go on a logarithmic axis."""
    r, v = curves["r_angstrom"], curves["V_K"]
    rows = (curves["case"] == case) & (curves["model"] == model) & (r >= span[0]) & (r <= span[1])
    axes.plot(r[rows], v[rows] if limits else np.where(v[rows] > 0, v[rows], np.nan), line, **style)
    axes.set(xlabel="r (Å)", ylabel="$V / k_B$ (K)", **({"ylim": limits} if limits else {"yscale": "log"}))

"""Figures 2 to 6 of Murillo et al., the learners' scores, and the proposed grid."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit

from warmdense import materials
from warmdense.arrays import Columns
from warmdense.boundary.features import features
from warmdense.boundary.formula import Formula
from warmdense.figures.style import COLOURS, new_figure

_ACCURATE, _INACCURATE = COLOURS[1], COLOURS[0]
_DENSITY, _TEMPERATURE = "density (g/cc)", "temperature (eV)"


def plot_trends(cases: Columns, trends: Mapping[str, tuple[float, float]], tolerance: float) -> Figure:
    """Figure 2: the labels against each basic feature, with its logistic regression."""
    figure, axes = new_figure(2, 2)
    accurate = np.abs(cases["peak_ratio"] - 1) <= tolerance
    _points(axes[0, 0], cases["density_g_cc"], cases["temperature_eV"], accurate)
    axes[0, 0].set(xscale="log", yscale="log", xlabel=_DENSITY, ylabel=_TEMPERATURE)
    axes[0, 0].legend(fontsize=8, title=f"within {100 * tolerance:g} %", title_fontsize=8)
    shown = (("logT", "temperature_eV", _TEMPERATURE), ("logrho", "density_g_cc", _DENSITY), ("Z", "z", "Z"))
    for panel, (feature, column, label) in zip(axes.flat[1:], shown, strict=True):
        _points(panel, cases[column], accurate, accurate)
        x = np.geomspace(cases[column].min(), cases[column].max(), 200)
        if feature in trends:
            slope, level = trends[feature]
            panel.plot(x, expit(level + slope * (x if feature == "Z" else np.log10(x))), color=COLOURS[2])
        panel.set(
            xscale="linear" if feature == "Z" else "log", xlabel=label, ylabel="chance of being accurate"
        )
    return figure


def plot_workflow(formulas: Mapping[str, str]) -> Figure:
    """Figure 3: the loop, with the formulas that it ended in before and after updating."""
    figure, panel = new_figure(size=(9, 2.9))
    steps = (
        "base features\nlogT, rho, 1/rho,\nZ, 1/Z",
        "all terms up\nto degree two",
        "linear SVM; drop\nthe weakest (RFE)",
        "cross-validate C,\nlength and updates",
    )
    arrow = {"arrowstyle": "->", "color": "0.3"}
    for n, text in enumerate(steps):
        panel.text(
            n, 0, text, ha="center", va="center", size=9, bbox={"boxstyle": "round,pad=0.6", "fc": "0.93"}
        )
        if n:
            panel.annotate("", (n - 0.37, 0), (n - 0.63, 0), arrowprops=arrow)
    panel.annotate("", (0, 0.4), (2, 0.32), arrowprops=arrow | {"connectionstyle": "arc3,rad=0.15"})
    panel.text(1, 0.85, "the best terms join the base (RFU)", ha="center", size=9)
    for n, (name, formula) in enumerate(formulas.items()):
        panel.text(-0.4, -0.7 - 0.25 * n, f"{name}: {formula}", size=9)
    panel.set(xlim=(-0.5, 3.5), ylim=(-1.1, 1.1))
    panel.set_axis_off()
    return figure


def plot_ratios(cases: Columns, cuts: Mapping[str, float | None]) -> Figure:
    """Figures 4 and 6: the ratio of the peaks against each named feature, with the paper's threshold."""
    labels = {"xi": r"$\xi$", "zeta": r"$\zeta$, Thomas-Fermi", "zeta_atom": r"$\zeta$, average atom"}
    figure, axes = new_figure(1, len(cuts), squeeze=False, sharey=True)
    for panel, (name, cut) in zip(axes.flat, cuts.items(), strict=True):
        for band in (0.05, 0.1, 0.15):
            panel.axhspan(1 - band, 1 + band, color=COLOURS[2], alpha=0.15, linewidth=0)
        panel.plot(cases[name], cases["peak_ratio"], "o", color="black", markersize=4, alpha=0.7)
        if cut:
            panel.axvline(cut, color=_ACCURATE, linestyle="--")
        panel.set_xlabel(labels[name])
    axes[0, 0].set_ylabel("reference peak / Yukawa peak")
    return figure


def plot_planes(formulas: Mapping[str, Formula]) -> Figure:
    """Figure 5: where each formula calls hydrogen, carbon and aluminium accurate."""
    figure, axes = new_figure(1, len(formulas), squeeze=False, sharey=True)
    wanted = {name for formula in formulas.values() for name in formula.names}
    size = 14 if "zeta_atom" in wanted else 120
    density, temperature = np.meshgrid(np.geomspace(0.1, 100, size), np.geomspace(1, 1000, size))
    for member, colour in zip(map(materials.element, ("H", "C", "Al")), COLOURS, strict=False):
        constant = {"element": member.symbol, "z": float(member.z), "mass_amu": member.mass_amu}
        states = {name: np.full(size**2, value) for name, value in constant.items()}
        found = features(
            states | {"density_g_cc": density.ravel(), "temperature_eV": temperature.ravel()}, wanted
        )
        for panel, formula in zip(axes.flat, formulas.values(), strict=True):
            margin = formula.margin(found).reshape(size, size)
            panel.contourf(density, temperature, margin, [0, np.inf], colors=[colour], alpha=0.12)
            if np.nanmin(margin) < 0 < np.nanmax(margin):
                panel.contour(density, temperature, margin, [0], colors=[colour])
            panel.plot([], [], color=colour, label=member.symbol)
    for panel, (name, formula) in zip(axes.flat, formulas.items(), strict=True):
        panel.set(xscale="log", yscale="log", xlabel=_DENSITY)
        panel.set_title(f"{name}\n{formula}", size=8)
    axes[0, 0].set_ylabel(_TEMPERATURE)
    axes[0, 0].legend(title="accurate where shaded", fontsize=8, title_fontsize=8)
    return figure


def plot_scores(scores: Columns) -> Figure:
    """Each learner's accuracy with its 95 % interval. Open points are not out of sample."""
    tolerances = np.unique(scores["tolerance"])
    figure, axes = new_figure(
        1, len(tolerances), (3.4 + 2.4 * len(tolerances), 4.4), squeeze=False, sharey=True
    )
    for panel, tolerance in zip(axes.flat, tolerances, strict=True):
        for row in np.flatnonzero(scores["tolerance"] == tolerance):
            name, colour = scores["learner"][row], _ACCURATE if scores["chosen"][row] else "0.3"
            panel.plot(
                [100 * scores[f"accuracy_{end}"][row] for end in ("low", "high")], [name] * 2, color=colour
            )
            face = colour if scores["out_of_sample"][row] else "white"
            panel.plot([100 * scores["accuracy"][row]], [name], "o", color=colour, markerfacecolor=face)
        panel.set(xlabel="accuracy (%)", xlim=(20, 100), title=f"within {100 * tolerance:g} %")
        panel.tick_params(axis="y", labelsize=8)
    axes[0, 0].invert_yaxis()
    return figure


def plot_grid(grid: Columns, best: int = 10) -> Figure:
    """The verdict at each state of the grid, with the ranks of the `best` states to run."""
    names = list(dict.fromkeys(grid["element"][np.argsort(grid["z"])]))
    figure, axes = new_figure(1, len(names), (1 + 2.1 * len(names), 3.1), squeeze=False, sharey=True)
    for panel, name in zip(axes.flat, names, strict=True):
        rows = {key: values[grid["element"] == name] for key, values in grid.items()}
        x, y, solid = rows["density_g_cc"], rows["temperature_eV"], rows["phase"] == "solid"
        _points(panel, x, y, rows["yukawa_accurate"])
        panel.plot(x[solid], y[solid], "s", color="black", fillstyle="none", markersize=9, label="solid")
        for row in np.flatnonzero(rows["rank"] <= best):
            panel.annotate(str(rows["rank"][row]), (x[row], y[row]), (4, 4), textcoords="offset points")
        panel.set(xscale="log", yscale="log", xlabel=_DENSITY, title=name)
        panel.margins(0.12)
    axes[0, 0].set_ylabel(_TEMPERATURE)
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    return figure


def _points(panel: Any, x: Any, y: Any, accurate: Any) -> None:
    panel.plot(x[accurate], y[accurate], "o", color=_ACCURATE, alpha=0.7, label="accurate")
    panel.plot(
        x[~accurate], y[~accurate], "o", color=_INACCURATE, alpha=0.7, markersize=4, label="not accurate"
    )

"""The data behind the networks: features, states and costs (Callow et al., Figures 1 to 3, 10 and 15)."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from warmdense.arrays import Columns
from warmdense.figures.pressure_errors import DENSITY, DOTS, REFERENCE, TEMPERATURE
from warmdense.figures.style import COLOURS, new_figure
from warmdense.learning.features import magnitudes


def feature_scaling(table: Columns) -> Figure:
    """Two features against the pressure on the first training set, on linear and on logarithmic axes."""
    labels = {
        "edge_potential_slope_Ha_bohr": r"$|\mathrm{d}v_\mathrm{s}/\mathrm{d}r|$ at the edge (Ha/bohr)",
        "mean_ionisation": r"Mean ionisation $Z^*$",
    }
    figure, axes = new_figure(2, 2, sharey="row")
    rows = table["fold"] != 1
    for panels, (name, values) in zip(axes.T, magnitudes(table, labels).items(), strict=True):
        for panel, scale in zip(panels, ("linear", "log"), strict=True):
            panel.scatter(values[rows], table["pressure_GPa"][rows], alpha=0.6, **DOTS)
            panel.set(xscale=scale, yscale=scale, xlabel=labels[name])
    for panel in axes[:, 0]:
        panel.set_ylabel(REFERENCE)
    return figure


def errors_by_feature_count(subsets: Columns) -> Figure:
    figure, axes = new_figure(2, 1, (5.2, 5.4), sharex=True)
    counts = np.unique(subsets["features"])
    for panel, metric, label in zip(axes, ("MAPE", "MALE"), ("MAPE (%)", r"MALE $\times$ 100"), strict=True):
        panel.scatter(subsets["features"], subsets[metric], s=14, alpha=0.6, label="Best trial of a subset")
        means = [subsets[metric][subsets["features"] == count].mean() for count in counts]
        panel.plot(counts, means, color=COLOURS[1], label="Mean")
        panel.set_ylabel(label)
    axes[0].legend()
    axes[1].set(xlabel="Number of features", xticks=counts)
    return figure


def solved_states(timings: Columns) -> Figure:
    """Which states the average atom solves, and among them those that the paper's solver could not."""
    solved, in_paper = timings["solved"] == 1, timings.get("in_paper", np.array(1)) == 1
    figure, axes = new_figure(size=(6, 4.6))
    for rows, label, colour, marker in (
        (solved & in_paper, "Solved", COLOURS[0], "o"),
        (solved & ~in_paper, "Solved here, not by atoMEC", COLOURS[4], "^"),
        (~solved, "Not solved", COLOURS[6], "X"),
    ):
        if rows.any():
            states = timings["density_g_cc"][rows], timings["temperature_eV"][rows]
            axes.scatter(
                *states, color=colour, marker=marker, label=f"{label} ({rows.sum()})", **DOTS | {"s": 12}
            )
    axes.set(xscale="log", yscale="log", xlabel=DENSITY, ylabel=TEMPERATURE)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, markerscale=1.5, handletextpad=0)
    return figure


def distributions(tables: Mapping[str, Columns]) -> Figure:
    """Histograms of the states and pressures of each named table."""
    figure, axes = new_figure(1, 3, sharey=True)
    labels = {"temperature_eV": TEMPERATURE, "density_g_cc": DENSITY, "pressure_GPa": REFERENCE}
    for panel, (name, label) in zip(axes, labels.items(), strict=True):
        everything = np.concatenate([table[name] for table in tables.values()])
        bins = np.geomspace(0.99 * everything.min(), 1.01 * everything.max(), 13)
        for (title, table), colour in zip(tables.items(), COLOURS, strict=False):
            share = 100 * np.histogram(table[name], bins)[0] / len(table[name])
            panel.stairs(share, bins, color=colour, fill=True, alpha=0.25)
            panel.stairs(share, bins, color=colour, linewidth=1.3, label=title)
        panel.set(xscale="log", xlabel=label)
    axes[0].set_ylabel("Share of the points (%)")
    axes[0].legend(loc="upper left")
    return figure


def solver_times(timings: Columns) -> Figure:
    figure, (left, right) = new_figure(1, 2, (8.4, 4), width_ratios=[1, 3])
    rows = np.flatnonzero(timings["solved"])
    rows = rows[np.argsort(timings["cpu_seconds"][rows])]
    milliseconds = 1e3 * timings["cpu_seconds"][rows]
    left.boxplot(milliseconds, widths=0.5, flierprops={"markersize": 3, "alpha": 0.4})
    left.set(yscale="log", xticks=[], xlabel=f"Median {np.median(milliseconds):.2g} ms")
    left.set_ylabel("CPU time of a state, all six pressures (ms)")
    states = timings["density_g_cc"][rows], timings["temperature_eV"][rows]
    dots = right.scatter(*states, c=milliseconds, norm="log", **DOTS | {"s": 12})
    right.set(xscale="log", yscale="log", xlabel=DENSITY, ylabel=TEMPERATURE)
    bar = figure.colorbar(dots, ax=right, label="CPU time (ms)")
    for axis in (left.yaxis, bar.ax.yaxis):
        axis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
        axis.set_major_formatter("{x:g}")
    return figure

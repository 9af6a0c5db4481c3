"""Predicted pressures against reference ones (Callow et al., Figures 4 to 9, 11 to 14 and 16).

A table holds density_g_cc, temperature_eV, the reference pressure_GPa, and total_<name>_GPa for each name.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from warmdense.arrays import Columns, Floats
from warmdense.figures.style import COLOURS, new_figure
from warmdense.learning.metrics import ale, ape

DENSITY, TEMPERATURE = r"Density (g/cm$^3$)", "Temperature (eV)"
REFERENCE = r"$P_\mathrm{ref}$ (GPa)"
DOTS: dict[str, Any] = {"s": 7, "linewidths": 0, "rasterized": True}

SYMBOLS = {
    "fd": r"$P^\mathrm{fd}$",
    "st_rr": r"$P^\mathrm{st}_{rr}$",
    "st_tr": r"$P^\mathrm{st}_\mathrm{tr}$",
    "vir_T": r"$P^\mathrm{vir}_T$",
    "vir_K12": r"$P^\mathrm{vir}_{K_{12}}$",
    "id": r"$P^\mathrm{id}$",
    "nn_aa": r"$P_\mathrm{nn}^\mathrm{AA}$",
    "nn_no_aa": r"$P_\mathrm{nn}^\mathrm{no\ AA}$",
    "interpolation_full": r"$P^\mathrm{f}_\mathrm{pred}$",
    "interpolation_restricted": r"$P^\mathrm{r}_\mathrm{pred}$",
}


def errors_against_temperature(table: Columns, names: Sequence[str]) -> Figure:
    """A panel of percentage errors for each name, coloured by density."""
    columns = min(len(names), 3)
    figure, axes = new_figure(len(names) // columns, columns, sharex=True, sharey=True, squeeze=False)
    errors = [_ape(table, name) for name in names]
    for panel, name, error in zip(axes.flat, names, errors, strict=True):
        dots = panel.scatter(table["temperature_eV"], error, c=table["density_g_cc"], norm="log", **DOTS)
        panel.set(xscale="log", xlabel=TEMPERATURE)
        _percent_axis(panel, np.max(errors))
        _label(panel, name, right=True)
        panel.label_outer()
    figure.colorbar(dots, ax=axes, label=DENSITY, aspect=20 * len(axes))
    return figure


def parity(table: Columns, names: Sequence[str]) -> Figure:
    """Each pressure's size against the reference, with its absolute log error below."""
    columns = min(len(names), 3)
    rows = len(names) // columns
    size = (0.6 + 3.7 * columns, 0.4 + 3.9 * rows)
    figure, axes = new_figure(2 * rows, columns, size, sharex=True, sharey="row", height_ratios=[3, 1] * rows)
    reference = table["pressure_GPa"]
    for name, top, bottom in zip(names, axes[::2].flat, axes[1::2].flat, strict=True):
        predicted = table[f"total_{name}_GPa"]
        _parity_panel(top, reference, predicted)
        _label(top, name)
        bottom.scatter(reference, ale(reference, predicted), c=_sign_colours(predicted), alpha=0.6, **DOTS)
        bottom.set(xlabel=REFERENCE, ylabel="ALE")
        top.label_outer()
        bottom.label_outer()
    return figure


def compared_errors(table: Columns, names: Sequence[str]) -> Figure:
    """Several pressures in each panel: percentage error by temperature, and log error by pressure."""
    figure, (left, right) = new_figure(1, 2, (9, 3.8))
    for name, colour, marker in zip(names, (COLOURS[4], COLOURS[2], COLOURS[0]), "s^o", strict=True):
        style = {"color": colour, "marker": marker, "alpha": 0.6, "label": SYMBOLS[name], **DOTS}
        left.scatter(table["temperature_eV"], _ape(table, name), **style)
        right.scatter(table["pressure_GPa"], ale(table["pressure_GPa"], table[f"total_{name}_GPa"]), **style)
    left.set(xscale="log", xlabel=TEMPERATURE)
    _percent_axis(left, max(_ape(table, name).max() for name in names))
    right.set_yscale("symlog", linthresh=0.1, linscale=1.5)
    right.set(xscale="log", xlabel=REFERENCE, ylabel="ALE (logarithmic above 0.1)")
    right.set_ylim(0, max(0.1, right.get_ylim()[1]))
    right.set_yticks(
        [tick for tick in (0, 0.025, 0.05, 0.075, 0.1, 0.3, 1, 3) if tick <= right.get_ylim()[1]]
    )
    right.yaxis.set_major_formatter("{x:g}")
    right.legend(markerscale=2, loc="upper right")
    return figure


def coldest_isotherm(table: Columns, names: Sequence[str]) -> Figure:
    """Pressure against density on the table's coldest isotherm."""
    coldest = np.argmin(table["temperature_eV"])
    element, temperature = table["element"][coldest], table["temperature_eV"][coldest]
    rows = np.flatnonzero((table["element"] == element) & (table["temperature_eV"] == temperature))
    rows = rows[np.argsort(table["density_g_cc"][rows])]
    figure, axes = new_figure(size=(6.2, 4))
    density = table["density_g_cc"][rows]
    for name, marker in zip(names, "os^vDP", strict=True):
        pressure = table[f"total_{name}_GPa"][rows]
        axes.plot(density, pressure, marker=marker, markersize=4, linewidth=1, label=SYMBOLS[name])
    axes.plot(density, table["pressure_GPa"][rows], "k*--", markersize=9, label="Reference")
    axes.set_yscale("symlog", linthresh=10)
    axes.set(xscale="log", xlabel=DENSITY, ylabel="Total pressure (GPa, linear within 10 of zero)")
    axes.grid(axis="y", color="0.92")
    axes.text(0.04, 0.94, f"{element} at {temperature:.2g} eV", transform=axes.transAxes, va="top")
    figure.legend(loc="outside right center", frameon=False)
    return figure


def interpolation_errors(table: Columns) -> Figure:
    """Parity, and the percentage error at each state, for the full and the restricted test sets."""
    figure, axes = new_figure(2, 2, (9, 7), sharex="col", sharey="col")
    for name, (left, right) in zip(("interpolation_full", "interpolation_restricted"), axes, strict=True):
        error = _ape(table, name)
        rows = np.argsort(error)[: np.isfinite(error).sum()]  # the worst are drawn last
        _parity_panel(left, table["pressure_GPa"][rows], table[f"total_{name}_GPa"][rows])
        _label(left, name)
        states = table["density_g_cc"][rows], table["temperature_eV"][rows]
        shade = np.clip(error[rows], 0.1, 100)
        dots = right.scatter(*states, c=shade, norm=LogNorm(0.1, 100), cmap="viridis_r", **DOTS | {"s": 12})
        right.set(xscale="log", yscale="log", ylabel=TEMPERATURE)
    axes[1, 0].set_xlabel(REFERENCE)
    axes[1, 1].set_xlabel(DENSITY)
    figure.colorbar(dots, ax=axes[:, 1], label="APE (%)", extend="both", aspect=40)
    return figure


def _ape(table: Columns, name: str) -> Floats:
    return ape(table["pressure_GPa"], table[f"total_{name}_GPa"])


def _percent_axis(panel: Any, largest: float) -> None:
    """Linear up to 20 % and logarithmic above, with the bands of f5 and f20."""
    top = max(25, 1.5 * largest)
    panel.set_yscale("symlog", linthresh=20, linscale=1.5)
    panel.set_yticks([0, 5, 10, 15, 20, *(tick for tick in (50, 1e2, 1e3, 1e4, 1e5) if tick < top)])
    panel.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    panel.yaxis.set_minor_locator(NullLocator())
    panel.set(ylim=(0, top), ylabel="APE (%, logarithmic above 20)")
    for level in (5, 20):
        panel.axhspan(0, level, color="0.5", alpha=0.08, linewidth=0, zorder=0)
        panel.axhline(level, color="0.3", linestyle="--", linewidth=0.7)


def _parity_panel(panel: Any, reference: Floats, predicted: Floats) -> None:
    ends = reference.min(initial=np.inf), reference.max(initial=0)
    panel.plot(ends, ends, color="0.2", linewidth=0.7, zorder=0)
    panel.scatter(reference, np.abs(predicted), c=_sign_colours(predicted), alpha=0.6, **DOTS)
    panel.set(xscale="log", yscale="log", ylabel="Predicted pressure (GPa)")
    if (predicted < 0).any():
        panel.scatter([], [], color=COLOURS[1], s=12, label="negative; size shown")
        panel.legend(loc="lower right", frameon=False, handletextpad=0, fontsize="small")


def _sign_colours(predicted: Floats) -> Any:
    return np.where(predicted < 0, COLOURS[1], COLOURS[0])


def _label(panel: Any, name: str, right: bool = False) -> None:
    x, side = (0.95, "right") if right else (0.06, "left")
    panel.text(x, 0.94, SYMBOLS[name], transform=panel.transAxes, ha=side, va="top", fontsize="x-large")

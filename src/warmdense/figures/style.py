"""The look that all figures share, and how one is saved."""

from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from warmdense.files import provenance
from warmdense.files.atomic import atomic_path

SUFFIXES = (".png", ".pdf", ".svg")

# Okabe and Ito's palette, which readers with any colour vision can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")


def new_figure(
    rows: int = 1, columns: int = 1, size: tuple[float, float] | None = None, **layout: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, as `Figure.subplots` returns them. It needs no display."""
    figure = Figure(figsize=size or (0.9 + 3.7 * columns, 0.5 + 2.9 * rows), layout="constrained")
    with mpl.rc_context({"axes.prop_cycle": mpl.cycler(color=COLOURS)}):  # type: ignore[attr-defined]
        axes = figure.subplots(rows, columns, **layout)
    for panel in figure.axes:
        panel.tick_params(which="both", direction="in", top=True, right=True)
    return figure, axes


def save_figure(figure: Figure, path: str | Path) -> None:
    kind = Path(path).suffix[1:].lower()
    with atomic_path(path) as temporary:
        figure.savefig(
            temporary, format=kind, dpi=150, metadata=provenance.record() if kind == "png" else None
        )

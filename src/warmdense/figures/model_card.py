"""The shipped model's errors on held-out states."""

import numpy as np
from matplotlib.figure import Figure

from warmdense.arrays import Floats
from warmdense.figures.style import COLOURS, new_figure


def held_out_errors(
    density_g_cc: Floats, temperature_eV: Floats, folds: Floats, left_out: Floats, half_width: Floats
) -> Figure:
    """Where the errors lie, and whether the interval foresees them. All three are in ln P."""
    figure, (first, second, third) = new_figure(1, 3)
    for panel, errors, title in ((first, folds, "Cross-validation"), (second, left_out, "Element left out")):
        order = np.argsort(np.abs(errors))
        size = 100 * np.abs(errors[order])
        points = panel.scatter(
            density_g_cc[order], temperature_eV[order], c=size, s=7, norm="log", vmin=0.1, vmax=50
        )
        panel.set(xscale="log", yscale="log", xlabel="Density (g/cc)", ylabel="Temperature (eV)", title=title)
    figure.colorbar(points, ax=second, label="Error in ln P (%)", extend="both")
    third.loglog(100 * half_width, 100 * np.abs(left_out), ".", markersize=2, color=COLOURS[0])
    third.axline((1, 1), (10, 10), color="black", linewidth=0.8, label="Edge of the interval")
    third.set(
        xlabel="Half-width of the 90 % interval (%)", ylabel="Error in ln P (%)", title="Element left out"
    )
    third.set_ylim(bottom=0.01)
    third.legend(frameon=False)
    return figure

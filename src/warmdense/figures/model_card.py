"""The elements' errors on held-out states and on measured shocks."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from warmdense.arrays import Columns
from warmdense.figures.style import COLOURS, new_figure


def model_errors(reference: Columns, predicted: Mapping[str, Columns], shots: Columns) -> Figure:
    figure, (first, second, third) = new_figure(1, 3)
    for panel, split, title in (
        (first, "fresh", "Cross-validation"),
        (second, "elements", "Element left out"),
    ):
        errors = 100 * np.abs(predicted[split]["pressure_GPa"] / reference["pressure_GPa"] - 1)
        order = np.argsort(errors)
        states = reference["density_g_cc"][order], reference["temperature_eV"][order]
        points = panel.scatter(*states, c=errors[order], s=7, norm="log", vmin=0.1, vmax=50)
        panel.set(xscale="log", yscale="log", xlabel="Density (g/cc)", ylabel="Temperature (eV)", title=title)
    figure.colorbar(points, ax=second, label="Error of the pressure (%)", extend="both")
    for colour, porous, label in zip(COLOURS, (True, False), ("Porous", "Full density"), strict=False):
        rows = shots["porous"] == porous
        third.semilogx(
            shots["up_km_s"][rows], shots["error"][rows], ".", markersize=2, color=colour, label=label
        )
    third.axhline(0, color="black", linewidth=0.8)
    third.set(xlabel="Particle speed (km/s)", ylabel="Error of the shock speed (%)", title="Measured shocks")
    third.legend(frameon=False, markerscale=4)
    return figure

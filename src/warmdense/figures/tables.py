"""Tables, Hugoniots and isentropes."""

from collections.abc import Mapping

import numpy as np
import xarray as xr
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from warmdense.arrays import Columns
from warmdense.figures.style import new_figure


def draw_table(table: xr.Dataset) -> Figure:
    """Six maps. Extrapolated states are hatched, and the last map dots those held at a stability bound."""
    figure, axes = new_figure(2, 3, sharex=True, sharey=True)
    width = 50 * (table["pressure_high_GPa"] - table["pressure_low_GPa"]) / table["pressure_GPa"]
    maps = (
        ("pressure (GPa)", table["pressure_GPa"], LogNorm()),
        ("mean ionisation", table["mean_ionisation"], None),
        ("heat capacity ($k_B$ per atom)", table["heat_capacity_kB"], None),
        ("sound speed (km/s)", table["sound_speed_km_s"], LogNorm()),
        ("Grüneisen parameter", table["gruneisen"], None),
        ("pressure's 90 % interval (± %)", width, LogNorm()),
    )
    density, temperature = np.meshgrid(table["density_g_cc"], table["temperature_eV"], indexing="ij")
    for panel, (label, values, norm) in zip(axes.flat, maps, strict=True):
        panel.set(xscale="log", yscale="log", title=label)
        mesh = panel.pcolormesh(density, temperature, values, norm=norm, shading="gouraud", rasterized=True)
        figure.colorbar(mesh, ax=panel)
        if table["extrapolated"].any():
            panel.contourf(
                density, temperature, table["extrapolated"], [0.5, 2], colors="none", hatches=["//"]
            )
    held = table["stabilised"].to_numpy()
    axes[-1, -1].plot(density[held], temperature[held], ".", color="black", markersize=2)
    figure.supxlabel(f"density of {table.material} (g/cc)")
    figure.supylabel("temperature (eV)")
    return figure


def draw_paths(curves: Mapping[str, Columns], references: Mapping[str, Columns] | None = None) -> Figure:
    """Pressure and temperature against compression. A reference of the same name is dashed."""
    figure, axes = new_figure(1, 2, sharex=True)
    quantities = {"pressure_GPa": "pressure (GPa)", "temperature_K": "temperature (K)"}
    for panel, (quantity, label) in zip(axes, quantities.items(), strict=True):
        for name, curve in curves.items():
            (line,) = panel.plot(curve["compression"], curve[quantity], label=name.replace("$", r"\$"))
            if references and name in references:
                other = references[name]
                panel.plot(other["compression"], other[quantity], "--", color=line.get_color(), linewidth=1)
        panel.set(xlabel=r"compression $\rho / \rho_0$", ylabel=label, yscale="log")
    if any("us_km_s" not in curve for curve in curves.values()):  # an isentrope may span decades
        axes[0].set_xscale("log")
    axes[0].legend(title="dashed: FPEOS" if references else None, frameon=False)
    return figure

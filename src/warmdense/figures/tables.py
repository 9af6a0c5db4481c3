"""Tables, Hugoniots and isentropes."""

from collections.abc import Mapping

import numpy as np
import xarray as xr
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from warmdense.arrays import Columns
from warmdense.errors import InputError
from warmdense.figures.style import new_figure


def draw_table(table: xr.Dataset) -> Figure:
    """Six maps. Extrapolated states are hatched, and the region of two phases is outlined."""
    table = table.isel(temperature_eV=table["temperature_eV"].to_numpy() > 0)
    if table.sizes["temperature_eV"] < 2:
        raise InputError("a table's figure needs at least two temperatures above 0 K")
    figure, axes = new_figure(2, 3, sharex=True, sharey=True)
    pressure = table["pressure_GPa"].where(table["pressure_GPa"] >= 0).clip(min=1e-6)
    width = 50 * (table["pressure_high_GPa"] - table["pressure_low_GPa"]) / pressure
    maps = (
        ("pressure (GPa)", pressure, LogNorm()),
        ("mean ionisation", table["mean_ionisation"], None),
        ("heat capacity ($k_B$ per atom)", table["heat_capacity_kB"].clip(min=0.1), LogNorm()),
        ("sound speed (km/s)", table["sound_speed_km_s"].clip(min=0.1), LogNorm()),
        ("Grüneisen parameter", table["gruneisen"].clip(0, 3), None),
        ("pressure's 90 % interval (± %)", width.clip(0.1, 100).where(pressure > 1e-6), LogNorm()),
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
        if "two_phase" in table and table["two_phase"].any():
            panel.contour(density, temperature, table["two_phase"], [0.5], colors="white", linewidths=0.8)
    figure.supxlabel(f"density of {table.attrs.get('material_name', table.material)} (g/cc)")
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

"""A Hugoniot as shock physicists plot it, and the pressure-velocity diagram of a shot."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from warmdense.arrays import Columns, Floats
from warmdense.figures.style import COLOURS, new_figure

_LABELS = {
    "up_km_s": "particle speed $u_p$ (km/s)",
    "us_km_s": "shock speed $U_s$ (km/s)",
    "density_g_cc": "density (g/cc)",
    "pressure_GPa": "pressure (GPa)",
    "temperature_K": "temperature (K)",
}
_PANELS = (("up_km_s", "us_km_s"), ("density_g_cc", "pressure_GPa"), ("us_km_s", "temperature_K"))
_WIDE = 20  # the axes are logarithmic if the shock speed grows by more than this


def draw_hugoniot(name: str, curve: Columns, measured: Columns | None = None) -> Figure:
    """Extrapolated states are crossed. With measured points, the curve ends a little past them."""
    order = np.argsort(curve["up_km_s"])
    if measured:
        order = order[: max(2, 1 + int((curve["us_km_s"] < 1.3 * np.nanmax(measured["us_km_s"])).sum()))]
        measured = _completed(measured, curve)
    curve = {key: np.asarray(values)[order] for key, values in curve.items()}
    figure, axes = new_figure(1, 3)
    marked, style = curve["extrapolated"], "o-" if len(order) < 15 else "-"
    for panel, (x, y) in zip(axes, _PANELS, strict=True):
        panel.plot(curve[x], curve[y], style, markersize=3, label=_plain(name))
        if marked.any():
            panel.plot(
                curve[x][marked], curve[y][marked], "x", color=COLOURS[1], markersize=4, label="extrapolated"
            )
        if measured:
            panel.plot(
                measured[x], measured[y], "o", color="black", fillstyle="none", markersize=4, label="measured"
            )
        panel.set(xlabel=_LABELS[x], ylabel=_LABELS[y])
        if curve["us_km_s"].max() > _WIDE * curve["us_km_s"].min():
            panel.set(xscale="linear" if x == "density_g_cc" else "log", yscale="log")
    band = curve["up_km_s"], curve["us_low_km_s"], curve["us_high_km_s"]
    axes[0].fill_between(*band, color=COLOURS[0], alpha=0.25, linewidth=0, label="90 % interval")
    axes[0].legend(frameon=False)
    return figure


def draw_match(
    shots: Columns, hugoniots: Mapping[str, tuple[Floats, Floats]], reflected: Sequence[tuple[Floats, Floats]]
) -> Figure:
    """Each curve is particle speeds and pressures. A dotted line is the sample's Rayleigh line."""
    figure, panel = new_figure(size=(5.5, 4.2))
    for name, curve in hugoniots.items():
        panel.plot(*curve, label=_plain(name))
    for n, curve in enumerate(reflected):
        panel.plot(*curve, "--", color=COLOURS[2], label=None if n else "reflected shock and release")
    up, pressure = shots["sample_up_km_s"], shots["sample_pressure_GPa"]
    panel.plot([0 * up, up], [0 * up, pressure], ":", color="grey", linewidth=1)
    if "incident_up_km_s" in shots:
        incident = shots["incident_up_km_s"], shots["incident_pressure_GPa"]
        panel.plot(*incident, "s", color="black", fillstyle="none", label="incident shock")
    errors = shots["sample_pressure_error_GPa"], shots["sample_up_error_km_s"]
    panel.errorbar(up, pressure, *errors, "o", color="black", markersize=4, label="interface")
    top = 1.5 * max(pressure.max(), shots["incident_pressure_GPa"].max())
    right = 1.1 * max(up.max(), (shots["flyer_km_s"] if "flyer_km_s" in shots else 2 * incident[0]).max())
    panel.set(xlabel=_LABELS["up_km_s"], ylabel=_LABELS["pressure_GPa"], xlim=(0, right), ylim=(0, top))
    panel.legend(frameon=False, fontsize="small")
    return figure


def _completed(measured: Columns, curve: Columns) -> Columns:
    """A missing pressure or density follows from the two speeds, if the sample starts as the curve does."""
    rho0, p0 = (np.asarray(curve[f"initial_{name}"])[0] for name in ("density_g_cc", "pressure_GPa"))
    us, up = measured["us_km_s"], measured["up_km_s"]
    derived = {
        "pressure_GPa": p0 + rho0 * us * up,
        "density_g_cc": rho0 * us / np.where(us > up, us - up, np.nan),
    }
    return measured | {
        name: np.where(np.isnan(measured[name]), derived[name], measured[name]) for name in derived
    }


def _plain(name: str) -> str:
    return name.replace("$", r"\$")

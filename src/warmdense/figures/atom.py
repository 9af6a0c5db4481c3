"""Plots of one average atom."""

import numpy as np
import xarray as xr
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from warmdense.figures.style import COLOURS, new_figure


def profile_figure(atom: xr.Dataset) -> Figure:
    """The density, potential, bands and density of states of what `atom_profile` returns."""
    figure, ((density, potential), (bands, states)) = new_figure(2, 2)
    figure.suptitle(f"{atom.element} at {atom.density_g_cc:.4g} g/cc and {atom.temperature_eV:.4g} eV")
    spins = atom if "spin" in atom.dims else atom.expand_dims(spin=["both"])
    r, mu = atom.r_bohr.values, float(spins.chemical_potential_Ha[0])
    density.plot(r, (4 * np.pi * r**2 * spins.density_bohr3).T, label=list(spins.spin.values))
    if spins.sizes["spin"] > 1:
        density.legend(frameon=False)
    density.set_ylabel(r"$4\pi r^2 n(r)$ (bohr$^{-1}$)")
    potential.plot(r, (-r * spins.potential_Ha).T)
    potential.set_ylabel(r"$-r\,[v_s(r) - v_s(R)]$")
    for panel in (density, potential):
        panel.set(xscale="log", xlim=(min(2e-3, r[-1] / 100), r[-1]), xlabel="$r$ (bohr)")

    ends = np.stack(
        [np.column_stack([atom.l, edge]) for edge in (atom.lower_edge_Ha, atom.upper_edge_Ha)], axis=1
    )
    thickness = min(9.0, 110 / (int(atom.l.max()) + 1))
    bars = LineCollection(list(ends), array=atom.occupation.values, clim=(0, 1), linewidths=thickness)
    bands.add_collection(bars)
    bands.scatter(atom.l, atom.lower_edge_Ha, thickness**2, atom.occupation, marker="_", vmin=0, vmax=1)
    bands.axhline(mu, color=COLOURS[1], linestyle="--", linewidth=1, label=r"$\mu$")
    bands.set_yscale("symlog", linthresh=1)
    bands.set_ylim(1.6 * min(ends[..., 1].min(), mu, -0.1), 1.6 * ends[..., 1].max() + 0.1)
    bands.set(xlabel="$l$", ylabel="band energy (Ha)")
    bands.xaxis.get_major_locator().set_params(integer=True)
    bands.legend(loc="lower right", frameon=False)
    figure.colorbar(bars, ax=bands, label="occupation")

    states.plot(atom.energy_Ha, spins.density_of_states.sum("spin"), linewidth=1, label="all")
    occupied = (spins.density_of_states * spins.fermi_function).sum("spin")
    states.fill_between(atom.energy_Ha, occupied, color=COLOURS[1], linewidth=0, label="occupied")
    states.set(xlabel="energy (Ha)", ylabel=r"density of states (Ha$^{-1}$)", ylim=(0, None))
    states.legend(loc="upper left", frameon=False)
    return figure

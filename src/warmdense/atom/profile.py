"""One atom in full, as a dataset. Energies and the potential are measured from the potential at the edge."""

import numpy as np
import xarray as xr

from warmdense.arrays import Floats
from warmdense.atom.bands import Bands, fill_orbitals, solve_bands
from warmdense.atom.continuum import density_of_states
from warmdense.atom.ionisation import lowering
from warmdense.atom.kohn_sham import Electrons, Species
from warmdense.atom.localisation import localisation, shells
from warmdense.atom.observables import IONISATIONS, observe
from warmdense.atom.occupations import Spectrum, fermi
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import channels_of
from warmdense.atom.solve import solve

_REFINEMENT = 1.2  # values between the nodes converge more slowly than integrals do
_RADII = _ENERGIES = 600


def profile(problem: Problem) -> xr.Dataset:
    """With two spins, what differs between them gains the dimension `spin`; bands and shells say theirs."""
    electrons, mixer = solve(problem, _REFINEMENT)
    r = problem.radius * np.linspace(0, 1, _RADII + 1)[1:] ** 3
    ends = _energy_bins(electrons)
    fields, tables, basins = [], [], []
    for spin, (part, shift) in enumerate(zip(electrons.species, lowering(electrons), strict=True)):
        bands, spectrum = _every_band(electrons, part)
        fields.append(_fields(electrons, spin, spectrum, r, ends))
        tables.append(_band_table(electrons, part, bands, spectrum, shift, r))
        radii, inside = shells(electrons, part)
        columns = {"shell_radius_bohr": radii, "shell_electrons": np.diff(inside, prepend=0)}
        basins.append(xr.Dataset({name: ("shell", values) for name, values in columns.items()}))
    if problem.spins == 1:
        atom = xr.merge([*fields, *tables, *basins])
    else:
        spins = xr.DataArray(["up", "down"], dims="spin", name="spin")
        atom = xr.merge([xr.concat(fields, spins), _stack(tables, "band"), _stack(basins, "shell")])
    scalars = observe(electrons, mixer, (), ionisations=True)
    above = problem.z - atom.electrons.sum() if electrons.resolution.continuum else 0.0
    wanted = {name: scalars[name] for name in ("mean_ionisation", *IONISATIONS, "moment") if name in scalars}
    return atom.assign(wanted | {"electrons_above_bands": above})


def _stack(tables: list[xr.Dataset], row: str) -> xr.Dataset:
    spin = np.repeat([0.5, -0.5], [table.sizes[row] for table in tables])
    return xr.concat(tables, row).assign({f"{row}_spin": (row, spin)})


def _fields(electrons: Electrons, spin: int, spectrum: Spectrum, r: Floats, ends: Floats) -> xr.Dataset:
    grid, problem, part = electrons.grid, electrons.problem, electrons.species[spin]
    zero, energy = part.potential[-1], (ends[1:] + ends[:-1]) / 2
    states = np.diff(_states_below(spectrum, ends + zero)) / np.diff(ends)
    smooth = density_of_states(energy[:, None] + zero - part.potential, problem.alpha2) @ grid.volumes
    states = np.where(energy < electrons.resolution.top, states, smooth / problem.spins)
    return xr.Dataset(
        {
            "density_bohr3": ("r_bohr", np.maximum(grid.interpolate(electrons.density[spin], r), 0)),
            "potential_Ha": ("r_bohr", grid.interpolate(grid.r * part.potential, r) / r - zero),
            "localisation": ("r_bohr", localisation(electrons, part, r)),
            "density_of_states": ("energy_Ha", states, {"units": "hartree-1"}),
            "fermi_function": ("energy_Ha", fermi((energy + zero - part.mu) / problem.temperature)),
            "chemical_potential_Ha": part.mu - zero,
        },
        {"r_bohr": r, "energy_Ha": energy},
    )


def _band_table(
    electrons: Electrons, part: Species, bands: Bands, spectrum: Spectrum, shift: Floats, r: Floats
) -> xr.Dataset:
    """A band's orbital is the one at its centre."""
    grid, alpha2, zero = electrons.grid, electrons.problem.alpha2, part.potential[-1]
    orbitals = np.zeros((len(bands.lower), 2, len(grid.r)))
    for b, orbital in enumerate(orbitals):
        orbital /= np.sqrt(
            fill_orbitals(bands, b, electrons.resolution.positions.mean(keepdims=True), orbital[None])
        )
    orbitals[:, 1] *= np.sqrt(alpha2)
    large, small = grid.interpolate(orbitals / grid.r, r).swapaxes(0, 1)
    lowered = np.sum(orbitals**2, axis=1) @ (grid.weights * shift)
    l, occupations = bands.l.round().astype(int), spectrum.occupy(part.mu)[0].sum(axis=1)
    columns = {
        "l": l,
        "n": bands.nodes + l + 1,
        "lower_edge_Ha": spectrum.lower - zero,
        "upper_edge_Ha": spectrum.lower + spectrum.width - zero,
        "electrons": occupations,
        "occupation": occupations / spectrum.capacity,
        "ionisation_lowering_Ha": np.where(spectrum.lower + spectrum.width / 2 < zero, lowered, np.nan),
    }
    table = xr.Dataset({name: ("band", values) for name, values in columns.items()}, {"r_bohr": r})
    table["orbital"] = ("band", "r_bohr"), large, {"units": "bohr-1.5"}
    if alpha2:
        table["j"] = "band", np.abs(bands.kappa) - 0.5
        table["small_component"] = ("band", "r_bohr"), small, {"units": "bohr-1.5"}
    return table


def _every_band(electrons: Electrons, part: Species) -> tuple[Bands, Spectrum]:
    """The bands of every l in the converged potential; the solver itself samples the high ones."""
    problem, resolution = electrons.problem, electrons.resolution
    l = np.arange(np.floor(np.abs(resolution.channels.kappa).max()) + 1)
    ceiling = resolution.top if len(part.occupations) else max(resolution.top, 1 / problem.radius**2)
    channels = channels_of(problem, l, np.ones(len(l)))
    bands = solve_bands(part.bands.equation, channels, ceiling + part.potential[-1])
    lower, width = bands.spans(problem.boundary)
    share = np.ones((len(lower), len(resolution.positions)))
    return bands, Spectrum(lower, width, bands.capacity, share, problem.temperature)


def _energy_bins(electrons: Electrons) -> Floats:
    """They start at the valence bands: deep levels would squeeze those into a few bins."""
    part, top = electrons.species[0], electrons.resolution.top
    top = top if top > 0 else 10 * electrons.problem.temperature
    lower = part.spectrum.lower
    lowest = min(lower[lower + part.spectrum.width > part.mu - 1.0].min() - part.potential[-1], 0.0)
    return np.linspace(max(lowest, -max(top, 1.0)) - 0.05 * top, top, _ENERGIES + 1)


def _states_below(spectrum: Spectrum, energy: Floats) -> Floats:
    """The integral of the bands' semicircles."""
    x = np.clip((energy[:, None] - spectrum.lower) / np.maximum(spectrum.width, 1e-100), 0, 1)
    angle = 2 * np.arcsin(np.sqrt(x))
    return (angle - np.sin(2 * angle) / 2) / np.pi @ spectrum.capacity

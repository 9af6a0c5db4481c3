"""One atom in full, as a dataset. Energies and the potential are measured from the potential at the edge."""

import numpy as np
import xarray as xr

from warmdense.arrays import Floats
from warmdense.atom.bands import Channels, solve_bands
from warmdense.atom.kohn_sham import Electrons
from warmdense.atom.occupations import Spectrum, fermi
from warmdense.atom.problem import Problem
from warmdense.atom.solve import solve

_REFINEMENT = 1.2  # values between the nodes converge more slowly than integrals do
_RADII = _ENERGIES = 600


def profile(problem: Problem) -> xr.Dataset:
    electrons, _ = solve(problem, _REFINEMENT)
    basis, zero = electrons.basis, electrons.potential[-1]
    r = problem.radius * np.linspace(0, 1, _RADII + 1)[1:] ** 3
    l, index, spectrum = _every_band(electrons)
    occupations = spectrum.occupy(electrons.mu)[0].sum(axis=1)
    continuum = electrons.resolution.continuum
    ends = np.linspace(_lowest_valence(electrons), electrons.resolution.top + zero, _ENERGIES + 1)
    energy, states = (ends[1:] + ends[:-1]) / 2, np.diff(_states_below(spectrum, ends)) / np.diff(ends)
    return xr.Dataset(
        {
            "density_bohr3": ("r_bohr", _density(electrons, r)),
            "potential_Ha": ("r_bohr", basis.interpolation(r) @ (basis.r * electrons.potential) / r - zero),
            "l": ("band", l),
            "n": ("band", index + l + 1),
            "lower_edge_Ha": ("band", spectrum.lower - zero),
            "upper_edge_Ha": ("band", spectrum.lower + spectrum.width - zero),
            "electrons": ("band", occupations),
            "occupation": ("band", occupations / spectrum.capacity),
            "density_of_states": ("energy_Ha", states, {"units": "hartree-1"}),
            "fermi_function": ("energy_Ha", fermi((energy - electrons.mu) / problem.temperature)),
            "chemical_potential_Ha": electrons.mu - zero,
            "electrons_above_bands": problem.z - occupations.sum() if continuum else 0.0,
        },
        {"r_bohr": r, "energy_Ha": energy - zero},
    )


def _density(electrons: Electrons, r: Floats) -> Floats:
    """The basis resolves the orbitals, not their squares, so it is the orbitals that are interpolated."""
    basis = electrons.basis
    orbitals = electrons.bands.orbitals(electrons.positions)[0].reshape(-1, basis.size) / np.sqrt(
        basis.volumes
    )
    matrix = orbitals.T * electrons.band_occupations.ravel() @ orbitals
    onto = basis.interpolation(r)
    semiclassical = (electrons.charge - electrons.quantum_charge) / basis.volumes
    return np.maximum(np.sum(onto @ matrix * onto, axis=1), 0) + np.interp(r, basis.r, semiclassical)


def _every_band(electrons: Electrons) -> tuple[np.ndarray, np.ndarray, Spectrum]:
    """The bands of every l in the converged potential; the solver itself samples the high ones."""
    problem, resolution = electrons.problem, electrons.resolution
    l = np.arange(int(resolution.channels.l[-1]) + 2)
    first = resolution.channels.first_node[np.searchsorted(resolution.channels.l, l, side="right") - 1]
    channels = Channels(l.astype(float), (4 * l + 2).astype(float), first)
    bands = solve_bands(
        electrons.basis, channels, electrons.potential, resolution.top + electrons.potential[-1]
    )
    lower, width = bands.spans(problem.boundary)
    share = np.ones((len(lower), len(electrons.positions)))
    return l[bands.channel], bands.index, Spectrum(lower, width, bands.capacity, share, problem.temperature)


def _lowest_valence(electrons: Electrons) -> float:
    """Where the density of states starts: deep levels would squeeze the bands into a few of its bins."""
    lower, top = electrons.spectrum.lower, electrons.resolution.top
    lowest = min(lower[lower + electrons.spectrum.width > electrons.mu - 1.0].min(), electrons.potential[-1])
    return float(max(lowest, electrons.potential[-1] - max(top, 1.0)) - 0.05 * top)


def _states_below(spectrum: Spectrum, energy: Floats) -> Floats:
    """The integral of the bands' semicircles."""
    x = np.clip((energy[:, None] - spectrum.lower) / np.maximum(spectrum.width, 1e-100), 0, 1)
    angle = 2 * np.arcsin(np.sqrt(x))
    return (angle - np.sin(2 * angle) / 2) / np.pi @ spectrum.capacity

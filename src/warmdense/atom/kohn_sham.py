"""One pass through the Kohn-Sham equations: a potential in; occupied orbitals and a new potential out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.bands import Bands, charges, solve_bands
from warmdense.atom.continuum import Levels, quantum_share
from warmdense.atom.occupations import Spectrum, fermi
from warmdense.atom.problem import Problem
from warmdense.atom.radial.equation import Equation
from warmdense.atom.radial.grid import Grid
from warmdense.atom.resolution import Resolution
from warmdense.atom.xc import XcField
from warmdense.errors import ConvergenceError


@dataclass(frozen=True)
class Species:
    """The electrons of one spin, or of both if they are alike. The spectrum has bands, then levels."""

    bands: Bands
    levels: Levels | None
    spectrum: Spectrum
    mu: float
    entropy: float
    occupations: Floats  # [band, position]
    response: Floats  # dN/dmu of each band
    band_charges: Floats  # [band, node]
    at_edge: Floats  # the orbitals [P or Q, band, position]
    level_occupations: Floats  # the Fermi function of the continuum's levels
    continuum_charge: Floats
    layer_charge: float  # what the continuum's layer adds at r = R

    @property
    def potential(self) -> Floats:
        return self.bands.equation.potential


@dataclass(frozen=True)
class Electrons:
    """The electrons in a given potential. What differs between the spins is an array [spin, node]."""

    problem: Problem
    resolution: Resolution
    screening: Floats  # the potential that the electrons were put in, less the nucleus's
    species: list[Species]

    @property
    def grid(self) -> Grid:
        return self.resolution.grid

    @cached_property
    def charge(self) -> Floats:
        return np.array([part.band_charges.sum(axis=0) + part.continuum_charge for part in self.species])

    @property
    def layer_charge(self) -> float:
        return sum(part.layer_charge for part in self.species)

    @property
    def counts(self) -> Floats:
        """The electrons of each spin."""
        return self.charge.sum(axis=1) + [part.layer_charge for part in self.species]

    @property
    def moment(self) -> float:
        return float(self.counts[0] - self.counts[-1])

    @cached_property
    def density(self) -> Floats:
        """Eq. 6.

        Semiclassical electrons follow ripples of the potential however short, which makes a GGA unstable. For
        one, their density is blurred over a part of their wavelength, as real electrons' would be.
        """
        grid, density = self.grid, self.charge / self.grid.volumes
        if self.problem.xc.uses_gradient and self.resolution.continuum:
            length = np.sqrt(2 / max(self.resolution.top, self.problem.temperature))
            for row, part in zip(density, self.species, strict=True):
                semiclassical = part.continuum_charge / grid.volumes
                row += grid.blur(semiclassical, length) - semiclassical
        return density

    @property
    def tolerance(self) -> float:
        """The residual that counts as self-consistent. Its floor is just above a heavy atom's round-off."""
        fermi_energy = max(0.0, *(part.mu - part.potential[-1] for part in self.species))
        return float(self.resolution.precision * (self.problem.temperature + 0.4 * fermi_energy) + 2e-8)

    def energies(self, part: Species) -> Floats:
        """Of the orbitals [band, position]."""
        lower, width = part.bands.spans(self.problem.boundary)
        return lower[:, None] + self.resolution.positions * width[:, None]

    @cached_property
    def hartree(self) -> Floats:
        inside = self.grid.hartree(self.charge.sum(axis=0, keepdims=True))[0]
        return inside + self.layer_charge / self.grid.radius

    @cached_property
    def xc(self) -> XcField:
        return self.problem.xc.field(self.density, self.problem.temperature, self.grid)

    @cached_property
    def residual(self) -> Floats:
        """The potential that these electrons make (Eq. 2), less the one that they were put in."""
        return self.hartree + self.xc.potential - self.screening


def occupy(
    problem: Problem, resolution: Resolution, screening: Floats, before: Electrons | None = None
) -> Electrons:
    """`before`, the electrons of a similar potential, only makes it faster."""
    starts = before.species if before else [None] * problem.spins
    states = [
        _states(problem, resolution, row - problem.z / resolution.grid.r, start.bands if start else None)
        for row, start in zip(screening, starts, strict=True)
    ]
    spectra = [spectrum for _, _, spectrum in states]
    guesses = [start.mu if start else resolution.mu for start in starts]
    if problem.moment is None:
        whole = spectra[0] if problem.spins == 1 else Spectrum.joined(spectra)
        mus = [whole.chemical_potential(problem.z, guesses[0])] * problem.spins
    else:
        counts = (problem.z + problem.moment) / 2, (problem.z - problem.moment) / 2
        mus = [s.chemical_potential(n, guess) for s, n, guess in zip(spectra, counts, guesses, strict=True)]
    species = [_fill(*part, mu, resolution.positions) for part, mu in zip(states, mus, strict=True)]
    return Electrons(problem, resolution, screening, species)


def _states(
    problem: Problem, resolution: Resolution, potential: Floats, before: Bands | None
) -> tuple[Bands, Levels | None, Spectrum]:
    continuum, positions, temperature = resolution.continuum, resolution.positions, problem.temperature
    equation = Equation.of(resolution.grid, problem.z, potential, problem.alpha2)
    ceiling = continuum.window.stop if continuum else resolution.top + 2 * temperature
    for _ in range(20):
        bands = solve_bands(equation, resolution.channels, ceiling, before)
        # Early potentials can be so poor that the states below the ceiling cannot hold the electrons.
        if continuum or bands.capacity.sum() > (problem.z + abs(problem.moment or 0)) / problem.spins + 1:
            break
        ceiling *= 2
    lower, width = bands.spans(problem.boundary)
    if not np.isfinite(lower @ width):
        raise ConvergenceError("a level of the radial equation was not found")
    if continuum is None:
        return (
            bands,
            None,
            Spectrum(lower, width, bands.capacity, np.ones((len(lower), len(positions))), temperature),
        )
    levels = continuum.levels(resolution.grid, potential)
    share = np.ones((len(lower) + len(levels.energy), len(positions)))
    share[: len(lower)] = quantum_share(continuum.window, lower[:, None] + positions * width[:, None])
    spectrum = Spectrum(
        np.concatenate([lower, levels.energy]),
        np.concatenate([width, np.zeros(len(levels.energy))]),
        np.concatenate([bands.capacity, levels.bulk.sum(axis=1) + levels.layer]),
        share,
        temperature,
    )
    return bands, levels, spectrum


def _fill(bands: Bands, levels: Levels | None, spectrum: Spectrum, mu: float, positions: Floats) -> Species:
    occupations, response, entropy, _ = spectrum.occupy(mu)
    solved = len(bands.lower)
    occupations, response = occupations[:solved], response[:solved]
    above, charge, layer = np.empty(0), np.zeros(len(bands.equation.r)), 0.0
    if levels:
        above = fermi((levels.energy - mu) / spectrum.temperature)
        charge, layer = above @ levels.bulk, float(above @ levels.layer)
    band_charges, at_edge = charges(bands, positions, occupations)
    return Species(
        bands,
        levels,
        spectrum,
        mu,
        entropy,
        occupations,
        response,
        band_charges,
        at_edge,
        above,
        charge,
        layer,
    )

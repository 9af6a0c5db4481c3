"""One pass through the Kohn-Sham equations: a potential in; occupied orbitals and a new potential out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.bands import Bands, solve_bands
from warmdense.atom.basis import Basis
from warmdense.atom.edge import EdgeSums
from warmdense.atom.occupations import Spectrum, band_rule
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import Resolution
from warmdense.atom.xc import Gradients, XcField


@dataclass(frozen=True)
class Electrons:
    """The electrons in a given potential.

    The spectrum lists the bands and then the continuum's levels. `positions` says where in a band each of its
    orbitals lies: Dirichlet's and Neumann's conditions keep only the upper or the lower edge.
    """

    problem: Problem
    resolution: Resolution
    screening: Floats  # the potential that the electrons were put in, less the nucleus's
    bands: Bands
    positions: Floats
    spectrum: Spectrum
    mu: float
    occupations: Floats  # [band or level, position]
    response: Floats  # dN/dmu of each band or level
    shapes: Floats  # the mean distribution over the nodes of each band or level
    entropy: float
    quantum_charge: Floats
    charge: Floats
    layer_charge: float  # what the continuum's layer adds at r = R

    @property
    def basis(self) -> Basis:
        return self.resolution.basis

    @property
    def potential(self) -> Floats:
        return self.screening - self.problem.z / self.basis.r

    @property
    def band_occupations(self) -> Floats:
        return self.occupations[: len(self.bands.lower)]

    @property
    def density(self) -> Floats:
        """Eq. 6."""
        return self.charge / self.basis.volumes

    @property
    def tolerance(self) -> float:
        """The residual that counts as self-consistent. Its floor is just above a heavy atom's round-off."""
        fermi_energy = max(self.mu - self.potential[-1], 0.0)
        return float(self.resolution.precision * (self.problem.temperature + 0.4 * fermi_energy) + 2e-8)

    @property
    def energies(self) -> Floats:
        return self.spectrum.lower[:, None] + self.positions * self.spectrum.width[:, None]

    @cached_property
    def band_edge_sums(self) -> EdgeSums:
        bands, edge_potential = self.bands, self.potential[-1]
        _, value, slope = bands.orbitals(np.append(self.positions, [0.0, 1.0]))
        x, dx = value[:, :-2], slope[:, :-2]
        kinetic = 2 * (self.energies[: len(x)] - edge_potential)
        angular = (bands.l * (bands.l + 1) / self.basis.radius**2)[:, None]
        lower_work = value[:, -2:-1] ** 2 * (bands.lower[:, None] - edge_potential - angular / 2)
        upper_work = slope[:, -1:] ** 2 / 2
        work = lower_work + self.positions * (upper_work - lower_work)
        terms = (x * x, x * dx, dx * dx, kinetic * x * x, angular * x * x, work)
        return EdgeSums(*(float(np.vdot(self.band_occupations, term)) / (4 * np.pi) for term in terms))

    @cached_property
    def hartree(self) -> Floats:
        return self.basis.coulomb @ self.charge + self.layer_charge / self.basis.radius

    @cached_property
    def xc(self) -> XcField:
        return self.problem.xc.field(self.density, self.problem.temperature, self.gradients)

    @cached_property
    def gradients(self) -> Gradients | None:
        """n' from the orbitals, and n'' from Eq. 1: the basis resolves the orbitals but not their squares."""
        if not self.problem.xc.uses_gradient:
            return None
        basis, bands, weights = self.basis, self.bands, self.band_occupations[..., None] / (4 * np.pi)
        vectors, value, slope = bands.orbitals(self.positions)
        x = vectors / (basis.r * np.sqrt(basis.weights))
        dx = basis.derivative(x)
        x[..., -1], dx[..., -1] = value, slope
        barrier = (bands.l * (bands.l + 1))[:, None, None] / basis.r**2 + 2 * self.potential
        d2x = (barrier - 2 * self.energies[: len(x), :, None]) * x - 2 * dx / basis.r
        first, second = (2 * np.sum(weights * term, axis=(0, 1)) for term in (x * dx, dx * dx + x * d2x))
        semiclassical = np.gradient((self.charge - self.quantum_charge) / basis.volumes, basis.r)
        first, second = first + semiclassical, second + np.gradient(semiclassical, basis.r)
        if self.problem.boundary == "dirichlet":  # n(R) = 0 there, and the gradient terms vanish with it
            first[-1] = second[-1] = 0
        return Gradients(first, second, basis.r)

    @property
    def screening_virial(self) -> Floats:
        """r d/dr of the screening, by way of r v, which is smooth even where a GGA's potential has a pole."""
        return self.basis.derivative(self.basis.r * self.screening) - self.screening

    @cached_property
    def residual(self) -> Floats:
        """The potential that these electrons make (Eq. 2), less the one that they were put in."""
        return self.hartree + self.xc.potential - self.screening


def occupy(problem: Problem, resolution: Resolution, screening: Floats, mu_guess: float) -> Electrons:
    basis, continuum, temperature = resolution.basis, resolution.continuum, problem.temperature
    potential = screening - problem.z / basis.r
    if problem.boundary == "bands":
        positions, weights = band_rule(resolution.band_nodes)
    else:
        positions, weights = np.array([float(problem.boundary == "dirichlet")]), np.ones(1)

    ceiling = continuum.window.stop if continuum else resolution.top + 8 * temperature
    while True:
        bands = solve_bands(basis, resolution.channels, potential, ceiling)
        # Early potentials can be so poor that the states below the ceiling cannot hold the electrons.
        if continuum or bands.capacity.sum() > problem.z + 2:
            break
        ceiling *= 2
    (lower, width), capacity = bands.spans(problem.boundary), bands.capacity
    squares = bands.orbitals(positions)[0] ** 2
    shapes = weights @ squares
    share = np.ones((len(lower), len(positions)))
    if continuum:
        share = continuum.window.quantum_share(lower[:, None] + positions * width[:, None])
        bulk, layer = continuum.states(basis, potential)
        states = bulk.sum(axis=1) + layer
        kept = np.maximum(states, 1e-300)
        lower, capacity = np.concatenate([lower, continuum.levels[0]]), np.concatenate([capacity, states])
        width = np.concatenate([width, np.zeros(len(states))])
        share = np.concatenate([share, np.ones((len(states), len(positions)))])
        shapes = np.concatenate([shapes, bulk / kept[:, None]])

    spectrum = Spectrum(lower, width, capacity, share, temperature)
    mu = spectrum.chemical_potential(problem.z, mu_guess)
    occupations, response, entropy, _ = spectrum.occupy(mu)
    solved = len(squares)
    quantum = occupations[:solved].ravel() @ squares.reshape(-1, basis.size)
    above = occupations[solved:, 0]
    return Electrons(
        problem,
        resolution,
        screening,
        bands,
        positions,
        spectrum,
        mu,
        occupations,
        response,
        shapes,
        entropy,
        quantum,
        quantum + above @ shapes[solved:],
        float(above @ (layer / kept)) if continuum else 0.0,
    )

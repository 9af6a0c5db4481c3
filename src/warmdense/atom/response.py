"""The parts of -dF/dV and -dF/dT that come from the potential's relaxing.

A state's energy is interpolated between its band's edges, but its density is that of the orbital at that
energy. So the band model's free energy is not quite stationary in the potential, and changes with it by

    integral of (n_edges - n) dv,

where n_edges is the density interpolated between the edges. dv comes from a linear response, which takes
two or three passes. A gradient functional adds a surface term, in the change of n(R). Differencing F itself
would need two full solutions, and 13 digits of F in a cold, heavy atom.
"""

from dataclasses import replace

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.bands import charge_at_edges
from warmdense.atom.kohn_sham import Electrons, occupy
from warmdense.atom.mixing import Mixer
from warmdense.atom.scf import iterate
from warmdense.errors import ConvergenceError

_RADIUS_STEP = 1e-4
_TEMPERATURE_STEP = 1e-3
_ACCURACY = 5e-5


def relaxation_pressure(electrons: Electrons, mixer: Mixer, scale: float) -> float:
    """`scale` is the pressure against which the result has to be accurate."""
    if electrons.problem.boundary != "bands":
        return 0.0
    problem, grid, mismatch = electrons.problem, electrons.grid, _mismatch(electrons)
    bound = np.abs(mismatch).sum() * problem.z / (grid.radius * problem.volume)
    if not problem.xc.uses_gradient and bound < 1e-5 * scale:
        return 0.0
    factor, volume_step = 1 + _RADIUS_STEP, 3 * _RADIUS_STEP * problem.volume
    # r dv/dr, by way of r v, which is smooth even where a GGA's potential has a pole
    virial = np.array([grid.derivative(grid.r * row) - row for row in electrons.screening])
    larger = occupy(
        replace(problem, radius=factor * problem.radius),
        replace(electrons.resolution, grid=grid.scaled(factor)),
        electrons.screening + _RADIUS_STEP * virial,  # the same v at the same r
        electrons,
    )
    return -_relax(electrons, larger, mixer, mismatch, _ACCURACY * scale * volume_step) / volume_step


def relaxation_entropy(electrons: Electrons, mixer: Mixer) -> float:
    """-dF/dT less the entropy of the occupations."""
    if electrons.problem.boundary != "bands":
        return 0.0
    problem, mismatch = electrons.problem, _mismatch(electrons)
    if not problem.xc.uses_gradient and np.abs(mismatch).sum() < 1e-7:
        return 0.0
    step = _TEMPERATURE_STEP * problem.temperature
    hotter = replace(problem, temperature=problem.temperature + step)
    perturbed = occupy(hotter, electrons.resolution, electrons.screening, electrons)
    return -_relax(electrons, perturbed, mixer, mismatch, 0.1 * _ACCURACY * step) / step


def _mismatch(electrons: Electrons) -> Floats:
    """n_edges - n, as charges [spin, node]."""
    positions = electrons.resolution.positions
    shares = np.column_stack([1 - positions, positions])
    return np.array(
        [
            charge_at_edges(part.bands, part.occupations @ shares) - part.band_charges.sum(axis=0)
            for part in electrons.species
        ]
    )


def _relax(
    electrons: Electrons, perturbed: Electrons, mixer: Mixer, mismatch: Floats, accuracy: float
) -> float:
    """The change of F as the perturbed atom relaxes.

    It is brought to the residual that the first was left with, so that this drops out of the difference.
    """
    problem, flux, edge_density = electrons.problem, electrons.xc.edge_flux, electrons.density[:, -1]
    surface = 0 * edge_density if flux is None else 4 * np.pi * problem.radius**2 * flux
    sensitivity = np.sqrt(np.sum(mismatch**2 / (np.abs(electrons.charge) + 1e-12)) * problem.z)
    sensitivity += 10 * np.abs(surface) @ edge_density * np.sqrt(problem.z) / max(problem.temperature, 0.1)
    tolerance = max(accuracy / (sensitivity + 1e-300), 1e-3 * electrons.tolerance)
    mixer = replace(mixer)
    relaxed = iterate(perturbed, mixer, 40, tolerance, electrons.residual)
    if relaxed is None:
        raise ConvergenceError("the response of the potential did not converge")
    screening = relaxed.screening + mixer.step(relaxed, relaxed.residual - electrons.residual)
    change = np.vdot(mismatch, screening - perturbed.screening)
    if flux is not None:
        slope = np.array([electrons.grid.derivative(row)[-1] for row in electrons.density])
        moved = (perturbed.problem.radius - problem.radius) * slope
        change += surface @ (relaxed.density[:, -1] - edge_density - moved)
    return float(change)

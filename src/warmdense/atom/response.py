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
from warmdense.atom.kohn_sham import Electrons, occupy
from warmdense.atom.scf import Mixer, iterate
from warmdense.errors import ConvergenceError

_RADIUS_STEP = 2e-5
_TEMPERATURE_STEP = 1e-3
_ACCURACY = 5e-5


def relaxation_pressure(electrons: Electrons, mixer: Mixer, scale: float) -> float:
    """`scale` is the pressure against which the result has to be accurate."""
    problem, basis, mismatch = electrons.problem, electrons.basis, _mismatch(electrons)
    bound = np.abs(mismatch).sum() * problem.z / (basis.radius * problem.volume)
    if not electrons.gradients and bound < 1e-5 * scale:
        return 0.0
    radius, volume_step = basis.radius * (1 + _RADIUS_STEP), 3 * _RADIUS_STEP * problem.volume
    larger = occupy(
        replace(problem, radius=radius),
        replace(electrons.resolution, basis=replace(basis, radius=radius)),
        electrons.screening + _RADIUS_STEP * electrons.screening_virial,  # the same v at the same r
        electrons.mu,
    )
    return -_relax(electrons, larger, mixer, mismatch, _ACCURACY * scale * volume_step) / volume_step


def relaxation_entropy(electrons: Electrons, mixer: Mixer) -> float:
    """-dF/dT less the entropy of the occupations."""
    problem = electrons.problem
    step = _TEMPERATURE_STEP * problem.temperature
    hotter = occupy(
        replace(problem, temperature=problem.temperature + step),
        electrons.resolution,
        electrons.screening,
        electrons.mu,
    )
    return -_relax(electrons, hotter, mixer, _mismatch(electrons), 0.1 * _ACCURACY * step) / step


def _mismatch(electrons: Electrons) -> Floats:
    """n_edges - n, as charges on the nodes."""
    if electrons.problem.boundary != "bands":
        return np.zeros(electrons.basis.size)
    upper = electrons.band_occupations @ electrons.positions
    shares = np.column_stack([electrons.band_occupations.sum(axis=1) - upper, upper])
    squares = electrons.bands.orbitals(np.array([0.0, 1.0]))[0] ** 2
    return shares.ravel() @ squares.reshape(-1, electrons.basis.size) - electrons.quantum_charge


def _relax(
    electrons: Electrons, perturbed: Electrons, mixer: Mixer, mismatch: Floats, accuracy: float
) -> float:
    """The change of F as the perturbed atom relaxes.

    It is brought to the residual that the first was left with, so that this drops out of the difference.
    """
    problem = electrons.problem
    surface = 4 * np.pi * problem.radius**2 * electrons.xc.edge_flux
    sensitivity = np.sqrt(np.sum(mismatch**2 / (np.abs(electrons.charge) + 1e-12)) * problem.z)
    sensitivity += (
        10 * abs(surface * electrons.density[-1]) * np.sqrt(problem.z) / max(problem.temperature, 0.1)
    )
    tolerance = max(accuracy / (sensitivity + 1e-300), 1e-3 * electrons.tolerance)
    mixer = replace(mixer)
    relaxed = iterate(perturbed, mixer, 40, tolerance, electrons.residual)
    if relaxed is None:
        raise ConvergenceError("the response of the potential did not converge")
    screening = relaxed.screening + mixer.step(relaxed, relaxed.residual - electrons.residual)
    change = mismatch @ (screening - perturbed.screening)
    if electrons.gradients:
        moved = (perturbed.problem.radius - problem.radius) * electrons.gradients.first[-1]
        change += surface * (relaxed.density[-1] - electrons.density[-1] - moved)
    return float(change)
